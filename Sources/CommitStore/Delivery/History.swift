import Commits
import Diagnostics
import Fetching
import Foundation
import SQLite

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

    static var now: Int { Int(Date().timeIntervalSince1970) }

    private let connection: Connection

    init(_ connection: Connection) { self.connection = connection }

    func nextToken() throws -> Int { try next(in: "history") }

    func next(in table: String) throws -> Int {
        (try connection.int("SELECT seq FROM sqlite_sequence WHERE name = \(table)") ?? 0) + 1
    }

    /// Returns the transaction's token.
    @discardableResult func record(_ outcomes: [SyncOutcome], at time: Int = now) throws -> Int {
        let token = try connection.insert(into: "history", ["time": time])
        let insertRemoval = try connection.prepare("INSERT OR IGNORE INTO removal (token, sha) VALUES (?, ?)")
        for outcome in outcomes {
            try connection.insert(
                into: "history_change",
                [
                    "token": token, "repository": outcome.repository.fullName, "added": outcome.added,
                    "removed": outcome.removed.count,
                ])
            for hash in outcome.removed { try insertRemoval.run(token, hash) }
        }
        try prune(before: token - Self.keptTransactions + 1)
        return token
    }

    private func prune(before wanted: Int) throws {
        guard wanted > 1 else { return }
        let inUse = try connection.int("SELECT min(token) FROM cursor WHERE time > \(Self.now - Self.secondsInUse)")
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

extension Store {
    /// Oldest first.
    package func history() throws -> [HistoryRow] {
        try connection.use { connection in
            try connection.rows(
                """
                SELECT token, NULL, time, repository, added, removed FROM history JOIN history_change USING (token)
                UNION ALL SELECT r.token, number, r.time, key, commit_count, 0
                FROM report r JOIN cursor k ON k.id = cursor_id ORDER BY 1, 2, 4
                """
            ) { row in
                let token = row.int()
                let report = row.optionalInt()
                return HistoryRow(
                    token: report.map(Token.report) ?? .transaction(token), time: row.int(),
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

    /// Selects what a sync found within that time, unless that was its repository's first.
    package static func predicate(foundWithin times: Range<Int>) -> FetchPredicate {
        .sql(
            """
            c.token IN (SELECT token FROM history WHERE time >= \(times.lowerBound) AND time < \(times.upperBound))
            AND (c.repository_id, c.token) NOT IN (
                SELECT repository_id, min(token) FROM commits GROUP BY repository_id)
            """)
    }
}
