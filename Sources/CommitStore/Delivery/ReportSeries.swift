import Fetching
import SQLite

/// A `--since last` report that is being written.
package struct PendingReport: Sendable {
    fileprivate let key: String
    fileprivate let columns: String
    package let number: Int
    /// True when no report of its series has been completed, so that this one holds everything.
    package let isFirst: Bool
    /// Whether the series' last report had other columns, which suggests that two jobs share it.
    package let changesColumns: Bool
    /// Selects the commits that no completed report of its series has held.
    package let predicate: FetchPredicate
}

extension Store {
    /// Begins the next report of the series that `key` names. Hold the store exclusively until it is completed.
    package func beginReport(key: String, columns: String = "") throws -> PendingReport {
        try connection.use { connection in
            let cursor = try connection.rows("SELECT id, columns FROM cursor WHERE key = \(key)") {
                (id: $0.int(), columns: $0.optionalText())
            }.first
            return PendingReport(
                key: key, columns: columns, number: try History(connection).next(in: "report"), isFirst: cursor == nil,
                changesColumns: cursor?.columns ?? columns != columns,
                predicate: .sql("NOT EXISTS (SELECT 1 FROM delivery WHERE cursor_id = \(cursor?.id) AND sha = c.sha)"))
        }
    }

    /// Records that the report was written whole. A cursor is the set of commits delivered, not a point in time, so
    /// one that was on another branch, hidden or rewritten away at the time still gets its turn, and only one.
    package func complete(_ report: PendingReport, holding ids: [CommitID]) throws {
        enum Cursor {}
        try write { connection in
            let token = try History(connection).nextToken() - 1
            let known = try connection.int("SELECT id FROM cursor WHERE key = \(report.key)").map(RowID<Cursor>.init)
            let cursor = try connection.save(
                ["key": report.key, "token": token, "time": History.now, "columns": report.columns], in: "cursor",
                as: known)
            try connection.insert(
                into: "report",
                [
                    "number": report.number, "cursor_id": cursor, "token": token, "time": History.now,
                    "commit_count": ids.count,
                ])
            try connection.run(
                """
                INSERT OR IGNORE INTO delivery (cursor_id, sha, report)
                SELECT \(cursor), sha, \(report.number) FROM commits WHERE id IN \(.list(of: ids))
                """)
            try connection.run("DELETE FROM report WHERE number <= \(report.number - History.keptTransactions)")
        }
    }
}
