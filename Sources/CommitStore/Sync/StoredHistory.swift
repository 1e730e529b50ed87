import Ancestry
import Commits
import SQLite

/// The numbers of a stored commit that derivation needs.
struct StoredCommit {
    let id: CommitID
    /// Of its hash, message, author date and files.
    let digest: Int
    let author: IdentityID
    let committer: IdentityID
    let messageSize: Int32
    /// From Monday 00:00, on the author's own clock.
    let hourOfWeek: UInt8?
    let size: ChangeSize
    let authorTime: Int?
    let pullRequest: Int32?
}

/// One repository's ancestry, with the numbers of each commit.
struct StoredHistory {
    /// 1970 began on a Thursday, three days into its week.
    private static let hourOfWeek: SQL = "(author_time + author_offset * 60 + 3 * 86400) / 3600 % 168"

    let graph: CommitGraph
    /// By node. The nodes beyond these have only their ancestry stored.
    private(set) var commits: [StoredCommit] = []

    /// With `includesUnpublished`, it also has the commits of a sync that has not finished.
    init(of repository: StoredRepository, includesUnpublished: Bool = false) throws {
        let connection = repository.connection
        var builder = CommitGraph.Builder()
        var commits: [StoredCommit] = []
        func addNode(in row: Statement, isAncestryOnly: Bool) throws {
            let hash = try row.hash()
            try row.appendHashes(to: &builder.parentHashes)
            builder.add(hash, time: row.optionalInt(), isAncestryOnly: isAncestryOnly)
        }
        // One repository's rows are quicker to read in the table's own order than through an index.
        let isOnly = try connection.int("SELECT count(*) FROM repository") == 1
        try connection.forEachRow(
            """
            SELECT sha, parents, commit_time, id, digest, author_identity, committer_identity, message_size,
                \(Self.hourOfWeek), file_count, additions, deletions, author_time, pull_request
            FROM commits \(isOnly ? "NOT INDEXED" : "INDEXED BY commits_by_reading" as SQL)
            WHERE repository_id = \(repository.id) AND id <= \(includesUnpublished ? .max : repository.publishedID.number)
            """
        ) { row in
            try addNode(in: row, isAncestryOnly: false)
            commits.append(
                StoredCommit(
                    id: row.id(), digest: row.int(), author: row.id(), committer: row.id(),
                    messageSize: Int32(clamping: row.int()), hourOfWeek: row.optionalInt().map(UInt8.init(clamping:)),
                    size: row.changeSize(), authorTime: row.optionalInt(),
                    pullRequest: row.optionalInt().map(Int32.init(clamping:))))
        }
        try connection.forEachRow(
            "SELECT sha, parents, commit_time FROM waypoint WHERE repository_id = \(repository.id)"
        ) {
            try addNode(in: $0, isAncestryOnly: true)
        }
        graph = CommitGraph(builder)
        self.commits = commits
    }

    func ancestry(of hash: ObjectID) -> AncestryOnlyCommit? {
        graph.node(hash).map { node in
            AncestryOnlyCommit(
                hash: hash, parents: graph.parents(of: node).map { graph.hashes[$0] }, time: graph.times[node])
        }
    }
}
