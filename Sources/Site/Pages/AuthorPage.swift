import Commits
import Rendering
import Text

/// A person's page, or the page for one year of their commits.
struct AuthorPage: PageKind {
    static let templateName = "author"
    static let folder: String? = "authors"
    /// With more commits than this, the person's page shows the latest and links to a page for each year.
    private static let longHistory = 300
    private static let latestCount = 50
    private static let shownCoauthored = 100
    private static let shownFolders = 6
    private static let fewestForChart = 10
    private static let daysInCalendar = 52 * 7

    struct Role: TemplateContext, Shown {
        let name: String
        let count: Int

        func add(to fingerprint: inout Digest) { "\(count) \(name)".add(to: &fingerprint) }

        static let variables: Variables<Self> = ["name": .text { $0.name }, "count": .number { $0.count }]
    }

    private let person: PersonView
    private let totals: Totals
    private let listing: Listing
    private var year: String?
    private var years: [Link] = []
    private var calendar: Heatmap?
    private var folders: [PlaceRow] = []
    private var coauthored: [CommitView] = []
    private var coauthoredCount = 0
    private var chart: Chart?
    private var roles: [Role] = []
    private var teams: [Team] = []

    static func pages(in model: SiteModel) -> [Page] {
        model.directory.people.flatMap { person in
            let commits = model.commits(by: person)
            let years = commits.count > longHistory ? commits.runs { model.table.days[$0]?.year } : []
            let links = years.map { year, _ in
                let name = year.map(String.init) ?? "Undated"
                return Link(name: name, path: Address.part(name.lowercased(), of: person.path))
            }
            let roles = model.directory.roleCounts[person.id]?.map(Role.init).sorted {
                ($1.count, $0.name) < ($0.count, $1.name)
            }
            let main = Page(
                at: PageLocation(person.path, title: person.name),
                Self.init(_:person:commits:coauthored:years:roles:links:),
                showing: person, commits, model.commits(coauthoredBy: person), links, roles ?? [],
                model.links(for: commits))
            return [main]
                + years.enumerated().flatMap { number, year in
                    var location = PageLocation(number, in: links)
                    location.title = "\(person.name), \(location.title)"
                    return location.parts(forLines: year.1.count).map {
                        Page(at: $0, Self.init(_:person:year:commits:lines:), showing: person, year.0, year.1, $1)
                    }
                }
        }
    }

    init(
        _ views: ViewFactory, person: Person, commits: CommitList, coauthored: CommitList, years: [Link], roles: [Role],
        links: PlaceLinks
    ) throws {
        self.roles = roles
        let teamIDs = Set(commits.indices.compactMap { commits.table.commits[$0].team })
        teams = commits.table.directory.teams.filter { teamIDs.contains($0.record.id) }
        chart = commits.count < Self.fewestForChart ? nil : Timeline(of: commits).map(Chart.commits)
        self.person = commits.table.directory.view(of: person)
        self.years = years
        totals = commits.totals
        let lines = 0..<(years.isEmpty ? commits.count : Self.latestCount)
        listing = try views.listingByMonth(lines, of: commits, showsAuthors: false)
        calendar = commits.newestDay.map { last in
            let days = last.monday.advanced(by: -Self.daysInCalendar)...last
            return Heatmap(named: "The year to \(last.inWords)", days: days, of: commits)
        }
        folders = try PlaceRow.busiest(.folders, among: commits, limit: Self.shownFolders, links: links)
        self.coauthored = try views.commits(coauthored.prefix(Self.shownCoauthored))
        coauthoredCount = coauthored.count
    }

    init(_ views: ViewFactory, person: Person, year: Int?, commits: CommitList, lines: Range<Int>) throws {
        self.person = commits.table.directory.view(of: person)
        self.year = year.map(String.init) ?? "Undated"
        totals = commits.totals
        listing = try views.listingByMonth(lines, of: commits, showsAuthors: false)
        calendar = year.map { Heatmap(named: String($0), days: Day.days(of: $0), of: commits) }
    }

    static let variables: Variables<Self> = [
        "person": .object { $0.person },
        "year": .text { $0.year },
        "totals": .object { $0.totals },
        "hasCommits": .flag { $0.totals.commitCount > 0 },
        "calendar": .object { $0.calendar },
        "chart": .object { $0.chart },
        "roles": .list { $0.roles },
        "hasRoles": .flag { !$0.roles.isEmpty },
        "teams": .list { $0.teams },
        "folders": .list { $0.folders },
        "hasFolders": .flag { !$0.folders.isEmpty },
        "years": .list { $0.years },
        "hasYears": .flag { !$0.years.isEmpty },
        "listing": .object { $0.listing },
        "coauthored": .list { $0.coauthored },
        "coauthoredCount": .number { $0.coauthoredCount.unlessZero },
        "moreCoauthored": .number { ($0.coauthoredCount - $0.coauthored.count).unlessZero },
    ]
}
