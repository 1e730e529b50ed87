import Commits
import SQLite
import Text

/// Writes one repository's commits, and reads them back as their source gave them.
final class CommitRows {
    private let connection: Connection
    private let repositoryID: Int
    private var identities: [Identity: Int] = [:]
    private var paths: [ExactText: Int] = [:]
    private let messages, files, credits, mentions: Inserter
    private let insertCommit, findCommit, findIdentity, insertIdentity, findPath, insertPath: Statement

    init(repositoryID: Int, in connection: Connection) throws {
        self.connection = connection
        self.repositoryID = repositoryID
        let columns = """
            parents author_identity author_time author_offset committer_identity commit_time commit_offset file_count \
            additions deletions has_files message_size digest reading type pull_request subject
            """.split(separator: " ").map { SQL(stringLiteral: String($0)) }
        insertCommit = try connection.prepare(
            """
            INSERT INTO commits (repository_id, sha, token, \(columns.joined(by: ", ")))
            VALUES (?, ?, ?, \(columns.map { _ in "?" }.joined(by: ", ")))
            ON CONFLICT (repository_id, sha) DO UPDATE SET \(columns.map { "\($0) = excluded.\($0)" }.joined(by: ", "))
            """)
        messages = Inserter("INSERT INTO message", in: connection)
        files = Inserter("INSERT INTO file_change", in: connection)
        credits = Inserter("INSERT INTO credit", in: connection)
        mentions = Inserter("INSERT INTO mention", in: connection)
        findCommit = try connection.prepare("SELECT id, reading FROM commits WHERE repository_id = ? AND sha = ?")
        findIdentity = try connection.prepare(
            "SELECT id FROM identity WHERE repository_id = ? AND name = ? AND email = ?")
        insertIdentity = try connection.prepare("INSERT INTO identity (repository_id, name, email) VALUES (?, ?, ?)")
        findPath = try connection.prepare("SELECT id FROM path WHERE repository_id = ? AND path = ?")
        insertPath = try connection.prepare("INSERT INTO path (repository_id, path) VALUES (?, ?)")
    }

    func find(_ hash: ObjectID) throws -> (id: Int, reading: ImportVersion)? {
        try findCommit.first([.integer(repositoryID), hash.sqlValue]) { ($0.int(), ImportVersion(value: $0.int())) }
    }

    /// Upserts on repository and hash. New data wins, but never replaces a known value by an unknown one.
    /// Returns whether a commit that was already stored has changed.
    func save(_ commits: [ParsedCommit], as reading: ImportVersion, token: Int) throws -> Bool {
        let changed = try commits.count { try save($0, as: reading, token: token) }
        try flush()
        return changed > 0
    }

    /// Call it after a rollback, which takes back the ids that were handed out and the rows that were waiting.
    func forgetUnsaved() {
        (identities, paths) = ([:], [:])
        for rows in [messages, files, credits, mentions] { rows.discard() }
    }

    private func flush() throws { for rows in [messages, files, credits, mentions] { try rows.flush() } }

    private func save(_ commit: ParsedCommit, as reading: ImportVersion, token: Int) throws -> Bool {
        guard let existing = try find(commit.raw.hash), let old = try commits(withIDs: [existing.id]).first else {
            try write(commit, as: reading, token: token, replacing: nil)
            return false
        }
        var merged = commit.raw
        merged.author = merged.author.filled(from: old.author)
        merged.committer = merged.committer.filled(from: old.committer)
        // Changes are relative to the parents, so they carry over only if those are the same.
        if merged.parents == old.parents, merged.changes?.additions == nil,
            old.changes?.additions != nil || merged.changes == nil
        {
            merged.changes = old.changes
        }
        if merged != old {
            try write(ParsedCommit(merged), as: reading, token: token, replacing: existing.id)
        } else if reading != existing.reading, reading != .provisional {
            try connection.run("UPDATE commits SET reading = \(reading.value) WHERE id = \(existing.id)")
        }
        return merged != old
    }

    func commits(withIDs ids: [Int]) throws -> [Commit] {
        try flush()
        let files = try connection.prepare(
            """
            SELECT p.path, q.path, f.additions, f.deletions FROM file_change f
            JOIN path p ON p.id = f.path_id LEFT JOIN path q ON q.id = f.previous_path_id
            WHERE f.commit_id = ? ORDER BY f.position
            """)
        return try connection.rows(
            """
            SELECT c.id, c.sha, c.parents, a.name, a.email, c.author_time, c.author_offset, k.name, k.email,
                c.commit_time, c.commit_offset, m.text, c.has_files, c.file_count, c.additions, c.deletions
            FROM \(.table(of: ids)) batch CROSS JOIN commits c ON c.id = batch.value JOIN message m ON m.commit_id = c.id
            JOIN identity a ON a.id = c.author_identity JOIN identity k ON k.id = c.committer_identity
            """
        ) { row in
            func signature() -> Signature {
                Signature(
                    Identity(name: row.text(), email: row.text()), time: row.optionalInt(), offset: row.optionalInt())
            }
            try files.start(with: [row.value()])
            var changed: [FileChange] = []
            while try files.step() { changed.append(files.fileChange()) }
            return Commit(
                hash: try row.hash(), parents: try row.hashes(), author: signature(), committer: signature(),
                message: row.text(),
                changes: row.flag()
                    ? Changes(
                        files: changed, fileCount: row.optionalInt(), additions: row.optionalInt(),
                        deletions: row.optionalInt()) : nil)
        }
    }

    private func write(_ parsed: ParsedCommit, as reading: ImportVersion, token: Int, replacing existingID: Int?) throws
    {
        let (commit, changes) = (parsed.raw, parsed.raw.changes)
        try insertCommit.run(
            repositoryID, commit.hash.description, token, commit.parents.stored, try id(of: commit.author.identity),
            commit.author.time, commit.author.offset, try id(of: commit.committer.identity), commit.committer.time,
            commit.committer.offset, changes?.fileCount, changes?.additions, changes?.deletions, changes != nil,
            commit.message.utf8.count, parsed.digest, reading.value, parsed.type, parsed.pullRequest, parsed.subject)
        let commitID = existingID ?? connection.lastInsertedID
        for table: SQL in existingID == nil ? [] : ["message", "file_change", "credit", "mention"] {
            try connection.run("DELETE FROM \(table) WHERE commit_id = \(commitID)")
        }
        try messages.add(commitID, commit.message)
        for (position, file) in (changes?.files ?? []).enumerated() {
            try files.add(
                commitID, position, try id(ofPath: file.path), try file.previousPath.map(id(ofPath:)), file.additions,
                file.deletions)
        }
        for (position, coauthor) in parsed.coauthors.enumerated() {
            try credits.add(commitID, position, try id(of: coauthor))
        }
        for word in parsed.mentions { try mentions.add(commitID, word) }
    }

    private func id(of identity: Identity) throws -> Int {
        if let id = identities[identity] { return id }
        let found = try findIdentity.run(repositoryID, identity.name, identity.email)
        if found == nil { try insertIdentity.run(repositoryID, identity.name, identity.email) }
        identities[identity] = found ?? connection.lastInsertedID
        return found ?? connection.lastInsertedID
    }

    private func id(ofPath path: String) throws -> Int {
        if let id = paths[ExactText(path)] { return id }
        let found = try findPath.run(repositoryID, path)
        if found == nil { try insertPath.run(repositoryID, path) }
        paths[ExactText(path)] = found ?? connection.lastInsertedID
        return found ?? connection.lastInsertedID
    }
}

/// A commit with what its message holds, worked out before the one writer's turn begins.
struct ParsedCommit {
    let raw: Commit
    let subject: String
    let type: String?
    let pullRequest: Int?
    let coauthors: [Identity]
    let mentions: [String]
    /// Of everything in the commit but its identities, which derivation adds once they are mapped.
    let digest: Int

    init(_ commit: Commit) {
        let message = Message(commit.message)
        raw = commit
        (subject, type, pullRequest) = (message.subject, message.type, message.pullRequest)
        (coauthors, mentions) = (message.coauthors, message.mentions)
        var digest = Digest(of: [commit.hash.description, commit.message])
        digest.add(commit.author.time)
        digest.add(commit.changes?.files.count)
        for file in commit.changes?.files ?? [] {
            digest.add(file.path)
            digest.add(file.previousPath)
            digest.add(file.additions)
            digest.add(file.deletions)
        }
        self.digest = digest.value
    }
}

extension Signature {
    fileprivate func filled(from old: Signature) -> Signature {
        let isUnknown = identity.name.isEmpty && identity.email.isEmpty
        return Signature(isUnknown ? old.identity : identity, time: time ?? old.time, offset: offset ?? old.offset)
    }
}

extension Statement {
    func fileChange() -> FileChange {
        FileChange(path: text(), previousPath: optionalText(), additions: optionalInt(), deletions: optionalInt())
    }
}
