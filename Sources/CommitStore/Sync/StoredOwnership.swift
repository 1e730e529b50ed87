import Commits
import SQLite

/// Which commit wrote each line at one tip of a repository, as the store keeps it.
///
/// Lines belong to commits, not to people, so a mailmap edit or a hide blames nothing again.
struct StoredOwnership {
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
        if update.isWhole {
            try connection.run("DELETE FROM owned_file WHERE path_id IN (\(own))")
        } else {
            for path in update.removedPaths + update.files.map(\.path) {
                try connection.run("DELETE FROM owned_file WHERE path_id IN (\(own) AND path = \(path))")
            }
        }
        var lines: [(commit: CommitID, path: PathID, count: Int)] = []
        for file in update.files {
            let path = try rows.id(ofPath: file.path)
            let commits = try file.runs.map { try id(of: $0.commit) }
            let counts = file.runs.map(\.lineCount)
            try connection.insert(
                into: "owned_file",
                [
                    "path_id": path, "is_generated": file.isGenerated, "commit_ids": commits.map(\.number).json,
                    "line_counts": counts.json,
                ])
            lines += Dictionary(zip(commits, counts), uniquingKeysWith: +).map { ($0, path, $1) }
        }
        let lineRows = Inserter(into: "owned_lines", columns: ["commit_id", "path_id", "line_count"], in: connection)
        for (commit, path, count) in lines.sorted(by: { $0.commit < $1.commit }) {
            try lineRows.add(commit, path, count)
        }
        try lineRows.flush()
        try connection.insert(
            into: "ownership",
            ["repository_id": repository.id, "tip_id": try id(of: update.stamp.tip), "rules": update.stamp.rules],
            replacing: true)
    }
}

extension Store {
    /// Blames what has changed on the repository's main branch since it was last blamed. Call it after `publish`.
    package func updateOwnership(
        of identity: RepositoryIdentity, on branch: BranchSelection, from source: any OwnershipSource,
        ignoring ignored: IgnoredRevisions
    ) throws {
        @Sendable func stored(in connection: Connection) throws -> StoredOwnership? {
            try StoredRepository(key: identity.key, in: connection).map(StoredOwnership.init)
        }
        let tip = try connection.use { try stored(in: $0)?.repository.state(for: branch)?.tipsFromMain.first }
        let earlier = try connection.use { try stored(in: $0)?.stamp() }
        guard let tip else { return }
        let update = try source.ownership(at: tip, ignoring: ignored, after: earlier) { path in
            try connection.use { try stored(in: $0)?.files(where: "path = \(path)").first?.runs }
        }
        guard let update, update.stamp != earlier else { return }
        try write { try stored(in: $0)?.apply(update) }
    }
}
