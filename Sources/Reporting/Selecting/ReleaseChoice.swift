import CommitStore
import Diagnostics
import Fetching
import Text

/// What `--release`, or a tag in `--since` or `--until`, says about releases.
struct ReleaseChoice {
    private static let latest = "latest"
    private static let next = "next"
    private static let suggestionCount = 3

    /// What `release.name` may give, the preferred first; nil for the leading series.
    private(set) var releases: [ReleaseID]?
    private(set) var predicates: [FetchPredicate] = []
    /// The releases whose commits notes need: the selected, and those that may have shipped some of them before.
    private(set) var neededForNotes: [ReleaseRecord] = []
    private(set) var selected: [ReleaseRecord] = []

    init(for selection: Selection, in snapshot: Snapshot) throws {
        let bounds = [selection.period.until, selection.period.since].compactMap { bound -> String? in
            if case .revision(let name) = bound { name } else { nil }
        }
        let typed = selection.request.release?.trimmed
        guard typed != nil || !bounds.isEmpty || selection.isForNotes else { return }
        let all = try snapshot.releases()
        let named = bounds.lazy.map { name in all.filter { $0.name == name } }.first { !$0.isEmpty } ?? []
        if let typed {
            guard let found = Self.releases(named: typed, among: all) else {
                let slips = try Surprises(of: selection.project, selection: selection, in: snapshot).slipsAboutTags()
                throw Self.unknownRelease(typed, among: all, explainedBy: slips)
            }
            selected = found
        }
        let anchors = selected.isEmpty ? named : selected
        let series = all.filter { release in
            anchors.isEmpty
                ? release.isLeading
                : anchors.contains { $0.repository == release.repository && $0.series == release.series }
        }
        let ends = typed == nil ? [] : selected.isEmpty ? Array(series.prefix(1)) : selected
        neededForNotes = series.filter { release in
            typed == nil
                || ends.contains {
                    $0.id == release.id || $0.previous == release.name || Self.mayShipFixes(release, of: $0)
                }
        }

        if !selected.isEmpty {
            releases = selected.map(\.id)
            let ids = try selected.flatMap { try snapshot.commits(in: $0.id) }
            predicates = [Snapshot.predicate(forIDs: ids, meaning: "release " + selected[0].name)]
        } else if typed != nil {
            predicates = [try FetchPredicate("release.name == NIL")]
        }
        guard selected.isEmpty else { return }
        if let first = anchors.first, !first.isLeading || !first.isFinal {
            // Up to a pre-release, the final release that came later would be a strange heading.
            let limit = selection.period.until == .revision(first.name) ? first.rank : Int.max
            let oldestFirst = series.reversed().filter { $0.rank <= limit }
            releases = (oldestFirst.filter(\.isFinal) + oldestFirst.filter { !$0.isFinal }).map(\.id)
        }
        // A package's notes hold only what changed it.
        if let package = series.first, !package.series.isEmpty, selection.isForNotes || typed != nil {
            let ids = try snapshot.commits(ofPackage: package)
            predicates.append(Snapshot.predicate(forIDs: ids, meaning: "package " + package.series))
        }
    }

    /// True for a lower final release of the year before the other, such as a patch of the previous version.
    private static func mayShipFixes(_ release: ReleaseRecord, of other: ReleaseRecord) -> Bool {
        let secondsInYear = 365 * 86400
        guard release.isFinal, release.rank < other.rank, let date = release.date, let end = other.date else {
            return false
        }
        return (end - secondsInYear...end).contains(date)
    }

    /// One for each repository that has it. Empty for `next`.
    private static func releases(named typed: String, among all: [ReleaseRecord]) -> [ReleaseRecord]? {
        for name in [typed, "v" + typed] {
            if case let found = all.filter({ $0.name == name }), !found.isEmpty { return found }
        }
        if [next, "unreleased"].contains(typed.lowercased()) { return [] }
        let finals = Dictionary(grouping: all.filter { $0.isLeading && $0.isFinal }, by: \.repository)
        if typed.lowercased() == latest, !finals.isEmpty {
            return finals.values.compactMap { $0.max { $0.rank < $1.rank } }.sorted { $0.name < $1.name }
        }
        return nil
    }

    private static func unknownRelease(_ typed: String, among all: [ReleaseRecord], explainedBy slips: [String])
        -> Failure
    {
        let names = suggestions(for: typed, among: all.map(\.name)).map { "'\($0)'" }
        let question = names.isEmpty ? "" : "Did you mean \(names.joined(separator: " or "))? "
        return .usage(
            "there is no release '\(typed)'", excerpt: slips,
            remedy: question + "Give a tag, latest or next; --tags says which tags are releases.")
    }

    /// `names` are newest first, and the newest of those that fit equally well is the likeliest.
    private static func suggestions(for typed: String, among names: [String]) -> [String] {
        if let word = [latest, next].first(where: { Suggestion.areWithin(1, editsOf: typed, $0) }), word != typed {
            return [word]
        }
        func fit(_ name: String) -> Int {
            let starts = [typed, "v" + typed].map { zip($0, name).prefix { $0 == $1 }.count }
            return name.hasSuffix("-" + typed) || name.hasSuffix("@" + typed) ? .max : starts.max() ?? 0
        }
        let best = names.map(fit).max() ?? 0
        // One letter in common, such as a `v`, says nothing.
        guard best > 1 else { return Suggestion.nearest(to: typed, among: names, count: suggestionCount) }
        return Array(names.filter { fit($0) == best }.prefix(suggestionCount))
    }
}
