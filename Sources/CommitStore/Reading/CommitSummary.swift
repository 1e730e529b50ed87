import Fetching
import SQLite

/// The numbers of a listed commit: small enough to hold for a whole history.
package struct CommitSummary: Sendable {
    package let id: CommitID
    /// Changes whenever anything that can be shown of the commit does.
    package let digest: Int
    package let date: Int?
    package let landedDate: Int?
    package let repository: RepositoryID
    package let author: PersonID
    /// Nil unless the committer is also an author, or is credited.
    package let committer: PersonID?
    package let release: ReleaseID?
    package let messageSize: Int32
    package var size: ChangeSize
    /// From Monday 00:00, on the author's own clock.
    package let hourOfWeek: UInt8?
    package let isMerge: Bool
    /// False too where history is partial.
    package let isFirst: Bool
    /// Whether it came with another project's history, where numbers mean other issues.
    package let isForeign: Bool
    package let team: TeamID?
}

/// One file of one commit.
package struct FileChangeSummary: Sendable {
    package let commit: CommitID
    package let path: PathID
    package let additions: Int32
    package let deletions: Int32
}

/// The one fast path. A site needs these few numbers of every commit and every file change, far too many to box in
/// records, so they go straight into structs. Their SQL still comes from the entity.
extension Snapshot {
    private static let hoursInWeek = 168

    /// In the entity's usual order, newest first.
    package func summaries(of results: FetchResults, from plan: FetchPlan) throws -> [CommitSummary] {
        let entity = plan.entity
        var ids = results.ids
        if !plan.isInUsualOrder {
            ids = try fetch(FetchPlan(FetchRequest(matching: Self.predicate(forIDs: ids)), of: entity)).ids
        }
        func sql(_ keyPath: String) -> SQL { entity.field(keyPath).attribute.sql }
        let columns: SQL = """
            e.commit_id, e.digest, \(sql("date")), \(sql("landedDate")), e.repository_id, e.author_id, e.committer_id,
            e.release_id, e.message_size, \(sql("fileCount")), \(sql("additions")), \(sql("deletions")), e.hour_of_week,
            \(sql("isMerge")), \(sql("isFirst")), e.is_foreign, e.team_id
            """
        let summaries = try rows(entity.select([columns], for: ids)) { row in
            CommitSummary(
                id: row.id(), digest: row.int(), date: row.optionalInt(), landedDate: row.optionalInt(),
                repository: row.id(), author: row.id(), committer: row.optionalID(), release: row.optionalID(),
                messageSize: Int32(clamping: row.int()), size: row.changeSize(),
                hourOfWeek: row.optionalInt().map { UInt8(Int($0.magnitude % UInt(Self.hoursInWeek))) },
                isMerge: row.flag(), isFirst: row.flag(), isForeign: row.flag(), team: row.optionalID())
        }
        guard summaries.count == ids.count else {
            throw Connection.damaged(connection.use(\.path), "a commit is missing")
        }
        return summaries
    }

    /// Streams the counted file changes of these commits, and perhaps of others, commit by commit.
    package func forEachFileChange(
        of ids: [CommitID], from perspective: Perspective, _ body: (FileChangeSummary) -> Void
    )
        throws
    {
        let limit = perspective.files.map {
            "CROSS JOIN entry e ON e.commit_id = f.commit_id AND \($0.admitsFile)" as SQL
        }
        try forEachRow(
            """
            SELECT f.commit_id, f.path_id, f.additions, f.deletions FROM file_change f \(limit ?? "")
            WHERE f.commit_id \(IDRangeFilter(ids).condition)
            """
        ) { row in
            body(
                FileChangeSummary(
                    commit: row.id(), path: row.id(), additions: Int32(clamping: row.int()),
                    deletions: Int32(clamping: row.int())))
        }
    }
}
