import Commits
import SQLite

extension Connection {
    /// Stored commits as their source gave them.
    func commits(withIDs ids: [CommitID]) throws -> [Commit] {
        let files = try prepare(
            """
            SELECT p.path, q.path, f.additions, f.deletions FROM file_change f
            JOIN path p ON p.id = f.path_id LEFT JOIN path q ON q.id = f.previous_path_id
            WHERE f.commit_id = ? ORDER BY f.position
            """)
        return try rows(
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
}

extension Statement {
    func fileChange() -> FileChange {
        FileChange(path: text(), previousPath: optionalText(), additions: optionalInt(), deletions: optionalInt())
    }
}
