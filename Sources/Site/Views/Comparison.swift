import Rendering
import Text

/// Someone's or something's commits in a period, beside those in the period before.
struct Comparison: TemplateContext {
    let name: String
    var path: String?
    let count: Int
    var mergeCount = 0
    /// Nil where the period before is not wholly known.
    let countBefore: Int?

    /// Most commits first.
    static func ordered(_ rows: [Comparison]) -> [Comparison] {
        rows.sorted { ($1.count, $1.countBefore ?? 0, $0.name) < ($0.count, $0.countBefore ?? 0, $1.name) }
    }

    static let variables: Variables<Self> = [
        "name": .text { $0.name },
        "path": .text { $0.path },
        "count": .number { $0.count },
        "mergeCount": .number { $0.mergeCount.unlessZero },
        "countBefore": .number { $0.countBefore },
        "change": .text { row in row.countBefore.map { (row.count - $0).asChange } },
    ]
}
