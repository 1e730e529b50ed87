import Commits
import Diagnostics
import Fetching
import Foundation
import Platform
import SQLite
import Text

/// The commits of any number of repositories, in one SQLite file.
///
/// A run imports from each source, publishes the imports, and reads a snapshot:
///
///     let imported = try store.importCommits(from: source, SyncRequest())
///     try store.publish([imported], for: scope)
///     try store.deriveAndRead(scope) { snapshot in try snapshot.fetch(plan) }
///
/// The store is a cache of its sources, except that it alone knows which `--since last` reports were written.
package final class Store: Sendable {
    /// Why the derived tables could not be used as the last run left them.
    package enum Staleness: String, Sendable {
        case otherInputs = "the store is new, was upgraded, or has commits that were read again"
        case otherScope =
            "the sources, branch, mailmap, hidden list or another such setting differs from the last run's"
    }

    package static let inMemory = ":memory:"

    /// "cmrx", in the header of what `--format sqlite` writes.
    package static let applicationIDOfExports = 0x636D_7278

    package let path: String
    let connection: Serialized<Connection>

    /// Opens the store, creating or migrating it as needed. `program` tells builds of commitreport apart, and `trace`
    /// sees each statement.
    package init(path: String, program: String = "", trace: (@Sendable (SQL) -> Void)? = nil) throws {
        self.path = path
        let connection = try Connection(path: path)
        func isCurrent() throws -> Bool {
            try Schema.version(of: connection) == Migrations.all.count && RebuiltTables.areFrom(program, in: connection)
        }
        if try !isCurrent() {
            try withExtendedLifetime(try Self.lock(path) {}) {
                try Schema.migrate(connection)
                try connection.transaction {
                    if try !isCurrent() { try RebuiltTables.rebuild(for: program, in: connection) }
                }
            }
        }
        try Self.configure(connection)
        connection.trace = trace
        self.connection = Serialized(connection)
    }

    /// Runs `body` while no other process syncs this store. Calls `waiting` if one does now.
    package func exclusively<Result>(waiting: () -> Void, _ body: () throws -> Result) throws -> Result {
        try withExtendedLifetime(try Self.lock(path, waiting: waiting), body)
    }

    /// Runs `body` on one snapshot for `scope`. If the derived tables are for another, it first tells `deriving` why,
    /// and writes them; `body` itself can only read. With `anyExtraTips`, a scope that differs only in those will do.
    package func deriveAndRead<Result>(
        _ scope: Scope, in zone: Zone = .utc, anyExtraTips: Bool = false, deriving: (Staleness) -> Void = { _ in },
        _ body: (Snapshot) throws -> Result
    ) throws -> Result {
        // Another run may derive for its own scope between our writing and our reading.
        while true {
            let staleness: Staleness
            do {
                // The connection is not held meanwhile, so that the body's threads can take turns with it.
                try connection.use { try $0.execute("BEGIN") }
                defer { try? connection.use { try $0.execute("COMMIT") } }
                guard
                    let found = try connection.use({
                        try self.staleness(for: scope, anyExtraTips: anyExtraTips, in: $0)
                    })
                else {
                    return try body(Snapshot(connection: connection, zone: zone))
                }
                staleness = found
            }
            deriving(staleness)
            try write { try Derivation(scope, in: $0).run() }
        }
    }

    package func repositories() throws -> [RepositoryIdentity] {
        try connection.use { try StoredRepository.all(in: $0).map(\.identity) }
    }

    /// Deletes a repository and everything that hangs on it. Returns how many commits it had.
    @discardableResult package func remove(_ identity: RepositoryIdentity) throws -> Int {
        try write { connection in
            guard let repository = try StoredRepository(key: identity.key, in: connection) else { return 0 }
            let hashes = try connection.rows("SELECT sha FROM commits WHERE repository_id = \(repository.id)") {
                try $0.hash()
            }
            try History(connection).record([SyncOutcome(repository: identity, added: 0, removed: hashes)])
            try connection.run("DELETE FROM repository WHERE id = \(repository.id)")
            try Derivation.invalidate(in: connection)
            try connection.execute("DELETE FROM entry; DELETE FROM author")
            return hashes.count
        }
    }

    /// The commits that a tag, or a hash or its start, may mean in a repository.
    package func commits(named name: String, in identity: RepositoryIdentity) throws -> [ObjectID] {
        try connection.use { connection in
            let repository: SQL = "(SELECT id FROM repository WHERE key = \(identity.key))"
            let tag = String(name.trimmingPrefix("refs/tags/"))
            let tagged = try connection.rows(
                "SELECT sha FROM tag WHERE repository_id = \(repository) AND name = \(tag)"
            ) {
                try $0.hash()
            }
            guard tagged.isEmpty, ObjectID.isAbbreviation(name) else { return tagged }
            let range = SQL.hash("sha", begins: name)
            return try connection.rows("SELECT sha FROM commits WHERE repository_id = \(repository) AND \(range)") {
                try $0.hash()
            }
        }
    }

    package func tagNames(in identity: RepositoryIdentity) throws -> [String] {
        try connection.use { try StoredRepository(key: identity.key, in: $0)?.tags().map(\.key) ?? [] }
    }

    func write<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        try connection.use { connection in try connection.transaction { try body(connection) } }
    }

    static func configure(_ connection: Connection) throws {
        try connection.execute(
            """
            PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16000;
            PRAGMA mmap_size = 64000000; PRAGMA wal_autocheckpoint = 4000
            """)
        try connection.defineTextFunctions()
    }

    private func staleness(for scope: Scope, anyExtraTips: Bool, in connection: Connection) throws -> Staleness? {
        for identity in scope.repositories {
            guard try StoredRepository(key: identity.key, in: connection)?.state(for: scope.branch) == nil else {
                continue
            }
            throw Failure(
                "\(path) holds no finished sync of \(identity.name) at \(scope.branch.label)",
                remedy: "Run it once without --no-sync.")
        }
        guard let derived = try connection.int("SELECT fingerprint FROM derivation") else { return .otherInputs }
        if anyExtraTips,
            try connection.int("SELECT fingerprint_of_branches FROM derivation") == scope.fingerprintOfBranches
        {
            return nil
        }
        return derived == scope.fingerprint ? nil : .otherScope
    }

    /// The lock has its own file, because closing any descriptor of the database would drop SQLite's locks.
    private static func lock(_ path: String, waiting: () -> Void) throws -> OpenFile? {
        guard path != inMemory else { return nil }
        let file = try OpenFile(path: Files.resolve(path) + "-lock", flags: O_RDWR | O_CREAT)
        try file.lock(waiting: waiting)
        return file
    }
}
