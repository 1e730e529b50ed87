import CommitStore
import Commits
import Fetching
import Text

/// Everything that a site is about, from which each kind of page picks what its pages show.
///
/// It holds only numbers and names. `model.commits(by: ada)`, for example, is a list of positions in the table of selected
/// commits, enough to plan Ada's page and to know whether it has changed. Subjects, messages and files are fetched only
/// for a page that is rendered.
final class SiteModel: Shown {
    struct Report {
        let options: SiteOptions.Report
        let commits: ArrangedList
    }

    let options: SiteOptions
    /// Of what any page may show without naming it.
    let settings: Digest
    let table: CommitTable
    /// Every selected commit, newest first.
    let all: CommitList
    let reports: [Report]
    /// The commits of each day that has any, newest first. Those without a date come last.
    let days: [(day: Day?, commits: CommitList)]
    let code: Code
    private let linkIndex: PlaceLinkIndex
    private let byAuthor: [PersonID: CommitList]
    private let byCoauthor: [PersonID: CommitList]
    private let state: Digest

    var directory: Directory { table.directory }

    init(
        _ results: FetchResults, of query: Query, options: SiteOptions, settings: Digest, state: Digest,
        in snapshot: Snapshot
    ) throws {
        self.options = options
        self.settings = settings
        self.state = state
        let table = try CommitTable(results, of: query, in: snapshot)
        self.table = table
        all = CommitList(Array(table.commits.indices), in: table)
        reports = try options.reports.map { report in
            let own = try CommitTable(snapshot.fetch(report.query.plan), of: report.query, in: snapshot, within: table)
            return Report(options: report, commits: CommitList(Array(own.commits.indices), in: own).arranged)
        }
        days = all.runs { table.days[$0] }
        byAuthor = Dictionary(
            uniqueKeysWithValues: all.indices.groupsByID { table.commits[$0].author }.map {
                ($0, CommitList($1, in: table))
            })
        var coauthored: [PersonID: [CommitIndex]] = [:]
        for index in table.commits.indices {
            for person in table.coauthors(of: index) { coauthored[person.id, default: []].append(index) }
        }
        byCoauthor = coauthored.mapValues { CommitList($0, in: table) }
        code = try Code(of: table)
        linkIndex = try PlaceLinkIndex(of: table, in: code)
    }

    /// The days that have a date.
    var datedDays: [(day: Day, commits: CommitList)] { days.compactMap { day, commits in day.map { ($0, commits) } } }

    func commits(by person: Person) -> CommitList { byAuthor[person.id] ?? all.prefix(0) }

    func commits(coauthoredBy person: Person) -> CommitList { byCoauthor[person.id] ?? all.prefix(0) }

    func commits(in release: Release) -> CommitList { CommitList(release.indices, in: table) }

    var unreleased: CommitList { all.filter { table.commits[$0].release == nil } }

    func links(for commits: CommitList) -> PlaceLinks { linkIndex.links(for: commits) }

    func add(to fingerprint: inout Digest) { fingerprint.add(state.value) }
}
