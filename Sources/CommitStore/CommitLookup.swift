import Fetching
import SQLite

/// Whose commits to look up.
package enum Holder: Sendable {
    case anyone
    case author(Int32)
    case coauthor(Int32)
    case repository(Int32)
}

/// Finding some of the listed commits, without a pass over all of them.
extension Snapshot {
    /// Nil stands for the commits without a date.
    package func commits(of holder: Holder, dated dates: Range<Int>?) throws -> [Int] {
        let held: SQL =
            switch holder {
            case .anyone: "entry WHERE 1"
            case .author(let id): "entry WHERE author_id = \(Int(id))"
            case .coauthor(let id): "coauthor WHERE author_id = \(Int(id))"
            case .repository(let id): "entry WHERE repository_id = \(Int(id))"
            }
        let dated: SQL = dates.map { "date >= \($0.lowerBound) AND date < \($0.upperBound)" } ?? "date IS NULL"
        return try rows("SELECT commit_id FROM \(held) AND \(dated)") { $0.int() }
    }

    /// Zero stands for the unreleased commits.
    package func commits(inRelease id: Int32) throws -> [Int] {
        try rows("SELECT commit_id FROM entry WHERE release_id IS nullif(\(Int(id)), 0)") { $0.int() }
    }

    /// What a steady plan would fetch of these commits. For one that repositories share, that may be another's copy.
    package func fetch(_ plan: FetchPlan, among ids: [Int]) throws -> FetchResults {
        let copies = try rows(
            """
            SELECT t.id FROM \(.table(of: ids)) batch CROSS JOIN entry e ON e.commit_id = batch.value AND e.is_shared
            CROSS JOIN commits c ON c.id = e.commit_id CROSS JOIN member r
            CROSS JOIN commits t ON t.repository_id = r.repository_id AND t.sha = c.sha
            """
        ) { $0.int() }
        return try fetch(plan.narrowed(to: Self.condition(forIDs: ids + copies)))
    }
}
