import CommitStore
import Commits
import Fetching
import Rendering
import Text

/// One line of release notes: a pull request, or a commit that came by none.
struct Change: TemplateContext {
    private enum Fields {
        static let sha = CommitEntity.usual.field("sha")
        static let subject = CommitEntity.usual.field("subject")
        static let url = CommitEntity.usual.field("url")
        static let pullRequest = CommitEntity.usual.field("pullRequest")
        static let isBreaking = CommitEntity.usual.field("isBreaking")
        static let isBackported = CommitEntity.usual.field("isBackported")
        static let isForeign = CommitEntity.usual.field("isForeign")
        static let isPackageOnly = CommitEntity.usual.field("isPackageOnly")
        static let reverts = CommitEntity.usual.field("reverts")
        static let author = CommitEntity.usual.field("author.name")
        static let isByBot = CommitEntity.usual.field("author.isBot")
        static let repository = CommitEntity.usual.field("repository.name")
    }

    static let fields = [
        Fields.sha, Fields.subject, Fields.url, Fields.pullRequest, Fields.isBreaking, Fields.isBackported,
        Fields.isForeign, Fields.isPackageOnly, Fields.reverts, Fields.author, Fields.isByBot, Fields.repository,
    ]
    private static let upkeepWords: Set = [
        "build", "chore", "ci", "deps", "doc", "docs", "documentation", "gha", "mailmap", "release", "release-notes",
        "relnotes", "style", "test", "testing", "tests", "thanks", "wip", "workflow",
    ]

    let id: CommitID
    let subject: String
    let headline: Headline
    /// What its `BREAKING CHANGE` footers say.
    var explanation: String?
    private let record: Record
    private let forge: Forge?
    private let mask: AddressMask
    private let trackers: Trackers

    /// `forges` are by the names of repositories.
    init(_ id: CommitID, record: Record, forges: [String: Forge], mask: AddressMask, trackers: Trackers) {
        self.trackers = trackers
        self.id = id
        self.record = record
        self.mask = mask
        subject = record[Fields.subject].text ?? ""
        headline = Headline(subject)
        // A number from another project's history means something else here.
        forge = record[Fields.isForeign].integer == 1 ? nil : forges[record[Fields.repository].text ?? ""]
    }

    var sha: String { record[Fields.sha].text ?? "" }
    var revertedHash: String? { record[Fields.reverts].text }
    var isBreaking: Bool { record[Fields.isBreaking].integer == 1 }
    var isBackported: Bool { record[Fields.isBackported].integer == 1 }
    var isPackageOnly: Bool { record[Fields.isPackageOnly].integer == 1 }

    /// Chores, tests, CI, docs, and whatever a bot did that is no fix or feature.
    var isUpkeep: Bool {
        if let word = (headline.type ?? headline.scope)?.lowercasedASCII.prefix(while: { !"(/,".contains($0) }),
            Self.upkeepWords.contains(String(word))
        {
            return true
        }
        return record[Fields.isByBot].integer == 1 && !["feat", "fix", "perf"].contains(headline.type)
    }

    /// reStructuredText doubles the backticks around code.
    private var title: String {
        let text = headline.title.isEmpty ? "(no message)" : mask.applied(to: headline.title)
        return text.contains(byte: .ascii("`")) ? text.replacing("``", with: "`") : text
    }
    private var number: Int? { record[Fields.pullRequest].integer }

    private func html(_ text: String) -> String {
        MessageHTML.line(text, links: Links(issuePrefix: forge?.issuePrefix, trackers: trackers))
    }
    private func markdown(_ text: String) -> String {
        MarkdownText.line(text, issuePrefix: forge?.issuePrefix, trackers: trackers)
    }

    static let variables: Variables<Self> = [
        "type": .text { $0.headline.type },
        "scope": .text { $0.headline.scope },
        "title": .text { $0.title },
        "titleHTML": .markup { $0.html($0.title) },
        "titleMarkdown": .markup { $0.markdown($0.title) },
        "explanation": .text { $0.explanation },
        "explanationHTML": .markup { $0.explanation.map($0.mask.applied).map($0.html) },
        "explanationMarkdown": .markup { $0.explanation.map($0.mask.applied).map($0.markdown) },
        "pullRequest": .object { change in change.number.map { Reference(pullRequest: $0, on: change.forge) } },
        "commit": .object {
            Reference(
                name: String($0.sha.prefix(ObjectID.abbreviationLengths.lowerBound)), url: $0.record[Fields.url].text)
        },
        "authorName": .text { $0.record[Fields.author].text },
    ]
}
