import CommitStore
import Commits
import Rendering
import Text

/// A commit, under the key paths that filters and exports use.
final class CommitView: TemplateContext {
    /// The variables that need the message or the files. `author.email` needs them too.
    static let detailNames: Set = [
        "authorDate", "body", "message", "bodyHTML", "trailers", "committer", "files", "hasFiles", "hasBody",
        "hasTrailers",
    ]
    static let shownFiles = 100
    /// A longer subject is cut in lists; its day's page has all of it.
    private static let listedSubjectLength = 240

    let index: Int
    /// The part of a long day that shows the commit whole.
    var partPath: String?
    private let summary: CommitSummary
    private let headline: CommitHeadline
    private let details: CommitDetails?
    private let composer: Composer

    fileprivate init(_ index: Int, headline: CommitHeadline, details: CommitDetails?, composer: Composer) {
        (self.index, self.headline, self.details, self.composer) = (index, headline, details, composer)
        summary = composer.outline.commits[index]
    }

    private var outline: Outline { composer.outline }
    private var day: Day? { outline.days[index] }
    private var forge: Forge? { outline.repository(of: index)?.record.identity.forge }
    private var usesMarkdown: Bool { composer.planner.options.usesMarkdown }
    private var subject: String { headline.subject.isEmpty ? "(no message)" : composer.planner.shown(headline.subject) }

    private lazy var path = Address.commit(headline.sha, on: day)
    private lazy var links = Links(
        issuePrefix: outline.repository(of: index)?.issuePrefix,
        hashes: outline.mentions[index]?.mapValues { composer.root + $0 } ?? [:])
    private lazy var people =
        [outline.author(of: index), outline.person(summary.committerID)].compactMap { $0 }
        + (outline.coauthors[index] ?? []).map { $0.person }
    private lazy var parts: (prose: String, trailers: [Message.Trailer]) = {
        let message = Message(self.message ?? "")
        return usesMarkdown ? message.proseAndTrailers : (message.body, [])
    }()

    private var shortSHA: String {
        var sha = headline.sha
        return sha.withUTF8 { String(decoding: UnsafeBufferPointer(rebasing: $0.prefix(7)), as: UTF8.self) }
    }

    /// Without the lines that credit a hidden person.
    private var message: String? {
        details.map {
            outline.hiddenNames.isEmpty ? $0.message : Message($0.message).text(withoutCreditsTo: outline.hiddenNames)
        }
    }

    private var listedSubject: String {
        let subject = subject
        return subject.utf8.count > Self.listedSubjectLength && subject.count > Self.listedSubjectLength
            ? subject.prefix(Self.listedSubjectLength) + "…" : subject
    }

    /// `Name <address>` becomes the name alone unless addresses are shown, and links to the commit's own people.
    private func view(of trailer: Message.Trailer) -> TrailerView {
        let value = trailer.value.bytes
        let name = value.prefix { $0 != .ascii("<") }.trimmed
        let isPerson =
            !name.isEmpty && value.last == .ascii(">")
            && value[name.endIndex...].trimmed.dropFirst().allSatisfy { !$0.isWhitespace }
            && value[name.endIndex...].contains(.ascii("@")) && !value[name.endIndex...].contains(.ascii("/"))
        let personName = isPerson ? name.text : nil
        let address = people.first { $0.record.name == personName }?.path
        let text = composer.planner.shown((composer.planner.options.showsEmails ? nil : personName) ?? trailer.value)
        return TrailerView(
            key: trailer.key,
            html: MessageHTML.line(text, links: links, rest: address.map { String(joining: composer.root, $0) }))
    }

    private var committer: Committer? {
        guard let details, let name = details.committerName else { return nil }
        let person = outline.person(summary.committerID)
        return Committer(
            name: name, email: details.committerEmail, path: person?.path,
            isAuthor: summary.committerID == summary.authorID)
    }

    static let variables: Variables<CommitView> = [
        "sha": .text { $0.headline.sha },
        "shortSha": .text { $0.shortSHA },
        "path": .text { $0.path },
        "partPath": .text { $0.partPath },
        "url": .text { commit in commit.forge.map { $0.commitPrefix + commit.headline.sha } },
        "date": .object { $0.outline.moment($0.summary.date) },
        "authorDate": .object { $0.outline.moment($0.details?.authorDate) },
        "day": .text { $0.day?.description },
        "week": .text { $0.day?.week },
        "month": .text { $0.day?.month },
        "year": .text { $0.day.map { String($0.year) } },
        "subject": .text { $0.headline.subject },
        "shortSubject": .text { $0.listedSubject },
        "subjectHTML": .markup { MessageHTML.line($0.subject, links: $0.links, asMarkdown: $0.usesMarkdown) },
        "linkedSubjectHTML": .markup {
            MessageHTML.line(
                $0.listedSubject, links: $0.links, asMarkdown: $0.usesMarkdown,
                rest: String(joining: $0.composer.root, $0.path))
        },
        "message": .text { $0.message },
        "body": .text { $0.message.map { Message($0).body } },
        "bodyHTML": .markup {
            MessageHTML.body($0.composer.planner.shown($0.parts.prose), links: $0.links, asMarkdown: $0.usesMarkdown)
        },
        "hasBody": .flag { !$0.parts.prose.isEmpty },
        "trailers": .list { $0.parts.trailers.map($0.view) },
        "hasTrailers": .flag { !$0.parts.trailers.isEmpty },
        "type": .text { $0.headline.type },
        "pullRequest": .text { $0.headline.pullRequest.map(String.init) },
        "isMerge": .flag { $0.summary.isMerge },
        "ordinal": .number { $0.outline.isPartial ? nil : Int($0.summary.ordinal) },
        "isFirst": .flag { $0.summary.ordinal == 1 && !$0.outline.isPartial },
        "fileCount": .number { $0.summary.size.fileCount },
        "additions": .number { $0.summary.size.additions },
        "deletions": .number { $0.summary.size.deletions },
        "files": .list { commit in
            (commit.details?.files ?? []).map { FileView(file: $0, isCounted: commit.summary.size.additions != nil) }
        },
        "hasFiles": .flag { $0.details?.files.isEmpty == false },
        "hasManyFiles": .flag { $0.summary.size.fileCount ?? 0 > 6 },
        "moreFiles": .number { $0.summary.size.fileCount.flatMap { $0 > shownFiles ? $0 - shownFiles : nil } },
        "author": .object { commit in
            commit.outline.author(of: commit.index).map {
                PersonView(person: $0, outline: commit.outline, email: commit.details?.authorEmail)
            }
        },
        "coauthors": .list { commit in
            (commit.outline.coauthors[commit.index] ?? []).map {
                PersonView(person: $0.person, outline: commit.outline, email: $0.email)
            }
        },
        "committer": .object { $0.committer },
        "repository": .object { $0.outline.repository(of: $0.index) },
        "release": .object { $0.outline.release(of: $0.index) },
    ]
}

extension Composer {
    func commits(_ indices: some Collection<Int>) throws -> [CommitView] {
        guard !indices.isEmpty else { return [] }
        let headlines = try outline.headlines(of: indices)
        let ids = needsDetails ? indices.map { outline.commits[$0].id } : nil
        let details = try ids.map { try outline.snapshot.details(of: $0, fileLimit: CommitView.shownFiles) }
        return indices.enumerated().map {
            CommitView($1, headline: headlines[$0], details: details?[$0], composer: self)
        }
    }
}

private struct Committer: TemplateContext {
    let name: String
    let email: String?
    let path: String?
    let isAuthor: Bool

    static let variables: Variables<Self> = [
        "name": .text { $0.name },
        "email": .text { $0.email },
        "path": .text { $0.path },
        "isAuthor": .flag { $0.isAuthor },
    ]
}

private struct TrailerView: TemplateContext {
    let key: String
    let html: String

    static let variables: Variables<Self> = ["key": .text { $0.key }, "valueHTML": .markup { $0.html }]
}

private struct FileView: TemplateContext {
    let file: FileChange
    let isCounted: Bool

    static let variables: Variables<Self> = [
        "path": .text { $0.file.path },
        "previousPath": .text { $0.file.previousPath },
        "additions": .number { $0.file.additions },
        "deletions": .number { $0.file.deletions },
        "isBinary": .flag { $0.isCounted && $0.file.additions == nil },
    ]
}
