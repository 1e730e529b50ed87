import CommitStore
import Fetching

/// What `--since` selects from the store's own history: what came after a token, or the next report of a series.
struct Increment {
    let predicate: FetchPredicate
    let token: Token
    /// Set for the next report of a series.
    private(set) var pending: PendingReport?

    /// Nil for any other `--since`. `series` is all that a series is known by, besides its name.
    init?(since: Period.Bound?, series: [String], columns: [String], in store: Store) throws {
        switch since {
        case .token(let token):
            predicate = try store.predicate(for: token)
            self.token = token
        case .last(let name):
            // Stores keep this key, so a change to its form would start every series again.
            let key = (series + (name.map { ["named \($0)"] } ?? [])).joined(separator: "\n")
            let pending = try store.beginReport(key: key, columns: columns.joined(separator: ",").lowercased())
            predicate = pending.predicate
            token = .report(pending.number)
            self.pending = pending
        case .time, .revision, nil:
            return nil
        }
    }

    static func notes(after report: PendingReport) -> [String] {
        report.isFirst ? ["This is the first --since last report with these settings, so it holds everything."] : []
    }

    var warnings: [String] {
        guard pending?.changesColumns == true else { return [] }
        return [
            "this report continues a series whose last report had other columns. If two jobs share it, each misses "
                + "the other's commits: give each a name, as in --since last:weekly"
        ]
    }
}
