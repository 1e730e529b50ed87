import Commits
import Rendering

struct ActivityPage: PageContext {
    static let templateName = "activity"
    /// Forty busy years would pass 2 MB; the weeks' index has them all.
    private static let shownYears = 30

    let planner: Planner
    let totals: Totals
    let timeline: Timeline?

    private var calendars: [Heatmap] {
        let counts: DayCounts = planner.ledger.days().map { ($0, $1.commitCount) }
        let busy = Heatmap.busyCount(among: counts)
        return Set(counts.map(\.day.year)).sorted(by: >).prefix(Self.shownYears).map {
            Heatmap(named: String($0), days: Day.days(of: $0), counts: counts, busy: busy)
        }
    }

    static let variables: Variables<Self> = [
        "totals": .object { $0.totals },
        "chart": .object { $0.timeline.map(Chart.commits) },
        "netLines": .object { $0.totals.hasLineCounts ? $0.timeline.map(Chart.netLines) : nil },
        "hours": .object { Heatmap(hours: $0.planner.ledger.sums(of: .init(.hours))) },
        "calendars": .list { $0.calendars },
    ]
}

extension Planner {
    func activityPages() -> [Page] {
        guard total.lastDate != nil else { return [] }
        return [
            page(Frame("activity.html", title: "Activity"), inputs: everything) { [self] _ in
                ActivityPage(planner: self, totals: totals(), timeline: Timeline(of: ledger.days()))
            }
        ]
    }
}
