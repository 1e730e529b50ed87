import SQLite

/// Some commits, and perhaps others between them, where reading those too is quicker than picking.
struct IDRangeFilter {
    /// Picking a row costs about as much as passing over this many.
    private static let costOfPicking = 4

    /// Follows a commit's id in SQL.
    let condition: SQL

    init(_ ids: [CommitID]) {
        let range = (ids.min()?.number ?? 0)...(ids.max()?.number ?? 0)
        let isSparse = ids.count * Self.costOfPicking < range.count
        condition = isSparse ? "IN \(.list(of: ids))" : "BETWEEN \(range.lowerBound) AND \(range.upperBound)"
    }
}
