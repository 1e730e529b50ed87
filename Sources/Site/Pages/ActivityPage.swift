import Commits
import Rendering

struct ActivityPage: PageContext {
    static let templateName = "activity"
    /// Forty busy years would pass 2 MB; the weeks' index has them all.
    private static let shownYears = 30

    let outline: Outline
    let timeline: Timeline?

    private var calendars: [Heatmap] {
        let counts = outline.countsByDay(of: outline.all)
        let busy = Heatmap.busyCount(among: counts)
        return Set(counts.map(\.day.year)).sorted(by: >).prefix(Self.shownYears).map {
            Heatmap(named: String($0), days: Day.days(of: $0), counts: counts, busy: busy)
        }
    }

    static let variables: Variables<Self> = [
        "totals": .object { Totals(of: $0.outline.all, in: $0.outline) },
        "chart": .object { $0.timeline.map(Chart.commits) },
        "netLines": .object { page in
            Totals(of: page.outline.all, in: page.outline).hasLineCounts
                ? page.timeline.map { Chart.netLines(over: $0, in: page.outline) } : nil
        },
        "hours": .object { Heatmap(hoursOf: $0.outline) },
        "calendars": .list { $0.calendars },
    ]
}

extension Planner {
    func activityPages() -> [Page] {
        guard outline.days.first ?? nil != nil else { return [] }
        return [
            page(Frame("activity.html", title: "Activity"), inputs: everything) {
                ActivityPage(outline: $0.outline, timeline: Timeline(of: $0.outline.all, in: $0.outline))
            }
        ]
    }
}
