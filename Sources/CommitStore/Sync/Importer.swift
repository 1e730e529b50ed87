import Commits
import Platform
import SQLite

/// Takes a source's commits into the store. Each batch is a transaction, so an interrupted import resumes.
/// Reports see none of them until the sync is published.
package final class Importer: SyncTarget {
    /// Called with the commits read so far, and the total where known.
    package typealias Progress = @Sendable (_ done: Int, _ total: Int?) -> Void

    package let previous: SourceState
    package let memo: String
    private let store: Store
    private let repositoryID: RepositoryID
    private let rows: Serialized<CommitRows>
    private let progress: Progress
    private let counts = Serialized<(done: Int, total: Int?)>((0, nil))

    package init(of identity: RepositoryIdentity, into store: Store, progress: @escaping Progress = { _, _ in }) throws
    {
        self.store = store
        self.progress = progress
        let repository = try store.write { try StoredRepository(identity, in: $0) }
        repositoryID = repository.id
        memo = repository.memo
        previous = try store.connection.use { _ in try repository.references() }
        rows = try store.connection.use { Serialized(try CommitRows(repositoryID: repository.id, in: $0)) }
    }

    package func isAllRead(as version: ImportVersion) throws -> Bool {
        try store.connection.use { connection in
            let stored: SQL = "SELECT 1 FROM commits WHERE repository_id = \(repositoryID)"
            return try !connection.exists(
                "\(stored) AND reading < \(version.value) UNION ALL \(stored) AND reading > \(version.value)")
        }
    }

    package func unread(_ hashes: [ObjectID], as version: ImportVersion) throws -> [ObjectID] {
        try withRows(writing: false) { rows, connection in
            guard try connection.exists("SELECT 1 FROM commits WHERE repository_id = \(repositoryID)") else {
                return hashes
            }
            return try hashes.filter { try rows.find($0)?.version != version }
        }
    }

    package func unknown(_ hashes: [ObjectID]) throws -> [ObjectID] {
        try withRows(writing: false) { rows, connection in
            let waypoint = try connection.prepare("SELECT 1 FROM waypoint WHERE repository_id = ? AND sha = ?")
            return try hashes.filter { try rows.find($0) == nil && waypoint.run(repositoryID, $0) == nil }
        }
    }

    package func ancestry() throws -> [ObjectID: [ObjectID]] {
        try store.connection.use { connection in
            try connection.dictionary("SELECT sha, parents FROM commits WHERE repository_id = \(repositoryID)") {
                (try $0.hash(), try $0.hashes())
            }
        }
    }

    package func expect(_ count: Int) {
        counts.update { counts in
            counts.total = max(counts.total ?? 0, counts.done) + count
            progress(counts.done, counts.total)
        }
    }

    package func save(_ commits: [Commit], as version: ImportVersion) throws {
        guard !commits.isEmpty else { return }
        let parsed = commits.map(ParsedCommit.init)
        try withRows(writing: true) { rows, connection in
            let token = try History(connection).nextToken()
            if try rows.save(parsed, as: version, token: token) { try Derivation.invalidate(in: connection) }
        }
    }

    package func advance(by count: Int) {
        counts.update { counts in
            counts.done += count
            progress(counts.done, counts.total)
        }
    }

    package func remember(_ memo: String) throws {
        try store.write {
            try $0.run("UPDATE repository SET memo = \(memo) WHERE id = \(repositoryID) AND memo <> \(memo)")
        }
    }

    private func withRows<Result>(writing: Bool, _ body: (CommitRows, Connection) throws -> Result) throws -> Result {
        try store.connection.use { connection in
            try rows.use { rows in
                do {
                    return try connection.transaction(writing: writing) { try body(rows, connection) }
                } catch {
                    rows.forgetUnsaved()
                    throw error
                }
            }
        }
    }
}
