import CommitStore
import Commits
import Fetching

/// The pages that a change may have touched, and the commits that those pages show. It errs on the wide side, since a
/// page's fingerprint has the last word.
struct Reach: Sendable {
    /// Periods or row ids: some, or all that there are.
    struct Keys: Sendable {
        fileprivate var members: Set<Int>?

        func contains(_ key: Int) -> Bool { members?.contains(key) ?? true }
    }

    static let whole = Reach()

    /// The years of the touched commits. Their sums are added up again.
    private(set) var years = Keys()
    private(set) var days = Keys()
    /// By their Mondays.
    private(set) var weeks = Keys()
    private(set) var releases = Keys()
    private(set) var repositories = Keys()
    private(set) var people = Keys()
    private(set) var added = Keys()
    /// Every commit that those pages show, and perhaps others.
    private(set) var commits: [Int] = []
    private var yearsOfPeople: [Int32: Set<Int>] = [:]

    private init() {}

    /// For what the store's history has touched since the ledger was kept.
    init(since ledger: Ledger, of plan: FetchPlan, in snapshot: Snapshot) throws {
        let ids = try snapshot.fetch(plan, among: ledger.touched.map(\.commitID)).ids
        let touched = try snapshot.summaries(of: ids).map { Touch(commit: $0, day: $0.date.map(snapshot.zone.day)) }
        added.members = Set(ledger.touched.filter(\.isNew).map(\.commitID))
        years.members = Set(touched.map(\.year))
        var search = try Search(in: snapshot, ledger: ledger, startingWith: years.members ?? [])
        let touchedReleases = try reachReleases(of: touched, &search)
        try reachPeriods(of: touched, and: touchedReleases.compactMap(\.date).map(snapshot.zone.day), &search)
        try reachPeople(of: touched, &search)
        try reachRepositories(of: touched, &search)
        commits = search.found.sorted()
    }

    var isWhole: Bool { added.members == nil }

    /// Whether the page for one year of a person's commits is within reach.
    func contains(_ year: Int, of personID: Int32) -> Bool {
        isWhole || yearsOfPeople[personID]?.contains(year) == true
    }

    private mutating func reachReleases(of touched: [Touch], _ search: inout Search) throws -> [ReleaseRecord] {
        let (changed, known) = (Set(touched.map(\.commit.releaseID)), search.ledger.releases)
        let records = try search.snapshot.releases().filter { changed.contains($0.id) || known[Int($0.id)] != nil }
        // A page links to its neighbours, and a new release takes its commits from the unreleased ones.
        let near = Dictionary(grouping: records, by: \.repositoryID).values.flatMap { records in
            records.map(\.id).around(changed, by: 1)
        }
        for id in records.isEmpty ? [] : near + [0] {
            search.found.formUnion(try search.snapshot.commits(inRelease: id))
        }
        releases.members = Set(near.map(Int.init))
        return records.filter { changed.contains($0.id) }
    }

    private mutating func reachPeriods(of touched: [Touch], and releaseDays: [Day], _ search: inout Search) throws {
        let (knownDays, knownWeeks) = (search.ledger[.init(.days)], search.ledger[.init(.weeks)])
        let changedDays = Set(touched.map { Period.of($0.day) })
        let changedWeeks = Set(touched.compactMap { $0.day?.monday.number })
        let allDays = knownDays.periods(with: changedDays)
        let recent = allDays.prefix { $0 != Period.undated && allDays[0] - $0 < OverviewPage.recentDays }
        let nearDays = Set(
            allDays.around(changedDays, by: 1) + recent + knownDays.latest(holding: OverviewPage.smallSelection))
        // Whether a week is compared with the one before can depend on the one before that.
        let nearWeeks = Set(
            knownWeeks.periods(with: changedWeeks).around(changedWeeks, by: 2) + releaseDays.map(\.monday.number))
        (days.members, weeks.members) = (nearDays, nearWeeks)
        for day in Set((nearDays + nearWeeks.flatMap { $0..<$0 + 7 }).map(Period.day)) { try search.add(day) }
    }

    private mutating func reachPeople(of touched: [Touch], _ search: inout Search) throws {
        let byID = Dictionary(touched.map { ($0.commit.id, $0) }) { $1 }
        let authors = Dictionary(grouping: touched, by: \.commit.authorID)
        let credits = try search.snapshot.coauthors(in: IDRangeFilter(Array(byID.keys))).filter {
            byID[$0.commitID] != nil
        }
        let ids = Set(authors.keys).union(credits.map(\.authorID))
        for id in ids {
            let (known, own) = (search.ledger[.init(.authored, of: id)], authors[id] ?? [])
            let all = known.periods(with: Set(own.map(\.year)))
            var shown = Set(all)
            if case let total = known.total, total.commitCount > AuthorPage.longHistory {
                let last = (own.compactMap(\.day) + [total.lastDate.map(search.snapshot.zone.day)].compactMap { $0 })
                    .max()
                let calendarStart = last.map { AuthorPage.calendarDays(to: $0).lowerBound.year } ?? .max
                shown = Set(
                    all.around(Set(own.map(\.year)), by: 1) + all.filter { $0 >= calendarStart }
                        + known.latest(holding: AuthorPage.latestCount))
            }
            yearsOfPeople[id] = shown
            try search.add(years: shown, of: .author(id))
            let credited = search.ledger[.init(.credited, of: id)].latest(holding: AuthorPage.shownCoauthored)
            try search.add(years: credited, of: .coauthor(id))
        }
        people.members = Set(ids.map(Int.init))
    }

    private mutating func reachRepositories(of touched: [Touch], _ search: inout Search) throws {
        let ids = Set(touched.map(\.commit.repositoryID))
        for id in ids {
            let latest = search.ledger[.init(.days, in: id)].latest(holding: RepositoryPage.latestCount)
            try search.add(years: Set(latest.map { Period.year(of: Period.day($0)) }), of: .repository(id))
        }
        repositories.members = Set(ids.map(Int.init))
    }
}

/// A selected commit that is new, or looks different.
private struct Touch {
    let commit: CommitSummary
    let day: Day?

    var year: Int { Period.year(of: day) }
}

/// Collects the ids of commits.
private struct Search {
    let snapshot: Snapshot
    let ledger: Ledger
    var found: Set<Int> = []
    /// All their commits are found from the start.
    private var wholeYears: Set<Int> = []

    init(in snapshot: Snapshot, ledger: Ledger, startingWith years: Set<Int>) throws {
        (self.snapshot, self.ledger) = (snapshot, ledger)
        try add(years: years, of: .anyone)
        wholeYears = years
    }

    mutating func add(years: some Sequence<Int>, of holder: Holder) throws {
        for year in years where !wholeYears.contains(year) {
            try add(days: year == Period.undated ? nil : Day.days(of: year), of: holder)
        }
    }

    mutating func add(_ day: Day?) throws {
        if !wholeYears.contains(Period.year(of: day)) { try add(days: day.map { $0...$0 }, of: .anyone) }
    }

    /// With a day to spare at each end, which holds in any time zone.
    private mutating func add(days: ClosedRange<Day>?, of holder: Holder) throws {
        let dates = days.map { ($0.lowerBound.number - 1) * 86400..<($0.upperBound.number + 2) * 86400 }
        found.formUnion(try snapshot.commits(of: holder, dated: dates))
    }
}

extension Ledger.Series {
    /// Highest first.
    fileprivate func periods(with others: Set<Int>) -> [Int] {
        let own = map(\.period)
        return (others.subtracting(own) + own).sorted(by: >)
    }

    /// The fewest of the latest periods that hold so many commits.
    fileprivate func latest(holding count: Int) -> [Int] {
        var missing = count
        return prefix { cell in
            defer { missing -= cell.sums.commitCount }
            return missing > 0
        }.map(\.period)
    }
}

extension Array where Element: Hashable {
    /// The elements that are at most `distance` places from one of `centres`.
    fileprivate func around(_ centres: Set<Element>, by distance: Int) -> [Element] {
        indices.filter { centres.contains(self[$0]) }.flatMap {
            self[Swift.max(0, $0 - distance)...Swift.min(count - 1, $0 + distance)]
        }
    }
}
