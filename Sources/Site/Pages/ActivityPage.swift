import Commits
import Rendering

struct ActivityPage: PageKind {
    static let templateName = "activity"
    static let navigationName: String? = "Activity"
    /// Forty busy years would pass 2 MB; the weeks' index has them all.
    private static let shownYears = 30

    private let commits: CommitList
    private let timeline: Timeline?

    static func pages(in model: SiteModel) -> [Page] {
        guard model.all.newestDay != nil else { return [] }
        return [Page(at: PageLocation("activity.html", title: "Activity"), Self.init, showing: model.all)]
    }

    init(_ views: ViewFactory, commits: CommitList) {
        self.commits = commits
        timeline = Timeline(of: commits)
    }

    private var calendars: [Heatmap] {
        let counts = commits.countsByDay
        let busy = Heatmap.busyCount(among: counts)
        return Set(counts.map(\.day.year)).sorted(by: >).prefix(Self.shownYears).map {
            Heatmap(named: String($0), days: Day.days(of: $0), counts: counts, busy: busy)
        }
    }

    static let variables: Variables<Self> = [
        "totals": .object { $0.commits.totals },
        "chart": .object { $0.timeline.map(Chart.commits) },
        // A running total with a gap in it would be wrong from there on.
        "netLines": .object { $0.commits.totals.uncounted == 0 ? $0.timeline.map(Chart.netLines) : nil },
        "hours": .object { Heatmap(hoursOf: $0.commits) },
        "calendars": .list { $0.calendars },
    ]
}
