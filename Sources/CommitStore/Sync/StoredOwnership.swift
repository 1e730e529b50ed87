import Commits
import Platform
import SQLite

/// Which commit wrote each line at one tip of a repository, as the store keeps it.
///
/// Lines belong to commits, not to people, so a mailmap edit or a hide blames nothing again.
struct StoredOwnership {
    private typealias LineCount = (commit: CommitID, path: PathID, count: Int)

    let repository: StoredRepository

    private var connection: Connection { repository.connection }

    func stamp() throws -> OwnershipStamp? {
        try connection.rows(
            """
            SELECT sha, rules FROM ownership o CROSS JOIN commits c ON c.id = o.tip_id
            WHERE o.repository_id = \(repository.id)
            """
        ) { OwnershipStamp(tip: try $0.hash(), rules: $0.int()) }.first
    }

    func files(where condition: SQL = "1") throws -> [FileOwnership] {
        let stored = try connection.rows(
            """
            SELECT path, is_generated, commit_ids, line_counts FROM path CROSS JOIN owned_file ON path_id = id
            WHERE repository_id = \(repository.id) AND \(condition)
            """
        ) { (path: $0.text(), isGenerated: $0.flag(), ids: $0.text(), counts: $0.text()) }
        return try stored.map { file in
            let hashes = try connection.rows(
                "SELECT sha FROM json_each(\(file.ids)) run CROSS JOIN commits c ON c.id = run.value"
            ) { try $0.hash() }
            let runs = zip(hashes, [Int](json: file.counts)).map(LineRun.init)
            return FileOwnership(path: file.path, runs: runs, isGenerated: file.isGenerated)
        }
    }

    /// Call it in a transaction.
    func apply(_ update: OwnershipUpdate) throws {
        let rows = try CommitRows(repositoryID: repository.id, in: connection)
        var ids: [ObjectID: CommitID] = [:]
        func id(of hash: ObjectID) throws -> CommitID {
            guard let id = try ids[hash] ?? rows.find(hash)?.id else {
                throw Connection.damaged(connection.path, "a blamed commit is missing")
            }
            ids[hash] = id
            return id
        }
        let own: SQL = "SELECT id FROM path WHERE repository_id = \(repository.id)"
        if update.isWhole { try connection.run("DELETE FROM owned_file WHERE path_id IN (\(own))") }
        for path in update.removedPaths {
            try connection.run("DELETE FROM owned_file WHERE path_id IN (\(own) AND path = \(path))")
        }
        var changed: [LineCount] = []
        for file in update.files {
            changed += try save(file, as: rows.id(ofPath: file.path), commits: file.runs.map { try id(of: $0.commit) })
        }
        let written = Inserter(
            into: "owned_lines", columns: ["commit_id", "path_id", "line_count"], replacing: true, in: connection)
        let delete = try connection.prepare("DELETE FROM owned_lines WHERE commit_id = ? AND path_id = ?")
        for (commit, path, count) in changed.sorted(by: { $0.commit < $1.commit }) {
            if count > 0 { try written.add(commit, path, count) } else { try delete.run(commit, path) }
        }
        try written.flush()
        try connection.insert(
            into: "ownership",
            ["repository_id": repository.id, "tip_id": try id(of: update.stamp.tip), "rules": update.stamp.rules],
            replacing: true)
    }

    /// Saves a file's runs, and returns the counts that differ from the stored ones. Most of a changed file's do not.
    private func save(_ file: FileOwnership, as path: PathID, commits: [CommitID]) throws -> [LineCount] {
        let counts = file.runs.map(\.lineCount)
        var differing = Dictionary(zip(commits, counts), uniquingKeysWith: +)
        try connection.forEachRow("SELECT commit_id, line_count FROM owned_lines WHERE path_id = \(path)") { row in
            let commit: CommitID = row.id()
            let count = differing[commit] ?? 0
            differing[commit] = count == row.int() ? nil : count
        }
        try connection.run(
            """
            INSERT INTO owned_file (path_id, is_generated, commit_ids, line_counts)
            VALUES (\(path), \(file.isGenerated), \(commits.map(\.number).json), \(counts.json))
            ON CONFLICT (path_id) DO UPDATE SET is_generated = excluded.is_generated, commit_ids = excluded.commit_ids,
                line_counts = excluded.line_counts
            """)
        return differing.map { ($0, path, $1) }
    }
}

extension Store {
    /// Blames what has changed on an imported repository's main branch since it was last blamed. It reads on a connection of
    /// its own, so it can run while the import is being published.
    package func updateOwnership(
        after finished: FinishedImport, from source: any OwnershipSource, ignoring ignored: IgnoredRevisions
    ) throws {
        @Sendable func stored(in connection: Connection) throws -> StoredOwnership? {
            try StoredRepository(key: finished.identity.key, in: connection).map(StoredOwnership.init)
        }
        guard let tip = finished.state.tipsFromMain.first else { return }
        let reader = try path == Self.inMemory ? connection : Serialized(Connection(path: path, access: .existing))
        let earlier = try reader.use { try stored(in: $0)?.stamp() }
        let update = try source.ownership(at: tip, ignoring: ignored, after: earlier) { path in
            try reader.use { try stored(in: $0)?.files(where: "path = \(path)").first?.runs }
        }
        guard let update, update.stamp != earlier else { return }
        try write { try stored(in: $0)?.apply(update) }
    }
}
