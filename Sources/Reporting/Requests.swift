import CommitStore
import Commits
import Exports
import Fetching
import Platform

/// Which repositories a run is about, and the store that holds them.
package struct ProjectRequest: Sendable {
    package static let defaultStore = ".commitreport/store.sqlite"

    /// A path, a clone URL or `github:OWNER/NAME`, as typed, and what the user says of its links.
    package struct Source: Sendable {
        package let typed: String
        package var links = LinkChoice()

        package init(_ typed: String) { self.typed = typed }
    }

    package var sources: [Source] = []
    /// Nil for the default.
    package var store: String?
    /// The folder in which the default store lies; nil for the current one.
    package var home: String?
    package var branch = BranchSelection.head
    package var mailmapFile: String?
    package var excludedPaths = TypedPaths()
    package var series = SeriesRules()
    package var bots = Bots()
    package var teams: [Team] = []
    /// A file, or `none`. Nil for each repository's own `.git-blame-ignore-revs`.
    package var ignoredRevisions: String?
    /// Where `hide` writes.
    package var hiddenListFolder = "."
    package var skipsSync = false
    package var allowsShallow = false
    package var apiAddress: String?
    package var wantsDetails = false
    package var maximumWait: Int?
    /// Whether git may ask for a password.
    package var mayPrompt = false
    package var environment: [String: String] = [:]
    package var times: TimeReader
    package var jobs = 1
    /// Tells builds of commitreport apart.
    package var program = ""
    package var traceSQL: (@Sendable (String) -> Void)?

    package init(times: TimeReader) { self.times = times }

    package var storePath: String { store ?? home.map { Files.join($0, Self.defaultStore) } ?? Self.defaultStore }
}

/// Patterns for paths, as typed.
package struct TypedPaths: Sendable {
    package var patterns: [String] = []
    /// On the command line, `./` and `../` start at the current folder. In a config they start at the top.
    package var isFromCommandLine = false

    package init() {}
}

/// Which commits a report holds, and how they are arranged. Times and predicates are as typed.
package struct SelectionRequest: Sendable {
    package var subject = Perspective.Subject.commits
    package var since: String?
    package var until: String?
    package var date = Perspective.DateKind.committed
    package var predicates: [String] = []
    package var release: String?
    package var authors: [String] = []
    package var teams: [String] = []
    package var words: [String] = []
    package var paths = TypedPaths()
    package var followsRenames = false
    package var leavesOutMerges = false
    package var leavesOutBots = false
    package var isFirstParentOnly = false
    package var groupBy = [SortKey("author")]
    /// Nil for newest first.
    package var sort: [SortKey]?
    package var limit: Int?
    /// The totals to add up besides those that an export's columns name.
    var sectionTotals: [String] = []

    package init() {}
}

package enum OutputFormat: Hashable, Sendable {
    case site
    case export(ExportFormat)

    package var name: String { if case .export(let format) = self { format.rawValue } else { "html" } }
}

/// What a report writes, and where.
package struct OutputRequest: Sendable {
    package var formats: [OutputFormat] = [.site]
    /// Nil for the default folder.
    package var path: String?
    /// Whether only the path's extension, or nothing at all, chose the format.
    package var isFormatGuessed = false
    /// Whether the default folder is the one for filtered reports.
    package var isFiltered = false

    package init() {}
}

package struct SiteRequest: Sendable {
    /// A page of the user's own.
    package struct Page: Sendable {
        let title: String
        let selection: SelectionRequest
        let templateFile: String?

        package init(title: String, selection: SelectionRequest, templateFile: String?) {
            self.title = title
            self.selection = selection
            self.templateFile = templateFile
        }
    }

    package var baseURL: String?
    package var introFile: String?
    package var pages: [Page] = []
    package var usesMarkdown = true
    package var showsEmails = false

    package init() {}
}

/// Everything that `build` or `log` was asked for.
package struct ReportRequest: Sendable {
    package enum Target: Sendable {
        case files(OutputRequest)
        case terminal(usesColour: Bool)
    }

    package var project: ProjectRequest
    package var target: Target
    package var selection = SelectionRequest()
    package var shape = ExportShape()
    package var site = SiteRequest()
    package var title: String?
    package var templateFolder: String?

    package init(of project: ProjectRequest, to target: Target) {
        self.project = project
        self.target = target
    }
}
