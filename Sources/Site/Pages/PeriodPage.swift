import Commits
import Rendering
import Text

/// A month, a quarter or a year, against the one before.
struct PeriodPage: PageKind {
    static let templateName = "period"
    static let folder: String? = "periods"
    private static let shownPeople = 50
    private static let shownFolders = 15

    private struct ComparisonTable: TemplateContext {
        let heading: String
        let rows: [Comparison]
        var moreCount = 0

        static let variables: Variables<Self> = [
            "heading": .text { $0.heading },
            "rows": .list { $0.rows },
            "hasMerges": .flag { $0.rows.contains { $0.mergeCount > 0 } },
            "moreRows": .number { $0.moreCount.unlessZero },
        ]
    }

    private let period: CalendarPeriod
    private let commits: CommitList
    /// Nil where the period before is not wholly known.
    private let before: CommitList?
    /// Set while the period is not over.
    private let lastDay: Day?
    private let releases: [Release]
    private let related: [Link]
    private var tables: [ComparisonTable] = []

    static func link(to period: CalendarPeriod) -> Link {
        Link(name: period.inWords, path: "periods/\(period.key).html")
    }

    static func pages(in model: SiteModel) -> [Page] {
        let units = [CalendarPeriod.Unit.year, .quarter, .month].map { periods(of: $0, in: model) }
        let everyPeriod = units.flatMap { $0.map(\.period).reversed() }
        let releasesByDay = Dictionary(grouping: model.directory.releases.filter(\.record.isFinal)) {
            model.directory.moment($0.record.date)?.day
        }
        return units.flatMap { periods in
            let links = periods.map { link(to: $0.period) }
            return periods.indices.map { number in
                let (period, commits) = periods[number]
                let older = model.whollyKnown(periods).dropFirst(number + 1).first
                let before = older.map { $0.period == period.previous ? $0.commits : commits.prefix(0) }
                let related = everyPeriod.filter { $0.unit != period.unit && $0.days.overlaps(period.days) }
                var location = PageLocation(number, in: links)
                location.section = CommunityPage.path
                return Page(
                    at: location, Self.init, showing: period, commits, before,
                    model.tipDay.flatMap { $0 < period.days.upperBound && period.days.contains($0) ? $0 : nil },
                    period.days.flatMap { releasesByDay[$0]?.reversed() ?? [] }, related.map(link),
                    model.directory.teams, model.links(for: commits))
            }
        }
    }

    /// Those that have commits, newest first.
    static func periods(of unit: CalendarPeriod.Unit, in model: SiteModel) -> [(
        period: CalendarPeriod, commits: CommitList
    )] {
        var periods: [(period: CalendarPeriod, indices: [CommitIndex])] = []
        for (day, commits) in model.datedDays {
            if periods.last?.period.days.contains(day) != true {
                periods.append((CalendarPeriod(unit, containing: day), []))
            }
            periods[periods.count - 1].indices += commits.indices
        }
        return periods.map { ($0, CommitList($1, in: model.table)) }
    }

    init(
        _ views: ViewFactory, period: CalendarPeriod, commits: CommitList, before: CommitList?, lastDay: Day?,
        releases: [Release], related: [Link], teams: [Team], links: PlaceLinks
    ) throws {
        self.period = period
        self.commits = commits
        self.before = before
        self.lastDay = lastDay
        self.releases = releases
        self.related = related
        tables = [table(of: teams), peopleTable, try foldersTable(links)].filter { !$0.rows.isEmpty }
    }

    private func table(of teams: [Team]) -> ComparisonTable {
        let now = commits.byTeam
        let then = before?.byTeam
        func row(_ team: Team?) -> Comparison {
            let id = team?.record.id
            return Comparison(
                name: team?.record.name ?? "No team", path: team?.path, count: now[id]?.count ?? 0,
                mergeCount: now[id]?.totals.mergeCount ?? 0, countBefore: then.map { $0[id]?.count ?? 0 })
        }
        let others = teams.isEmpty || now[nil] == nil && then?[nil] == nil ? [] : [row(nil)]
        return ComparisonTable(heading: "Teams", rows: Comparison.ordered(teams.map(row)) + others)
    }

    private var peopleTable: ComparisonTable {
        let now = Dictionary(uniqueKeysWithValues: commits.byPerson.map { ($0.person.id, $0.commits) })
        let then = before.map { Dictionary(uniqueKeysWithValues: $0.byPerson.map { ($0.person.id, $0.commits.count) }) }
        let people = Set(now.keys).union((then ?? [:]).keys).compactMap { commits.table.directory.peopleByID[$0] }
        let rows = Comparison.ordered(
            people.map { person in
                Comparison(
                    name: person.name, path: person.path, count: now[person.id]?.count ?? 0,
                    mergeCount: now[person.id]?.totals.mergeCount ?? 0, countBefore: then.map { $0[person.id] ?? 0 })
            })
        return ComparisonTable(
            heading: "People", rows: Array(rows.prefix(Self.shownPeople)),
            moreCount: max(0, rows.count - Self.shownPeople))
    }

    private func foldersTable(_ links: PlaceLinks) throws -> ComparisonTable {
        let directory = commits.table.directory
        let then = try before?.counts(.folders)
        let rows = try commits.busiest(.folders, limit: Self.shownFolders).map { folder in
            let owner = directory.repositories.count > 1 ? directory.repositoriesByID[folder.name.repository] : nil
            let name = folder.name.path.text.isEmpty ? "(top-level files)" : folder.name.path.text
            return Comparison(
                name: (owner.map { $0.record.name + ": " } ?? "") + name, path: links.address(of: folder.name),
                count: folder.indices.count, countBefore: then?[folder.position])
        }
        return ComparisonTable(heading: "Busiest folders", rows: rows)
    }

    static let variables: Variables<Self> = [
        "totals": .object { $0.commits.totals },
        "totalsBefore": .object { $0.before?.totals },
        "nameBefore": .text { $0.before == nil ? nil : $0.period.previous.inWords },
        "lastDay": .text { $0.lastDay?.inWords },
        "related": .list { $0.related },
        "releases": .list { $0.releases },
        "hasReleases": .flag { !$0.releases.isEmpty },
        "newcomers": .object { Newcomers(among: $0.commits) },
        "newcomerCountBefore": .number { $0.before?.newcomers.count },
        "tables": .list { $0.tables },
    ]
}

extension CalendarPeriod: Shown {
    func add(to fingerprint: inout Digest) { fingerprint.add(key) }
}
