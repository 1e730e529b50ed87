import Commits
import Diagnostics
import Fetching
import SQLite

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

package struct HistoryRow: Equatable, Sendable {
    package let token: Token
    package let time: Int
    /// The repository, or the key of a report's series.
    package let subject: String
    /// For a report, the commits that it held.
    package let added: Int
    package let removed: Int
}

/// The log of transactions.
struct History {
    static let keptTransactions = 1000
    /// A cursor that has not reported for longer no longer holds the log back. It still works.
    private static let secondsInUse = 400 * 86400

    private let connection: Connection

    init(_ connection: Connection) { self.connection = connection }

    func nextToken() throws -> Int { try next(in: "history") }

    func next(in table: String) throws -> Int {
        (try connection.int("SELECT seq FROM sqlite_sequence WHERE name = \(table)") ?? 0) + 1
    }

    /// Returns the transaction's token.
    @discardableResult func record(_ outcomes: [SyncOutcome]) throws -> Int {
        try connection.run("INSERT INTO history VALUES (NULL, unixepoch())")
        let token = connection.lastInsertedID
        let insertRemoval = try connection.prepare("INSERT OR IGNORE INTO removal VALUES (?, ?)")
        for outcome in outcomes {
            try connection.run(
                """
                INSERT INTO history_change
                VALUES (\(token), \(outcome.repository.fullName), \(outcome.added), \(outcome.removed.count))
                """)
            for hash in outcome.removed { try insertRemoval.run(token, hash) }
        }
        try prune(before: token - Self.keptTransactions + 1)
        return token
    }

    /// Notes the entries that a transaction added or changed, and those whose messages may name an added one.
    func log(added: [Int], changed: [Int], as token: Int) throws {
        try connection.run(
            """
            INSERT OR IGNORE INTO touch SELECT \(token), value, 1 FROM \(.table(of: added))
            UNION ALL SELECT \(token), value, 0 FROM \(.table(of: changed))
            UNION ALL SELECT \(token), e.commit_id, 0 FROM \(.table(of: added)) batch
                CROSS JOIN commits c ON c.id = batch.value
                CROSS JOIN mention m ON m.word BETWEEN substr(c.sha, 1, \(Message.shortestMention)) AND c.sha
                CROSS JOIN entry e ON e.commit_id = m.commit_id AND e.repository_id = c.repository_id
            """)
    }

    private func prune(before wanted: Int) throws {
        guard wanted > 1 else { return }
        let inUse = try connection.int("SELECT min(token) FROM cursor WHERE time > unixepoch() - \(Self.secondsInUse)")
        let first = min(wanted, inUse ?? wanted)
        // A delivery is remembered for as long as the commit's removal is, in case it comes back.
        try connection.run(
            """
            DELETE FROM delivery WHERE (cursor_id, sha) IN (
                SELECT k.id, gone.sha FROM removal gone, cursor k WHERE gone.token < \(first)
                AND gone.sha NOT IN (SELECT sha FROM removal WHERE token >= \(first))
                AND NOT EXISTS (SELECT 1 FROM repository r JOIN commits c ON c.repository_id = r.id AND c.sha = gone.sha))
            """)
        try connection.run("DELETE FROM history WHERE token < \(first)")
    }
}

/// A `--since last` report that is being written.
package struct PendingReport: Sendable {
    fileprivate let key: String
    package let number: Int
    /// True when no report with these settings has been completed, so that this one holds everything.
    package let isFirst: Bool
    /// Selects the commits that no completed report with these settings has held.
    package let predicate: FetchPredicate
}

extension Store {
    /// Oldest first.
    package func history() throws -> [HistoryRow] {
        try connection.use { connection in
            try connection.rows(
                """
                SELECT token, 0, time, repository, added, removed FROM history JOIN history_change USING (token)
                UNION ALL SELECT r.token, number, r.time, key, commit_count, 0
                FROM report r JOIN cursor k ON k.id = cursor_id ORDER BY 1, 2, 4
                """
            ) { row in
                let (token, report) = (row.int(), row.int())
                return HistoryRow(
                    token: report == 0 ? .transaction(token) : .report(report), time: row.int(),
                    subject: row.text(), added: row.int(), removed: row.int())
            }
        }
    }

    /// Selects what entered the store after a transaction, or what a report held.
    package func predicate(for token: Token) throws -> FetchPredicate {
        try connection.use { connection in
            switch token {
            case .transaction(let number) where try number < History(connection).nextToken():
                return .sql("c.token > \(number)")
            case .report(let number):
                guard let cursor = try connection.int("SELECT cursor_id FROM report WHERE number = \(number)") else {
                    break
                }
                return .sql(
                    "EXISTS (SELECT 1 FROM delivery WHERE cursor_id = \(cursor) AND sha = c.sha AND report = \(number))"
                )
            case .transaction: break
            }
            throw Failure.usage("\(path) has no token \(token)", remedy: "'commitreport history' lists the tokens.")
        }
    }

    /// Begins the next report of the series that `key` names. Hold the store exclusively until it is completed.
    package func beginReport(key: String) throws -> PendingReport {
        try connection.use { connection in
            let cursor = try connection.int("SELECT id FROM cursor WHERE key = \(key)")
            return PendingReport(
                key: key, number: try History(connection).next(in: "report"), isFirst: cursor == nil,
                predicate: .sql("NOT EXISTS (SELECT 1 FROM delivery WHERE cursor_id = \(cursor) AND sha = c.sha)"))
        }
    }

    /// Records that the report was written whole. A cursor is the set of commits delivered, not a point in time, so
    /// one that was on another branch, hidden or rewritten away at the time still gets its turn, and only one.
    package func complete(_ report: PendingReport, holding ids: [Int]) throws {
        try write { connection in
            let token = try History(connection).nextToken() - 1
            let cursor = try connection.int(
                """
                INSERT INTO cursor VALUES (NULL, \(report.key), \(token), unixepoch())
                ON CONFLICT (key) DO UPDATE SET token = excluded.token, time = excluded.time RETURNING id
                """)
            try connection.run(
                "INSERT INTO report VALUES (\(report.number), \(cursor), \(token), unixepoch(), \(ids.count))")
            try connection.run(
                """
                INSERT OR IGNORE INTO delivery SELECT \(cursor), sha, \(report.number) FROM commits
                WHERE id IN \(.list(of: ids))
                """)
            try connection.run("DELETE FROM report WHERE number <= \(report.number - History.keptTransactions)")
        }
    }
}
