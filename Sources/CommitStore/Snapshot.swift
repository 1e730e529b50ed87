import Commits
import Diagnostics
import Fetching
import Platform
import SQLite
import Text

/// The store at one moment, whatever other processes write meanwhile. Threads may share it.
package final class Snapshot: Sendable {
    package let zone: Zone
    /// Equal for snapshots that hold the same reportable data, in any store.
    package let digest: Int
    let connection: Serialized<Connection>
    /// What the store is to write when the read is over.
    let laterWrites = Serialized<[(Connection) throws -> Void]>([])

    init(connection: Serialized<Connection>, zone: Zone, digest: Int) {
        self.connection = connection
        self.zone = zone
        self.digest = digest
    }

    package func fetch(_ plan: FetchPlan) throws -> FetchResults {
        try connection.use { try plan.results(in: $0) { zone.text(for: $0, style: .spreadsheet) } }
    }

    /// The same commits on a connection of their own, so that two threads need not take turns. It is this snapshot
    /// itself where the store is in memory, or has changed since. Only commits and paths are sure to have the same ids.
    package func openSecondReader() throws -> Snapshot {
        let state: SQL = "SELECT fingerprint, digest, (SELECT max(token) FROM history) FROM derivation"
        func read(_ row: Statement) -> [SQLValue] { [row.value(), row.value(), row.value()] }
        let (path, trace, own) = try connection.use { ($0.path, $0.trace, try $0.rows(state, read)) }
        guard path != Store.inMemory, Files.exists(path) else { return self }
        let other = try Connection(path: path, creating: false)
        try Store.configure(other)
        // The same pages, mapped twice, would count twice towards a memory limit.
        try other.execute("PRAGMA mmap_size = 0; PRAGMA cache_size = -4000")
        try CommitEntity.defineFunctions(in: other, zone: zone)
        try other.execute("BEGIN")
        guard try other.rows(state, read) == own else { return self }
        other.trace = trace
        return Snapshot(connection: Serialized(other), zone: zone, digest: digest)
    }

    /// Streams the rows with these ids, in this order. Two batches are read while `body` works on the one before.
    package func forEachBatch(of projection: Projection, withIDs ids: [Int], _ body: (Projection.Batch) throws -> Void)
        throws
    {
        let readers =
            try ids.count > 4 * Projection.batchSize ? [connection, openSecondReader().connection] : [connection]
        var (pending, start): ([Background<Projection.Batch>], Int) = ([], 0)
        func readAhead() {
            while pending.count < readers.count, start < ids.count {
                let (reader, part) = (
                    readers[start / Projection.batchSize % readers.count], ids[start...].prefix(Projection.batchSize)
                )
                pending.append(Background { try reader.use { try projection.batch(withIDs: part, in: $0) } })
                start += part.count
            }
        }
        // No read may outlive the snapshot.
        defer { for read in pending { _ = try? read.value() } }
        readAhead()
        while !pending.isEmpty {
            let batch = try pending.removeFirst().value()
            readAhead()
            try body(batch)
        }
    }

    /// Selects, in each repository, what `upper` contains and `lower` does not. Either may be nil.
    /// With `whole`, it is an error if the store has only the ancestry of some of those commits.
    package func predicate(
        forRanges ranges: [(RepositoryIdentity, lower: ObjectID?, upper: ObjectID?)], whole: Bool
    ) throws
        -> FetchPredicate
    {
        let ids = try connection.use { connection in
            try ranges.flatMap { identity, lower, upper -> [Int] in
                guard let repository = try StoredRepository(key: identity.key, in: connection) else { return [] }
                let graph = try CommitGraph(repositoryID: repository.id, upTo: repository.publishedID, in: connection)
                let contains = [lower, upper].map { hash in hash.map { graph.reachable(from: [$0]) } }
                let nodes = graph.nodes.indices.filter { contains[0]?[$0] != true && contains[1]?[$0] != false }
                guard [lower, upper].allSatisfy({ $0.map(graph.node) != .some(nil) }),
                    !whole || upper == nil || nodes.allSatisfy({ graph.nodes[$0].isCommit })
                else {
                    throw Failure(
                        "the store lacks commits of \(identity.name) that this range needs",
                        remedy: "Run it on a clone of that repository, without --no-sync.")
                }
                return nodes.map { graph.nodes[$0].id }
            }
        }
        let meaning = ranges.map { "\($1?.description ?? "")..\($2?.description ?? "")" }.sorted().joined(
            separator: " ")
        return .sql(Self.condition(forIDs: ids), meaning: meaning)
    }

    static func condition(forIDs ids: [Int]) -> SQL { "e.commit_id IN \(.list(of: ids))" }

    package func newestFirst(_ ids: [Int]) throws -> [Int] {
        try fetch(
            FetchPlan(FetchRequest(matching: .sql(Self.condition(forIDs: ids))), of: CommitEntity.entity) { _ in 0..<0 }
        ).ids
    }

    package func time(of hash: ObjectID) throws -> Int? {
        let sought: SQL = "WHERE repository_id IN (SELECT repository_id FROM member) AND sha = \(hash)"
        return try connection.use {
            try $0.int("SELECT commit_time FROM commits \(sought) UNION ALL SELECT commit_time FROM waypoint \(sought)")
        }
    }

    /// The repository's commits among `ids` whose files are unknown.
    package func commitsWithoutFiles(among ids: [Int], in identity: RepositoryIdentity) throws -> [ObjectID] {
        try connection.use { connection in
            try connection.rows(
                """
                SELECT sha FROM \(.table(of: ids)) batch CROSS JOIN commits c ON c.id = batch.value
                WHERE NOT has_files AND repository_id = (SELECT id FROM repository WHERE key = \(identity.key))
                """
            ) { try $0.hash() }
        }
    }

    /// Each name and address under which listed commits were authored, as written and after `.mailmap`.
    package func authorIdentities() throws -> [IdentityUse] {
        try connection.use { connection in
            try connection.rows(
                """
                SELECT i.name, i.email, k.name, k.email, count(*) FROM entry e JOIN commits c ON c.id = e.commit_id
                JOIN identity i ON i.id = c.author_identity JOIN alias k ON k.identity_id = i.id
                GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
                """
            ) { row in
                IdentityUse(
                    raw: Identity(name: row.text(), email: row.text()),
                    mapped: Identity(name: row.text(), email: row.text()),
                    commitCount: row.int())
            }
        }
    }
}
