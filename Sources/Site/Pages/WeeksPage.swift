import Commits
import Rendering

struct WeeksPage: PageKind {
    static let templateName = "weeks"
    static let navigationName: String? = "Weeks"

    private struct Year: TemplateContext {
        let name: Int
        let weeks: [WeekRow]
        let isNewest: Bool

        static let variables: Variables<Self> = [
            "name": .text { String($0.name) },
            "weeks": .list { $0.weeks },
            "isNewest": .flag { $0.isNewest },
            "commitCount": .number { $0.weeks.reduce(0) { $0 + $1.commits.count } },
        ]
    }

    private struct WeekRow: TemplateContext {
        let monday: Day
        let commits: CommitList
        let busiest: Int

        static let variables: Variables<Self> = [
            "number": .text { String($0.monday.isoWeek.number) },
            "span": .text { WeekPage.span(from: $0.monday) },
            "path": .text { Address.week(of: $0.monday) },
            "totals": .object { $0.commits.totals },
            "bar": .text { percent($0.commits.count, of: $0.busiest) },
        ]
    }

    private let weeks: [(monday: Day, commits: CommitList)]

    static func pages(in model: SiteModel) -> [Page] {
        guard model.all.newestDay != nil else { return [] }
        return [Page(at: PageLocation(Address.index(of: "weeks"), title: "Weeks"), Self.init, showing: model.all)]
    }

    init(_ views: ViewFactory, commits: CommitList) { weeks = commits.weeks }

    private var years: [Year] {
        let years = Dictionary(grouping: weeks, by: \.monday.isoWeek.year).sorted { $0.key > $1.key }
        return years.map { year, weeks in
            let busiest = weeks.map(\.commits.count).max() ?? 0
            let rows = weeks.map { WeekRow(monday: $0, commits: $1, busiest: busiest) }
            return Year(name: year, weeks: rows, isNewest: year == years[0].key)
        }
    }

    static let variables: Variables<Self> = ["weekCount": .number { $0.weeks.count }, "years": .list { $0.years }]
}
