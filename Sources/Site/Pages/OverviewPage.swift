import Commits
import Rendering
import Text

struct OverviewPage: PageContext {
    static let templateName = "overview"
    /// A selection this small is listed whole. No page needs more of the latest commits, unless they are recent.
    static let smallSelection = 60
    static let recentDays = 30

    private struct Note: TemplateContext {
        let text: String

        static let variables: Variables<Self> = ["text": .text { $0.text }]
    }

    private let composer: Composer
    private let totals: Totals
    private let recent: Totals?
    private let latest: Listing
    private let latestTotals: Totals
    private let isWhole: Bool

    init(_ composer: Composer) throws {
        let outline = composer.outline
        self.composer = composer
        totals = composer.planner.totals()
        func within(days: Int) -> [Int] {
            guard let newest = outline.days.first ?? nil else { return [] }
            return Array(
                outline.commits.indices.prefix { outline.days[$0].map { $0.distance(to: newest) < days } == true })
        }
        let month = within(days: Self.recentDays)
        recent = month.count == totals.commitCount || month.isEmpty ? nil : Totals(of: month, in: outline)

        isWhole = totals.commitCount <= Self.smallSelection
        let chosen = isWhole ? outline.all : Array(0..<max(within(days: 7).count, 15))
        let ordered = outline.arrangement.order(chosen)
        let sections = outline.arrangement.sections(of: ordered).map(\.commits)
        // The busiest sections, with the first few commits of each; the week's page has the rest.
        let kept = sections.sorted { $0.count > $1.count }.prefix(isWhole ? .max : 16)
        let share = isWhole ? .max : max(4, 40 / max(1, kept.count))
        let shown = kept.flatMap { section in
            section.sorted { !outline.commits[$0].isMerge && outline.commits[$1].isMerge }.prefix(share)
        }
        latest = try composer.listing(outline.arrangement.order(shown), of: ordered, in: outline.arrangement)
        latestTotals = Totals(of: chosen, in: outline)
    }

    private var outline: Outline { composer.outline }

    private var notes: [Note] {
        outline.repositories.map(\.record).filter(\.isPartial).map { repository in
            let start = outline.moment(repository.firstDate).map {
                " It begins on \($0.zone.day(of: $0.time).inWords)."
            }
            return Note(text: "Only part of the history of \(repository.name) is here.\(start ?? "")")
        }
    }

    static let variables: Variables<Self> = [
        "introHTML": .markup { DocumentHTML.render($0.composer.planner.shown($0.composer.planner.options.intro)) },
        "selection": .text { $0.composer.planner.options.selection.joined(separator: "; ") },
        "notes": .list { $0.notes },
        "isEmpty": .flag { $0.totals.commitCount == 0 },
        "totals": .object { $0.totals },
        "recent": .object { $0.recent },
        "releaseCount": .number { $0.outline.releases.isEmpty ? nil : $0.outline.releases.count },
        "chart": .object { Timeline(of: $0.composer.planner.ledger.days()).map(Chart.commits) },
        "listing": .object { $0.latest },
        "listsEverything": .flag { $0.isWhole },
        "listed": .object { $0.latestTotals },
        "latestWeek": .object { ($0.outline.days.first ?? nil).map(WeekPage.link) },
        "contributors": .list { $0.composer.planner.topContributors() },
        "releases": .list { $0.composer.planner.rows(for: $0.outline.releases.prefix(6)) },
        "repository": .object { $0.outline.repositories.count == 1 ? $0.outline.repositories[0] : nil },
        "reports": .list { $0.composer.planner.reportLinks },
        "hasReports": .flag { !$0.composer.planner.reportLinks.isEmpty },
    ]
}

extension Planner {
    func overviewPages() -> [Page] {
        [page(Frame("index.html", title: "Overview"), inputs: everything) { try OverviewPage($0) }]
    }
}
