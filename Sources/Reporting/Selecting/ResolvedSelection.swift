import CommitStore
import Commits
import Diagnostics
import Exports
import Fetching
import Text

/// A `Selection` as one snapshot understands it: with its tags, paths and tokens looked up.
final class ResolvedSelection {
    let snapshot: Snapshot
    let selection: Selection
    /// What was selected, for people to read.
    let words: [String]
    let query: Query
    private let increment: Increment?
    private var perspective = Perspective()
    /// All the conditions but the dates.
    private var undated: [FetchPredicate]
    private var dated: [FetchPredicate] = []
    private var earlierNames: [String] = []
    private var fetched: FetchResults?

    /// `outer` holds for every commit that it may select.
    init(_ selection: Selection, in snapshot: Snapshot, increment: Increment?, within outer: [FetchPredicate]) throws {
        self.selection = selection
        self.snapshot = snapshot
        self.increment = increment
        words = (increment.map { [$0.token.inWords] } ?? []) + selection.words
        perspective.subject = selection.request.subject
        perspective.date = selection.request.date
        undated = selection.filters + outer + (increment.map { [$0.predicate] } ?? [])
        if !selection.paths.isEmpty {
            let (limit, handle) = try snapshot.fileLimit(
                matching: selection.paths, follows: selection.request.followsRenames)
            perspective.files = handle
            earlierNames = limit.earlierNames
            undated.append(try handle.predicate(for: perspective.subject))
        }
        if perspective.subject == .linesAtTip {
            if let unknown = try snapshot.repositories().first(where: \.lacksOwnership) {
                throw Failure(
                    "it is not known who wrote the lines of \(unknown.name)",
                    remedy: "Run it on a full clone, without --no-sync.")
            }
            undated.append(try FetchPredicate("files.@count > 0"))
        }
        let choice = try ReleaseChoice(for: selection, in: snapshot)
        if let partial = choice.selected.first(where: { !$0.isWhole }), !selection.isWithinSite {
            throw Failure(
                "the store lacks commits of \(partial.name)",
                remedy: "Run it on a clone of that repository, without --no-sync.")
        }
        let typed = [selection.request.release, selection.request.since, selection.request.until]
        perspective.releases = choice.releases.map { ($0, typed.map { $0 ?? "" }.joined(separator: " ")) }
        undated += choice.predicates
        let names = [selection.period.since, selection.period.until].map {
            if case .revision(let name) = $0 { name } else { String?.none }
        }
        if names != [nil, nil] {
            let ranges = selection.project.revisions.ranges(after: names[0], upTo: names[1])
            undated.append(try snapshot.predicate(for: ranges, whole: !selection.isWithinSite))
        }
        if let dates = selection.period.dates { dated = [CommitEntity(perspective).predicate(forDates: dates)] }
        query = try Self.query(matching: dated + undated, for: selection, from: perspective, in: snapshot)
    }

    /// What holds for every selected commit, in a form that means the same from any perspective.
    func membership() throws -> FetchPredicate {
        let isEverything = dated.isEmpty && undated.isEmpty && selection.request.limit == nil
        return isEverything ? .all([]) : Snapshot.predicate(forIDs: try results().ids, meaning: query.digest.tag)
    }

    func results() throws -> FetchResults {
        let results =
            try fetched ?? selection.project.narrator.stage("Fetching") { _ in try snapshot.fetch(query.plan) }
        fetched = results
        return results
    }

    /// What landed in the period with a date before it, and would otherwise fall between two reports. Nil for a selection
    /// that begins at no date.
    func alsoLanded() throws -> FetchResults? {
        guard let start = selection.period.earliestTime, let dates = selection.period.dates else { return nil }
        // A fast-forward brings commits that seem to have landed long ago, so only the store's own log can tell.
        let found = selection.period.isRelative ? [Store.predicate(foundWithin: dates)] : []
        let hasLanded = FetchPredicate.any([CommitEntity.predicate(forLandedDates: dates)] + found)
        let isEarlier = FetchPredicate.not(CommitEntity(perspective).predicate(forDates: start..<Int.max))
        let query = try Self.query(
            matching: [hasLanded, isEarlier] + undated, for: selection, from: perspective, in: snapshot)
        return try snapshot.fetch(query.plan.leavingOutUnknownRows)
    }

    /// For a selection of a whole month, quarter or year: what it selects in the one before.
    func comparison() throws -> ExportContent.Comparison? {
        let zone = snapshot.zone
        func times(of period: CalendarPeriod) -> Range<Int> {
            zone.time(on: period.days.lowerBound)..<zone.time(on: period.days.upperBound.advanced(by: 1))
        }
        guard let start = selection.period.earliestTime, selection.request.limit == nil,
            try !snapshot.repositories().contains(where: \.isPartial)
        else { return nil }
        let periods = [.month, .quarter, .year].map { CalendarPeriod($0, containing: zone.day(of: start)) }
        guard let period = periods.first(where: { times(of: $0) == selection.period.dates }) else { return nil }
        let isBefore = CommitEntity(perspective).predicate(forDates: times(of: period.previous))
        let query = try Self.query(matching: [isBefore] + undated, for: selection, from: perspective, in: snapshot)
        return ExportContent.Comparison(of: period, with: try snapshot.fetch(query.plan.leavingOutUnknownRows))
    }

    /// The day of the newest branch tip, where the period goes on beyond that day.
    func historyEnd() throws -> Day? {
        guard let dates = selection.period.dates, let tip = try snapshot.repositories().compactMap(\.tipDate).max()
        else { return nil }
        let day = snapshot.zone.day(of: tip)
        return snapshot.zone.time(on: day.advanced(by: 1)) < dates.upperBound ? day : nil
    }

    /// The members of the teams that were asked for who have no selected commit, and none that also landed.
    func quietMembers() throws -> [String] {
        let wanted = selection.request.teams.map { $0.trimmed.folded(.all) }
        guard !wanted.isEmpty, selection.request.limit == nil else { return [] }
        let ids = try results().ids + (alsoLanded()?.ids ?? [])
        let byAuthor = FetchRequest(matching: Snapshot.predicate(forIDs: ids), groupedBy: [SortKey("author")])
        let heard = Set(try snapshot.fetch(Query(byAuthor).plan).sections.map(\.name))
        return try snapshot.teams().filter { wanted.contains($0.name.folded(.all)) }.flatMap(\.members).filter {
            !heard.contains($0)
        }
    }

    /// The same commits, ungrouped, as the rows that `wanted` asks for. Nil where those cannot be known.
    func rows(_ wanted: ExportShape) throws -> (ExportShape, FetchResults)? {
        guard try wanted.rows != .ownership || !snapshot.repositories().contains(where: \.lacksOwnership) else {
            return nil
        }
        var request = selection.request
        request.subject = .commits
        request.groupBy = []
        request.sort = nil
        request.limit = nil
        let limited = try selection.request.limit == nil ? [] : [membership()]
        let other = try Selection(request, shape: wanted, in: selection.project).resolved(
            in: snapshot, with: increment, within: limited)
        var shape = wanted
        shape.entity = other.query.plan.entity
        shape.sectionKeys = other.selection.sectionKeys
        return (shape, try other.results())
    }

    /// Refuses what is surely a slip, and says what the selection may lack.
    func check(narrator: any Narrator) throws {
        try checkAuthors()
        increment?.warnings.forEach(narrator.warn)
        guard !selection.request.followsRenames, let name = earlierNames.first else { return }
        let others = earlierNames.count > 1 ? " and \((earlierNames.count - 1).counted("other name"))" : ""
        narrator.say("Commits from before a rename, under \(name)\(others), are left out. --follow adds them.")
    }

    /// An `--author` that matches nobody is far more often a typo than a quiet week.
    private func checkAuthors() throws {
        for typed in selection.request.authors {
            let request = FetchRequest(matching: try Selection.predicate(forAuthor: typed), limit: 1)
            guard try snapshot.fetch(Query(request).plan).ids.isEmpty else { continue }
            let names = Set(try snapshot.authorIdentities().map(\.mapped.name))
            guard !names.isEmpty else { continue }
            throw Failure.usage(
                "no author matches '\(typed.trimmed)'",
                remedy: Suggestion.question(for: typed, among: Array(names), count: 3))
        }
    }

    private static func query(
        matching conditions: [FetchPredicate], for selection: Selection, from perspective: Perspective,
        in snapshot: Snapshot
    ) throws -> Query {
        var request = selection.arrangement
        request.predicate = .all(conditions)
        return try Query(request, from: perspective) { typed in
            switch try selection.period.bound(typed) {
            case .time(let span): return span
            case .revision(let name):
                guard let time = try selection.project.revisions.time(of: name, in: snapshot) else {
                    throw Failure(
                        "the store does not know the date of '\(name)'",
                        remedy: "Run it on a full clone, without --no-sync.")
                }
                return time..<time + 1
            case .token, .last: return 0..<0
            }
        }
    }
}
