import Commits
import Fetching
import Platform
import SQLite
import Text

/// The store at one moment, whatever other processes write meanwhile. Threads may share it.
///
/// Everything is read in two steps: `fetch` gives the ids that a plan selects, in sections, and `forEachBatch` or
/// `records` gives the values of some key paths for some of those ids.
package final class Snapshot: Sendable {
    /// A second reader repays its opening from this many batches on.
    private static let batchesWorthTwoReaders = 4

    package let zone: Zone
    /// Equal for snapshots that hold the same reportable data, in any store.
    package let digest: Int
    /// Of what may change how any commit is shown without changing that commit's own digest.
    package let sharedDigest: Int
    /// People's addresses that stand inside URLs, paths or tags.
    package let embeddedAddresses: AddressSet
    /// About lines of the hidden list that hide nothing.
    package let warnings: [String]
    let connection: Serialized<Connection>
    let fileLimits: Serialized<[FileLimit]>

    /// The connection must be in a transaction.
    init(connection: Serialized<Connection>, zone: Zone, fileLimits: Serialized<[FileLimit]> = Serialized([])) throws {
        self.connection = connection
        self.zone = zone
        self.fileLimits = fileLimits
        let derivation = try connection.use { connection in
            try connection.rows("SELECT digest, shared_digest, warnings FROM derivation") {
                (digest: $0.int(), sharedDigest: $0.int(), warnings: $0.text())
            }.first
        }
        let blamed = try connection.use { connection in
            try connection.rows(
                "SELECT name || rules || sha FROM member JOIN ownership USING (tip_id) JOIN commits ON id = tip_id"
            ) { $0.text() }
        }
        digest = Digest(of: blamed.sorted()).value &+ (derivation?.digest ?? 0)
        sharedDigest = derivation?.sharedDigest ?? 0
        warnings = derivation?.warnings.split(separator: "\n").map(String.init) ?? []
        let secrets = try connection.use(Secrets.init(savedIn:))
        embeddedAddresses = secrets.embeddedAddresses
        try connection.use {
            try $0.defineCommitFunctions(zone: zone, redactor: secrets.redactor, fileLimits: fileLimits)
        }
    }

    package func fetch(_ plan: FetchPlan) throws -> FetchResults {
        try connection.use { try plan.results(in: $0) { zone.text(for: $0, style: .spreadsheet) } }
    }

    package func records(of projection: Projection, withIDs ids: [FetchedID]) throws -> [Record] {
        Record.all(in: try connection.use { try projection.batch(withIDs: ids[...], in: $0) })
    }

    /// Streams the rows with these ids, in this order. Two batches are read while `body` works on the one before.
    package func forEachBatch(
        of projection: Projection, withIDs ids: [FetchedID], _ body: (Projection.Batch) throws -> Void
    ) throws {
        let isLong = ids.count > Self.batchesWorthTwoReaders * Projection.batchSize
        let readers = try isLong ? [connection, openSecondReader().connection] : [connection]
        var pending: [Background<Projection.Batch>] = []
        var start = 0
        func readAhead() {
            while pending.count < readers.count, start < ids.count {
                let reader = readers[start / Projection.batchSize % readers.count]
                let part = ids[start...].prefix(Projection.batchSize)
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

    /// The same commits on a connection of their own, so that two threads need not take turns. It is this snapshot
    /// itself where the store is in memory, or has changed since. Only commits and paths are sure to have the same ids.
    package func openSecondReader() throws -> Snapshot {
        let state: SQL = "SELECT fingerprint, digest, (SELECT max(token) FROM history) FROM derivation"
        func read(_ row: Statement) -> [SQLValue] { [row.value(), row.value(), row.value()] }
        let path = connection.use(\.path)
        guard path != Store.inMemory, Files.exists(path) else { return self }
        let other = try Connection(path: path, access: .existing)
        try Store.configure(other)
        // The same pages, mapped twice, would count twice towards a memory limit.
        try other.execute("PRAGMA mmap_size = 0; PRAGMA cache_size = -4000; BEGIN")
        guard try other.rows(state, read) == rows(state, read) else { return self }
        other.trace = connection.use(\.trace)
        return try Snapshot(connection: Serialized(other), zone: zone, fileLimits: fileLimits)
    }

    func rows<Row>(_ sql: SQL, _ read: (Statement) throws -> Row) throws -> [Row] {
        try connection.use { try $0.rows(sql, read) }
    }

    func forEachRow(_ sql: SQL, _ body: (Statement) throws -> Void) throws {
        try connection.use { try $0.forEachRow(sql, body) }
    }
}
