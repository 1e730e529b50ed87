import SQLite

/// Some commits, and perhaps others between them, where reading those too is quicker than picking.
package struct IDRangeFilter: Sendable {
    /// Follows a commit's id in SQL.
    let condition: SQL

    package init(_ ids: [Int]) {
        let range = (ids.min() ?? 0)...(ids.max() ?? 0)
        condition =
            ids.count * 4 < range.count
            ? "IN \(.list(of: ids))" : "BETWEEN \(range.lowerBound) AND \(range.upperBound)"
    }
}
