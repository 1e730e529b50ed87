import Commits
import SQLite
import Text

/// Writes one repository's commits.
final class CommitRows {
    private struct SourceColumn: Sendable {
        let name: String
        let value: @Sendable (borrowing Row) -> SQLValue

        init<Value: SQLBindable>(_ name: String, _ value: @escaping @Sendable (borrowing Row) -> Value) {
            self.name = name
            self.value = { value($0).sqlValue }
        }
    }

    private struct Row {
        let commit: Commit
        let digest: Int
        let author: IdentityID
        let committer: IdentityID
        let version: ImportVersion
    }

    private static let sourceColumns = [
        SourceColumn("parents") { $0.commit.parents.stored },
        SourceColumn("author_identity") { $0.author },
        SourceColumn("author_time") { $0.commit.author.time },
        SourceColumn("author_offset") { $0.commit.author.offset },
        SourceColumn("committer_identity") { $0.committer },
        SourceColumn("commit_time") { $0.commit.committer.time },
        SourceColumn("commit_offset") { $0.commit.committer.offset },
        SourceColumn("file_count") { $0.commit.changes?.fileCount },
        SourceColumn("additions") { $0.commit.changes?.additions },
        SourceColumn("deletions") { $0.commit.changes?.deletions },
        SourceColumn("has_files") { $0.commit.changes != nil },
        SourceColumn("message_size") { $0.commit.message.utf8.count },
        SourceColumn("digest") { $0.digest },
        SourceColumn("reading") { $0.version.value },
    ]

    private let connection: Connection
    private let repositoryID: RepositoryID
    private var identities: [Identity: IdentityID] = [:]
    private var paths: [ExactText: PathID] = [:]
    private let messages, files, credits, mentions: Inserter
    private let insertCommit, findCommit, findIdentity, insertIdentity, findPath, insertPath: Statement

    init(repositoryID: RepositoryID, in connection: Connection) throws {
        self.connection = connection
        self.repositoryID = repositoryID
        let columns = Self.sourceColumns.map { SQL(stringLiteral: $0.name) } + ParsedColumn.all.map(\.sql)
        insertCommit = try connection.prepare(
            """
            INSERT INTO commits (repository_id, sha, token, \(columns.joined(by: ", ")))
            VALUES (?, ?, ?, \(columns.map { _ in "?" }.joined(by: ", ")))
            ON CONFLICT (repository_id, sha) DO UPDATE SET \(columns.map { "\($0) = excluded.\($0)" }.joined(by: ", "))
            """)
        messages = Inserter(into: "message", columns: ["commit_id", "text"], in: connection)
        files = Inserter(
            into: "file_change",
            columns: ["commit_id", "position", "path_id", "previous_path_id", "additions", "deletions"], in: connection)
        credits = Inserter(into: "credit", columns: ["commit_id", "position", "role", "identity_id"], in: connection)
        mentions = Inserter(into: "mention", columns: ["commit_id", "word"], in: connection)
        findCommit = try connection.prepare("SELECT id, reading FROM commits WHERE repository_id = ? AND sha = ?")
        findIdentity = try connection.prepare(
            "SELECT id FROM identity WHERE repository_id = ? AND name = ? AND email = ?")
        insertIdentity = try connection.prepare("INSERT INTO identity (repository_id, name, email) VALUES (?, ?, ?)")
        findPath = try connection.prepare("SELECT id FROM path WHERE repository_id = ? AND path = ?")
        insertPath = try connection.prepare("INSERT INTO path (repository_id, path) VALUES (?, ?)")
    }

    func find(_ hash: ObjectID) throws -> (id: CommitID, version: ImportVersion)? {
        try findCommit.first([repositoryID.sqlValue, hash.sqlValue]) { ($0.id(), ImportVersion(value: $0.int())) }
    }

    /// Upserts on repository and hash. New data wins, but never replaces a known value by an unknown one.
    /// Returns whether a commit that was already stored has changed.
    func save(_ commits: [ParsedCommit], as version: ImportVersion, token: Int) throws -> Bool {
        let changed = try commits.count { try save($0, as: version, token: token) }
        try flush()
        return changed > 0
    }

    /// Fills the parsed columns of every commit again, and the parsed tables, which must be empty.
    func parseAgain() throws {
        let assignments = ParsedColumn.all.map { "\($0.sql) = ?" as SQL }.joined(by: ", ")
        let update = try connection.prepare("UPDATE commits SET \(assignments) WHERE id = ?")
        try connection.forEachRow(
            "SELECT id, text FROM message CROSS JOIN commits ON id = commit_id WHERE repository_id = \(repositoryID)"
        ) { row in
            let id: CommitID = row.id()
            let message = ParsedMessage(row.text())
            _ = try update.first(message.columns + [id.sqlValue]) { _ in }
            try write(message, of: id)
        }
        try flush()
    }

    /// Call it after a rollback, which takes back the ids that were handed out and the rows that were waiting.
    func forgetUnsaved() {
        identities = [:]
        paths = [:]
        for rows in [messages, files, credits, mentions] { rows.discard() }
    }

    private func flush() throws { for rows in [messages, files, credits, mentions] { try rows.flush() } }

    private func save(_ commit: ParsedCommit, as version: ImportVersion, token: Int) throws -> Bool {
        guard let existing = try find(commit.raw.hash) else {
            try write(commit, as: version, token: token, replacing: nil)
            return false
        }
        try flush()
        let old = try connection.commits(withIDs: [existing.id]).first
        let merged = old.map(commit.raw.filled) ?? commit.raw
        if merged != old {
            try write(ParsedCommit(merged), as: version, token: token, replacing: existing.id)
        } else if version != existing.version, version != .provisional {
            try connection.run("UPDATE commits SET reading = \(version.value) WHERE id = \(existing.id)")
        }
        return merged != old
    }

    private func write(_ parsed: ParsedCommit, as version: ImportVersion, token: Int, replacing existingID: CommitID?)
        throws
    {
        let commit = parsed.raw
        let row = Row(
            commit: commit, digest: parsed.digest, author: try id(of: commit.author.identity),
            committer: try id(of: commit.committer.identity), version: version)
        let key = [repositoryID.sqlValue, commit.hash.sqlValue, token.sqlValue]
        _ = try insertCommit.first(key + Self.sourceColumns.map { $0.value(row) } + parsed.message.columns) { _ in }
        let commitID = existingID ?? CommitID(connection.lastInsertedID)
        for table: SQL in existingID == nil ? [] : ["message", "file_change", "credit", "mention"] {
            try connection.run("DELETE FROM \(table) WHERE commit_id = \(commitID)")
        }
        try messages.add(commitID, commit.message)
        for (position, file) in (commit.changes?.files ?? []).enumerated() {
            try files.add(
                commitID, position, try id(ofPath: file.path), try file.previousPath.map(id(ofPath:)), file.additions,
                file.deletions)
        }
        try write(parsed.message, of: commitID)
    }

    private func write(_ message: ParsedMessage, of commitID: CommitID) throws {
        for (position, credit) in message.credits.enumerated() {
            try credits.add(commitID, position, credit.role, try id(of: credit.identity))
        }
        for word in message.mentions { try mentions.add(commitID, word) }
    }

    private func id(of identity: Identity) throws -> IdentityID {
        if let id = identities[identity] { return id }
        let found = try findIdentity.run(repositoryID, identity.name, identity.email)
        if found == nil { try insertIdentity.run(repositoryID, identity.name, identity.email) }
        let id = IdentityID(found ?? connection.lastInsertedID)
        identities[identity] = id
        return id
    }

    func id(ofPath path: String) throws -> PathID {
        if let id = paths[ExactText(path)] { return id }
        let found = try findPath.run(repositoryID, path)
        if found == nil { try insertPath.run(repositoryID, path) }
        let id = PathID(found ?? connection.lastInsertedID)
        paths[ExactText(path)] = id
        return id
    }
}

extension Commit {
    /// The commit, with what it leaves unknown taken from `old`.
    fileprivate func filled(from old: Commit) -> Commit {
        var merged = self
        merged.author = author.filled(from: old.author)
        merged.committer = committer.filled(from: old.committer)
        // Changes are relative to the parents, so they carry over only if those are the same.
        if parents == old.parents, changes?.additions == nil, old.changes?.additions != nil || changes == nil {
            merged.changes = old.changes
        }
        return merged
    }
}

extension Signature {
    fileprivate func filled(from old: Signature) -> Signature {
        let isUnknown = identity.name.isEmpty && identity.email.isEmpty
        return Signature(isUnknown ? old.identity : identity, time: time ?? old.time, offset: offset ?? old.offset)
    }
}
