import CommitStore
import Commits
import Fetching
import Rendering
import Text

/// A commit: its key paths, and what only pages need.
final class CommitView: RecordView {
    static let shownFiles = 100
    /// A longer subject is cut in lists; its day's page has all of it.
    private static let listedSubjectLength = 240
    /// A longer list of files begins folded.
    private static let unfoldedFiles = 6

    private enum Fields {
        static let message = CommitEntity.usual.field("message")
        static let pullRequest = CommitEntity.usual.field("pullRequest")
        static let filePath = CommitEntity.usual.field("files.path")
        static let committerName = CommitEntity.usual.field("committer.name")
    }

    let index: CommitIndex
    let record: Record?
    /// The part of a long day that shows the commit whole.
    var partPath: String?
    private let table: CommitTable
    private let summary: CommitSummary
    private let headline: CommitTable.Headline
    private let views: ViewFactory

    init(
        _ index: CommitIndex, in table: CommitTable, headline: CommitTable.Headline, record: Record?, views: ViewFactory
    ) {
        self.index = index
        self.table = table
        self.headline = headline
        self.record = record
        self.views = views
        summary = table.commits[index]
    }

    var zone: Zone { table.directory.zone }
    var isMerge: Bool { summary.isMerge }
    private var subject: String { headline.subject.isEmpty ? "(no message)" : views.mask.applied(to: headline.subject) }

    private lazy var path = Address.commit(headline.sha, on: table.days[index])
    /// Nil where its numbers mean another project's issues.
    private var linkedRepository: Repository? { summary.isForeign ? nil : table.repository(of: index) }
    private lazy var links = Links(
        issuePrefix: linkedRepository?.issuePrefix, mergeRequestPrefix: linkedRepository?.mergeRequestPrefix,
        hashes: table.mentions(of: index).mapValues { views.root + $0 }, trackers: views.trackers)
    private lazy var people =
        [table.author(of: index), table.committer(of: index)].compactMap { $0 } + table.coauthors(of: index)
    private lazy var files = record?.members(at: Fields.filePath) ?? []
    private lazy var parts: (prose: String, trailers: [Message.Trailer]) = {
        let message = Message(record?[Fields.message].text ?? "")
        return views.usesMarkdown ? message.proseAndTrailers : (message.body, [])
    }()

    private var listedSubject: String {
        let subject = subject
        return subject.utf8.count > Self.listedSubjectLength && subject.count > Self.listedSubjectLength
            ? subject.prefix(Self.listedSubjectLength) + "…" : subject
    }

    /// `Name <address>` becomes the name alone unless addresses are shown, and links to the commit's own people.
    private func view(of trailer: Message.Trailer) -> TrailerView {
        let value = trailer.value.bytes
        let name = value.prefix { $0 != .ascii("<") }.trimmed
        let address = value[name.endIndex...].trimmed
        let isPerson =
            !name.isEmpty && value.last == .ascii(">") && !address.contains(where: \.isWhitespace)
            && address.contains(.ascii("@")) && !address.contains(.ascii("/"))
        let personName = isPerson ? name.text : nil
        let page = people.first { $0.record.name == personName }.map { String(joining: views.root, $0.path) }
        let text = views.mask.applied(to: (views.mask.isOff ? nil : personName) ?? trailer.value)
        return TrailerView(key: trailer.key, html: MessageHTML.line(text, links: links, rest: page))
    }

    private func view(ofFile file: Record) -> FileView {
        let name = PathName(repository: summary.repository, path: ExactText(file[Fields.filePath].text ?? ""))
        return FileView(
            record: file, zone: zone, isCounted: summary.size.additions != nil,
            pagePath: views.placeLinks?.address(of: name))
    }

    private var committer: CommitterView? {
        guard record?[Fields.committerName].text != nil else { return nil }
        return CommitterView(
            record: record, zone: zone, path: table.committer(of: index)?.path,
            isAuthor: summary.committer == summary.author)
    }

    static let variables = Variables<CommitView>(
        plainVariables(of: CommitEntity.usual),
        adding: [
            // Every list shows these, so they come from what is already in memory.
            "sha": .text { $0.headline.sha },
            "subject": .text { $0.headline.subject },
            "date": .object { $0.table.directory.moment($0.summary.date) },
            "isMerge": .flag { $0.isMerge },
            "isFirst": .flag { $0.summary.isFirst },
            "fileCount": .number { $0.summary.size.fileCount },
            "additions": .number { $0.summary.size.additions },
            "deletions": .number { $0.summary.size.deletions },
            // Numbers that are names have no thousands separator.
            "year": .text { commit in commit.table.days[commit.index].map { String($0.year) } },
            "pullRequest": .text { $0.record?[Fields.pullRequest].integer.map(String.init) }.needing(
                Fields.pullRequest),

            "shortSha": .text {
                String(decoding: $0.headline.sha.utf8.prefix(ObjectID.abbreviationLengths.lowerBound), as: UTF8.self)
            },
            "path": .text { $0.path },
            "partPath": .text { $0.partPath },
            "shortSubject": .text { $0.listedSubject },
            "subjectHTML": .markup { MessageHTML.line($0.subject, links: $0.links, asMarkdown: $0.views.usesMarkdown) },
            "linkedSubjectHTML": .markup {
                MessageHTML.line(
                    $0.listedSubject, links: $0.links, asMarkdown: $0.views.usesMarkdown,
                    rest: String(joining: $0.views.root, $0.path))
            },
            "bodyHTML": .markup {
                MessageHTML.body(
                    $0.views.mask.applied(to: $0.parts.prose), links: $0.links, asMarkdown: $0.views.usesMarkdown)
            }.needing(Fields.message),
            "hasBody": .flag { !$0.parts.prose.isEmpty }.needing(Fields.message),
            "trailers": .list { $0.parts.trailers.map($0.view(of:)) }.needing(Fields.message),
            "hasTrailers": .flag { !$0.parts.trailers.isEmpty }.needing(Fields.message),
            "files": .list { commit in
                commit.files.prefix(shownFiles).map(commit.view(ofFile:))
            }.needing(Fields.filePath),
            "hasFiles": .flag { !$0.files.isEmpty }.needing(Fields.filePath),
            "hasManyFiles": .flag { $0.summary.size.fileCount ?? 0 > unfoldedFiles },
            "moreFiles": .number { $0.summary.size.fileCount.flatMap { $0 > shownFiles ? $0 - shownFiles : nil } },
            "author": .object { commit in
                commit.table.author(of: commit.index).map {
                    PersonView($0, in: commit.zone, as: .author(of: commit.record))
                }
            },
            "coauthors": .list { commit in
                commit.table.coauthors(of: commit.index).map {
                    PersonView($0, in: commit.zone, as: .coauthor(of: commit.record))
                }
            },
            "committer": .object { $0.committer }.needing(Fields.committerName),
            "repository": .object { $0.table.repository(of: $0.index) },
            "release": .object { $0.table.release(of: $0.index) },
        ])
}

private struct CommitterView: RecordView {
    let record: Record?
    let zone: Zone
    let path: String?
    let isAuthor: Bool

    static let variables = Variables<Self>(
        plainVariables(of: CommitEntity.usual, behind: "committer."),
        adding: ["path": .text { $0.path }, "isAuthor": .flag { $0.isAuthor }])
}

private struct TrailerView: TemplateContext {
    let key: String
    let html: String

    static let variables: Variables<Self> = ["key": .text { $0.key }, "valueHTML": .markup { $0.html }]
}

private struct FileView: RecordView {
    private static let additions = CommitEntity.usual.field("files.additions")

    let record: Record?
    let zone: Zone
    let isCounted: Bool
    let pagePath: String?

    static let variables = Variables<Self>(
        plainVariables(of: CommitEntity.usual, behind: "files."),
        adding: [
            "isBinary": .flag { $0.isCounted && $0.record?[additions] == .null }.needing(additions),
            "pagePath": .text { $0.pagePath },
        ])
}
