import Rendering
import Text

/// Values over time, as bars or as a line. Positions are percentages, so that text keeps its size at any width.
struct Chart: TemplateContext {
    /// No bar is lower than one such step of the height, so even one commit among thousands stays visible.
    private static let finestSteps = 200

    fileprivate struct Tick: TemplateContext {
        let position: String
        let label: String

        static let variables: Variables<Self> = ["position": .text { $0.position }, "label": .text { $0.label }]
    }

    fileprivate struct Bar: TemplateContext {
        let name: String
        let path: String?
        let value: Int
        let x, width, y, height: String

        static let variables: Variables<Self> = [
            "name": .text { $0.name }, "path": .text { $0.path }, "value": .number { $0.value }, "x": .text { $0.x },
            "width": .text { $0.width }, "y": .text { $0.y }, "height": .text { $0.height },
        ]
    }

    private let title: String
    private let summary: String
    private let bars: [Bar]
    private let xTicks: [Tick]
    private let yTicks: [Tick]
    private var line: String?
    private var area: String?

    static func commits(over timeline: Timeline) -> Chart {
        Chart(
            title: "Commits per \(timeline.unit.inWords)", timeline, values: timeline.periods.map(\.commitCount),
            isLine: false)
    }

    static func netLines(over timeline: Timeline) -> Chart {
        var total = 0
        let values = timeline.periods.map { period in
            total += period.netLines
            return total
        }
        return Chart(title: "Net lines over time", timeline, values: values, isLine: true)
    }

    private init(title: String, _ timeline: Timeline, values: [Int], isLine: Bool) {
        let periods = timeline.periods
        let low = min(0, values.min() ?? 0)
        let high = max(3, values.max() ?? 0)
        let step = Self.roundStep(atLeast: (high - low + 3) / 4)
        let bottom = -((step - 1 - low) / step) * step
        let top = (high + step - 1) / step * step
        func y(_ value: Int) -> String { percent(top - value, of: top - bottom) }

        self.title = title
        let peak = values.indices.max { values[$0] < values[$1] } ?? 0
        summary =
            "\(title), \(periods[0].name) to \(periods[periods.count - 1].name). "
            + "Highest: \(values[peak].grouped), \(periods[peak].name). Latest: \(values[values.count - 1].grouped)."
        yTicks = stride(from: bottom, through: top, by: step).map { Tick(position: y($0), label: Self.short($0)) }
        xTicks = timeline.ticks.map { Tick(position: percent($0.period, of: periods.count), label: $0.label) }
        bars = periods.indices.filter { periods[$0].commitCount > 0 }.map { index in
            let drawn = max(values[index] * Self.finestSteps, top - bottom)
            return Bar(
                name: periods[index].name, path: periods[index].path, value: values[index],
                x: percent(index * 10 + 1, of: periods.count * 10), width: percent(8, of: periods.count * 10),
                y: percent(top * Self.finestSteps - drawn, of: (top - bottom) * Self.finestSteps),
                height: percent(drawn, of: (top - bottom) * Self.finestSteps))
        }
        guard isLine else { return }
        let points =
            "0,\(y(0)) "
            + values.enumerated().map { "\(percent($0 + 1, of: values.count)),\(y($1))" }.joined(separator: " ")
        line = points
        area = points + " 100,\(y(0))"
    }

    /// The least of 1, 2, 5, 10, 20… that is large enough.
    private static func roundStep(atLeast minimum: Int) -> Int {
        var power = 1
        while 5 * power < minimum { power *= 10 }
        return [power, 2 * power].first { $0 >= minimum } ?? 5 * power
    }

    private static func short(_ value: Int) -> String {
        if value < 0 { return "−" + short(-value) }
        guard let (unit, suffix) = [(1_000_000, "M"), (1000, "k")].first(where: { value >= $0.0 }) else {
            return String(value)
        }
        return "\(value / unit)\(value % unit == 0 ? "" : ".\(value % unit * 10 / unit)")\(suffix)"
    }

    static let variables: Variables<Self> = [
        "heading": .text { $0.title },
        "summary": .text { $0.summary },
        "bars": .list { $0.bars },
        "xTicks": .list { $0.xTicks },
        "yTicks": .list { $0.yTicks },
        "line": .text { $0.line },
        "area": .text { $0.area },
    ]
}
