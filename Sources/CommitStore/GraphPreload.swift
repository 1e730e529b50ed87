import Platform
import SQLite

/// Reads a repository's ancestry while its source is still at work, so that publishing need not.
/// Use it only while holding the connection.
final class GraphPreload: Sendable {
    private let repositoryID: Int
    private let loaded = Serialized<(rows: CommitGraph.Rows, stamp: [Int?])?>(nil)

    init(repositoryID: Int) { self.repositoryID = repositoryID }

    var hasRows: Bool { loaded.update { $0 != nil } }

    func catchUp(in connection: Connection) throws {
        var rows = try take(in: connection)
        try rows.addCommits(in: connection)
        let stamp = try Self.stamp(in: connection)
        loaded.update { $0 = (rows, stamp) }
    }

    /// Call it when a stored commit changes.
    func discard() { loaded.update { $0 = nil } }

    /// The rows read so far, or none if another sync may have changed them since.
    func take(in connection: Connection) throws -> CommitGraph.Rows {
        guard let (rows, stamp) = loaded.update({ $0.take() }), try stamp == Self.stamp(in: connection) else {
            return CommitGraph.Rows(repositoryID: repositoryID)
        }
        return rows
    }

    private static func stamp(in connection: Connection) throws -> [Int?] {
        [try connection.int("PRAGMA data_version"), try History(connection).nextToken()]
    }
}
