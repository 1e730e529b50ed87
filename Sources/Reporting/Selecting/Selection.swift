import CommitStore
import Commits
import Diagnostics
import Exports
import Fetching
import Text

/// Which commits a report holds and how they are arranged, checked as far as can be before a sync.
///
/// A report's conditions pass through three forms. `SelectionRequest` holds them as typed. `Selection` checks what needs
/// no store, so a misspelt key path costs no sync. `ResolvedSelection` looks up tags, paths and tokens in one snapshot:
/// there, `--since v1.2` becomes the commits that v1.2 lacks.
struct Selection {
    private static let mostKeys = 50

    let request: SelectionRequest
    let period: Period
    let paths: [PathPattern]
    /// What was selected, for people to read.
    private(set) var words: [String]
    /// The key paths that name the sections.
    private(set) var sectionKeys: [String] = []
    /// Without any condition.
    private(set) var arrangement = FetchRequest()
    /// The conditions that need no store, without the period.
    private(set) var filters: [FetchPredicate] = []
    let isWithinSite: Bool
    /// Whether its changes go into a changelog, release by release.
    let isForNotes: Bool
    let project: Project

    init(
        _ request: SelectionRequest, shape: ExportShape = ExportShape(), isWithinSite: Bool = false,
        isForNotes: Bool = false, in project: Project
    )
        throws
    {
        var request = request
        if shape.rows == .ownership { request.subject = .linesAtTip }
        if shape.rows == .changes || isForNotes { request.subject = .changes }
        if isForNotes { request.groupBy = [SortKey("repository"), SortKey("release")] }
        self.isForNotes = isForNotes
        self.request = request
        self.project = project
        self.isWithinSite = isWithinSite
        period = try Period(request, isWithinSite: isWithinSite, in: project)
        paths = try project.patterns(for: request.paths)
        words = period.words
        try readFilters()
        try readArrangement(shape)
        var whole = arrangement
        whole.predicate = .all(filters)
        // Compiling tells `revisions` of any tag that a predicate names, so that the sync can look for it.
        let plan = try FetchPlan(whole, of: CommitEntity.usual) { [period] typed in
            if case .time(let span) = try period.bound(typed) { span } else { 0..<0 }
        }
        sectionKeys = plan.groupings.map(\.label.keyPath)
        if plan.groupedRelationship != nil {
            arrangement.sectionKeyPaths += ["section.fileCount", "section.additions", "section.deletions"]
        }
    }

    /// The filters as typed, by which a series of `--since last` reports is known. Stores keep it, so the form is frozen.
    var seriesKey: [String] {
        // A pattern that the current folder changes is known by what it came to.
        let typedPaths = zip(request.paths.patterns, paths).map { PathPattern($0) == $1 ? $0 : $1.text }
        let lists = [
            ("where", request.predicates), ("author", request.authors), ("grep", request.words), ("path", typedPaths),
            ("team", request.teams), ("release", request.release.map { [$0] } ?? []),
        ]
        let flags = [
            ("no-merges", request.leavesOutMerges), ("no-bots", request.leavesOutBots),
            ("first-parent", request.isFirstParentOnly), ("follow", request.followsRenames),
        ]
        return lists.flatMap { name, values in values.sorted().map { "--\(name) \($0)" } }
            + flags.filter(\.1).map { "--" + $0.0 }
    }

    /// Whether it reads anything that only blame can tell.
    func needsOwnership(forColumns columns: [String]) -> Bool {
        let typed = columns + request.predicates + (arrangement.sort + arrangement.groupBy).map(\.name)
        return request.subject == .linesAtTip
            || typed.map(\.lowercasedASCII).contains { $0.contains("survivinglines") || $0.contains("isgenerated") }
    }

    func resolved(in snapshot: Snapshot, with increment: Increment? = nil, within outer: [FetchPredicate] = []) throws
        -> ResolvedSelection
    {
        try ResolvedSelection(self, in: snapshot, increment: increment, within: outer)
    }

    static func predicate(forAuthor typed: String) throws -> FetchPredicate {
        let byName = try FetchPredicate("author.canonicalName CONTAINS %@", typed.trimmed.folded(.all))
        guard typed.contains("@") else { return byName }
        return .any([byName, try FetchPredicate("author.email CONTAINS[c] %@", typed.trimmed)])
    }

    private mutating func readFilters() throws {
        func describe(_ typed: [String], as label: String) {
            if !typed.isEmpty { words.append("\(label) " + typed.map { "“\($0.trimmed)”" }.joined(separator: " or ")) }
        }
        func add(_ typed: [String], as label: String, _ predicate: (String) throws -> FetchPredicate) throws {
            if !typed.isEmpty { filters.append(.any(try typed.map(predicate))) }
            describe(typed, as: label)
        }
        func add(_ predicate: String, as label: String, if isWanted: Bool) throws {
            guard isWanted else { return }
            filters.append(try FetchPredicate(predicate))
            words.append(label)
        }
        if request.date != .committed { words.append("by the date \(request.date.rawValue)") }
        try add(request.authors, as: "by", Self.predicate(forAuthor:))
        if let release = request.release { words.append("in the release \(release.trimmed)") }
        try add(request.teams, as: "by the team") { [project] typed in
            let names = project.request.teams.map(\.name)
            guard let name = names.first(where: { $0.folded(.all) == typed.trimmed.folded(.all) }) else {
                throw Failure.usage(
                    "there is no team '\(typed)'",
                    remedy: names.isEmpty ? "Add 'teams' to the config." : Suggestion.question(for: typed, among: names)
                )
            }
            return try FetchPredicate("author.team == %@", name)
        }
        try add(request.words, as: "mentioning") { try FetchPredicate("message CONTAINS[c] %@", $0) }
        describe(paths.map(\.text), as: "changing")
        if request.followsRenames {
            guard !paths.isEmpty else {
                throw Failure.usage("--follow has no file to follow", remedy: "Name one with --path.")
            }
            words.append("under earlier names too")
        }
        for typed in request.predicates { try add(typed, as: "where \(typed)", if: true) }
        try add("NOT isMerge", as: "no merges", if: request.leavesOutMerges)
        try add("NOT author.isBot", as: "no bots", if: request.leavesOutBots)
        try add("isFirstParent", as: "on the first-parent line", if: request.isFirstParentOnly)
    }

    private mutating func readArrangement(_ shape: ExportShape) throws {
        arrangement.sort = request.sort ?? [SortKey("date", isDescending: true)]
        arrangement.groupBy = request.groupBy
        arrangement.sectionKeyPaths = shape.sectionTotals + request.sectionTotals
        if shape.rows == .ownership {
            let keys = ["repository", "files.path", "files.isGenerated", "author"].map { SortKey($0) }
            arrangement.groupBy = request.groupBy.filter { !keys.contains($0) } + keys
        }
        guard arrangement.sort.count + arrangement.groupBy.count <= Self.mostKeys else {
            throw Failure.usage("--sort and --group-by have more than \(Self.mostKeys) keys", remedy: "Give fewer.")
        }
        if let limit = request.limit { words.append("at most \(limit.grouped)") }
        guard shape.rows == .authors || shape.rows == .ownership else {
            arrangement.limit = request.limit
            return
        }
        // A person's row is a section, so sorting and limiting apply to those.
        if try !arrangement.groupBy.contains(where: { try CommitEntity.usual.grouping(by: $0).name == "author" }) {
            arrangement.groupBy.append(SortKey("author"))
        }
        arrangement.sectionsFollowRows = request.sort != nil
        arrangement.sectionLimit = request.limit
    }
}
