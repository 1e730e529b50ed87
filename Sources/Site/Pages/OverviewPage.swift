import Commits
import Rendering

struct OverviewPage: PageKind {
    static let templateName = "overview"
    static let navigationName: String? = "Overview"
    static let path = "index.html"
    /// A selection this small is listed whole.
    private static let smallSelection = 60
    private static let recentDays = 30

    /// The latest commits are a week's, or as many whole days' as give at least so many.
    private enum Latest {
        static let days = 7
        static let fewestCommits = 15
        static let sections = 16
        static let lines = 40
        static let fewestLinesInSection = 4
    }

    private struct Note: TemplateContext {
        let text: String

        static let variables: Variables<Self> = ["text": .text { $0.text }]
    }

    private let model: SiteModel
    private let intro: String
    private let totals: Totals
    private let recent: Totals?
    private let latest: CommitList
    private let listing: Listing

    static func pages(in model: SiteModel) -> [Page] {
        [Page(at: PageLocation(path, title: "Overview"), Self.init, showing: model)]
    }

    init(_ views: ViewFactory, model: SiteModel) throws {
        self.model = model
        intro = views.mask.applied(to: model.options.intro)
        totals = model.all.totals
        let month = model.tipDay.map { model.all.within($0.advanced(by: 1 - Self.recentDays)...$0) }
        recent = month.flatMap { $0.count == model.all.count || $0.isEmpty ? nil : $0.totals }
        let isWhole = model.all.count <= Self.smallSelection
        latest = isWhole ? model.all : Self.latestDays(of: model.untilTip)
        let arranged = latest.arranged
        listing = try views.listing(isWhole ? Array(arranged.lines) : Self.highlights(of: arranged), of: arranged)
    }

    private static func latestDays(of commits: CommitList) -> CommitList {
        let fewest = commits.prefix(Latest.fewestCommits)
        guard let newest = commits.newestDay, let oldest = fewest.indices.last.flatMap({ commits.table.days[$0] })
        else { return fewest }
        return commits.within(min(oldest, newest.advanced(by: 1 - Latest.days))...newest)
    }

    /// The busiest sections, with the first few lines of each; the week's page has the rest.
    private static func highlights(of list: ArrangedList) -> [Int] {
        func isMerge(_ line: Int) -> Bool { list.commits.table.commits[list.commit(on: line)].isMerge }
        let sections = list.sections.sorted { $0.lines.count > $1.lines.count }.prefix(Latest.sections)
        let share = max(Latest.fewestLinesInSection, Latest.lines / max(1, sections.count))
        return sections.flatMap { $0.lines.sorted { !isMerge($0) && isMerge($1) }.prefix(share) }.sorted()
    }

    private var active: CommitList? { model.all.activePart(upTo: model.tipDay) }

    private var directory: Directory { model.directory }

    private var notes: [Note] {
        directory.repositories.map(\.record).filter(\.isPartial).map { repository in
            let start = directory.moment(repository.firstDate).map { " It begins on \($0.day.inWords)." }
            return Note(text: "Only part of the history of \(repository.name) is here.\(start ?? "")")
        }
    }

    static let variables: Variables<Self> = [
        "introHTML": .markup { DocumentHTML.render($0.intro) },
        "selection": .text { $0.model.options.selection.joined(separator: "; ") },
        "notes": .list { $0.notes },
        "isEmpty": .flag { $0.model.all.isEmpty },
        "totals": .object { $0.totals },
        "recent": .object { $0.recent },
        "releaseCount": .number { $0.directory.releases.count.unlessZero },
        "chart": .object { Timeline(of: $0.model.all).map(Chart.commits) },
        "listing": .object { $0.listing },
        "listsEverything": .flag { $0.model.all.count <= smallSelection },
        "listed": .object { $0.latest.totals },
        "latestWeek": .object { $0.latest.newestDay.map(WeekPage.link) },
        "activeContributors": .list { $0.active.map(Contribution.top) ?? [] },
        "hasActiveContributors": .flag { $0.active != nil },
        "contributors": .list { Contribution.top(among: $0.model.all) },
        "releases": .list { $0.model.rows(for: $0.directory.releases.prefix(ReleaseRow.latestCount)) },
        "repository": .object { $0.directory.repositories.count == 1 ? $0.directory.repositories[0] : nil },
        "reports": .list { ReportPage.links(in: $0.model) },
        "hasReports": .flag { !$0.model.reports.isEmpty },
    ]
}
