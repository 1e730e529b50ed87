/// A point in the store's history, as users type it.
package enum Token: Equatable, Sendable, CustomStringConvertible {
    /// `sync-12`: a sync that changed something.
    case transaction(Int)
    /// `report-3`: a completed `--since last` report.
    case report(Int)

    package init?(_ text: String) {
        let parts = text.lowercased().split(separator: "-", maxSplits: 1)
        guard parts.count == 2, let number = Int(parts[1]), number >= 0 else { return nil }
        switch parts[0] {
        case "sync": self = .transaction(number)
        case "report": self = .report(number)
        default: return nil
        }
    }

    package var description: String {
        switch self {
        case .transaction(let number): "sync-\(number)"
        case .report(let number): "report-\(number)"
        }
    }

    /// What `--since` selects with it.
    package var inWords: String { if case .report = self { "new in \(self)" } else { "new since \(self)" } }
}
