import Commits
import Diagnostics
import Fetching
import Foundation
import Platform
import SQLite
import Text

/// The commits of any number of repositories, in one SQLite file.
package final class Store: Sendable {
    package static let inMemory = ":memory:"

    package let path: String
    let connection: Serialized<Connection>

    /// Opens the store, creating or migrating it as needed. `trace` sees each statement.
    package init(path: String, trace: (@Sendable (SQL) -> Void)? = nil) throws {
        self.path = path
        let connection = try Connection(path: path)
        if try Schema.version(of: connection) < Schema.migrations.count {
            let lock = try Self.lock(path) {}
            try withExtendedLifetime(lock) { try Schema.migrate(connection) }
        }
        try Self.configure(connection)
        connection.trace = trace
        self.connection = Serialized(connection)
    }

    /// Runs `body` while no other process syncs this store. Calls `waiting` if one does now.
    package func exclusively<Result>(waiting: () -> Void, _ body: () throws -> Result) throws -> Result {
        try withExtendedLifetime(try Self.lock(path, waiting: waiting), body)
    }

    /// Runs `body` on one snapshot whose derived attributes are right for `scope`.
    package func read<Result>(_ scope: Scope, in zone: Zone = .utc, _ body: (Snapshot) throws -> Result) throws
        -> Result
    {
        try connection.use { try CommitEntity.defineFunctions(in: $0, zone: zone) }
        while true {
            // The connection is not held meanwhile, so that the body's threads can take turns with it.
            try connection.use { try $0.execute("BEGIN") }
            let outcome: (snapshot: Snapshot, result: Result)?
            do {
                defer { try? connection.use { try $0.execute("COMMIT") } }
                outcome = try connection.use { try currentDigest(for: scope, in: $0) }.map { digest in
                    let snapshot = Snapshot(connection: connection, zone: zone, digest: digest)
                    return (snapshot, try body(snapshot))
                }
            }
            if let (snapshot, result) = outcome {
                if path != Self.inMemory { snapshot.laterWrites.use { $0.forEach(attempt) } }
                return result
            }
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
            let tag = name.hasPrefix("refs/tags/") ? String(name.dropFirst(10)) : name
            let tagged = try connection.rows(
                "SELECT sha FROM tag WHERE repository_id = \(repository) AND name = \(tag)"
            ) {
                try $0.hash()
            }
            guard tagged.isEmpty, ObjectID.isAbbreviation(name) else { return tagged }
            let range: SQL = "sha BETWEEN \(name.lowercased()) AND \(name.lowercased() + "g")"
            return try connection.rows("SELECT sha FROM commits WHERE repository_id = \(repository) AND \(range)") {
                try $0.hash()
            }
        }
    }

    package func tagNames(in identity: RepositoryIdentity) throws -> [String] {
        try connection.use { try StoredRepository(key: identity.key, in: $0)?.tags().map(\.key) ?? [] }
    }

    /// Each name that stored commits give, with the name that the last mailmap made of it.
    package func names() throws -> [(raw: String, mapped: String)] {
        try connection.use { connection in
            try connection.rows(
                "SELECT DISTINCT i.name, coalesce(k.name, i.name) FROM identity i LEFT JOIN alias k ON k.identity_id = i.id"
            ) {
                ($0.text(), $0.text())
            }
        }
    }

    func write<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        try connection.use { connection in try connection.transaction { try body(connection) } }
    }

    /// For a write that only spares the next run work: a store that is busy, full or read-only can do without it.
    private func attempt(_ body: (Connection) throws -> Void) {
        connection.use { connection in
            connection.lockPatience = .milliseconds(200)
            defer { connection.lockPatience = Connection.usualLockPatience }
            try? write(body)
        }
    }

    static func configure(_ connection: Connection) throws {
        try connection.execute(
            """
            PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16000;
            PRAGMA mmap_size = 64000000; PRAGMA wal_autocheckpoint = 4000
            """)
        try connection.defineTextFunctions()
        try connection.define("body_of", arity: 1) { $0[0].text.map { Message($0).body }.sqlValue }
    }

    private func currentDigest(for scope: Scope, in connection: Connection) throws -> Int? {
        for identity in scope.repositories {
            guard try StoredRepository(key: identity.key, in: connection)?.state(for: scope.branch) == nil else {
                continue
            }
            throw Failure(
                "\(path) holds no finished sync of \(identity.name) at \(scope.branch.label)",
                remedy: "Run it once without --no-sync.")
        }
        return try connection.int("SELECT digest FROM derivation WHERE fingerprint = \(scope.fingerprint)")
    }

    /// The lock has its own file, because closing any descriptor of the database would drop SQLite's locks.
    private static func lock(_ path: String, waiting: () -> Void) throws -> OpenFile? {
        guard path != inMemory else { return nil }
        let file = try OpenFile(path: Files.resolve(path) + "-lock", flags: O_RDWR | O_CREAT)
        try file.lock(waiting: waiting)
        return file
    }
}
