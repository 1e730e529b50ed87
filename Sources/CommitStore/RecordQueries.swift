import Commits
import Fetching
import SQLite

extension Snapshot {
    package func summaries(of ids: [Int]) throws -> [CommitSummary] {
        var summaries: [CommitSummary] = []
        summaries.reserveCapacity(ids.count)
        let columns: SQL = """
            e.commit_id, e.digest, e.date, e.repository_id, e.author_id, e.committer_id, e.release_id, e.ordinal, e.message_size,
            e.file_count, e.additions, e.deletions, e.hour_of_week, e.is_merge
            """
        for start in stride(from: 0, to: ids.count, by: Projection.batchSize) {
            summaries += try rows(
                CommitEntity.entity.select([columns], for: ids[start...].prefix(Projection.batchSize))
            ) {
                CommitSummary(
                    id: $0.int(), digest: $0.int(), date: $0.optionalInt(), repositoryID: $0.int32(),
                    authorID: $0.int32(),
                    committerID: $0.int32(), releaseID: $0.int32(), ordinal: $0.int32(), messageSize: $0.int32(),
                    size: $0.changeSize(),
                    hourOfWeek: $0.optionalInt().map { UInt8($0.magnitude % 168) }, isMerge: $0.flag())
            }
        }
        return try whole(summaries, for: ids)
    }

    package func headlines(of ids: [Int]) throws -> [CommitHeadline] {
        let headlines = try rows(
            """
            SELECT sha, subject, c.type, pull_request
            FROM \(.table(of: ids)) batch CROSS JOIN commits c ON c.id = batch.value
            """
        ) { CommitHeadline(sha: $0.text(), subject: $0.text(), type: $0.optionalText(), pullRequest: $0.optionalInt()) }
        return try whole(headlines, for: ids)
    }

    /// With at most `fileLimit` files each.
    package func details(of ids: [Int], fileLimit: Int) throws -> [CommitDetails] {
        let columns: SQL = "m.text, c.author_time, ai.email, ci.name, ci.email"
        var details = try rows(CommitEntity.entity.select([columns], for: ids)) {
            CommitDetails(
                message: $0.text(), authorDate: $0.optionalInt(), authorEmail: $0.text(),
                committerName: $0.optionalText(),
                committerEmail: $0.optionalText())
        }
        details = try whole(details, for: ids)
        try forEachRow(
            """
            SELECT batch.key, p.path, q.path, f.additions, f.deletions
            FROM \(.table(of: ids)) batch CROSS JOIN file_change f ON f.commit_id = batch.value
            LEFT JOIN path p ON p.id = f.path_id LEFT JOIN path q ON q.id = f.previous_path_id
            WHERE f.path_id NOT IN excluded_path
            """
        ) { row in
            let index = row.int()
            if details[index].files.count < fileLimit { details[index].files.append(row.fileChange()) }
        }
        return details
    }

    /// A to Z by lowercased name.
    package func authors() throws -> [AuthorRecord] { try connection.use { try AuthorRecord.all(in: $0) } }

    /// Each name that a hidden person goes by in commits, folded to one letter case.
    package func hiddenNames() throws -> Set<String> {
        Set(
            try rows(
                "SELECT fold(i.name, 1) FROM identity i JOIN member USING (repository_id) JOIN alias k ON k.identity_id = i.id WHERE k.name IS NULL"
            ) { $0.text() })
    }

    /// Newest first.
    package func releases() throws -> [ReleaseRecord] {
        try rows(
            """
            SELECT v.id, v.repository_id, v.name, v.date FROM release v JOIN member r USING (repository_id)
            ORDER BY v.date DESC, v.position DESC, r.name
            """
        ) { ReleaseRecord(id: $0.int32(), repositoryID: $0.int32(), name: $0.text(), date: $0.optionalInt()) }
    }

    package func repositories() throws -> [RepositoryRecord] {
        try rows(
            """
            SELECT id, name, key, full_name, forge_kind, forge_url, commit_count, first_date, is_partial
            FROM member JOIN repository ON id = repository_id ORDER BY fold(name, 1), name
            """
        ) {
            RepositoryRecord(
                id: $0.int32(), name: $0.text(),
                identity: RepositoryIdentity(key: $0.text(), fullName: $0.text(), forge: $0.forge()),
                commitCount: $0.int(), firstDate: $0.optionalInt(), isPartial: $0.flag())
        }
    }

    /// Each commit's are in the order of its message.
    package func coauthors(in commits: IDRangeFilter) throws -> [(commitID: Int, authorID: Int32, email: String)] {
        try rows(
            "SELECT commit_id, author_id, email FROM coauthor WHERE commit_id \(commits.condition) ORDER BY commit_id, position"
        ) {
            ($0.int(), $0.int32(), $0.text())
        }
    }

    package func mentions(in commits: IDRangeFilter) throws -> [Mention] {
        try rows(
            """
            SELECT m.commit_id, m.word, t.id, t.sha, target.date
            FROM mention m CROSS JOIN entry e ON e.commit_id = m.commit_id
            CROSS JOIN commits t ON t.repository_id = e.repository_id AND t.sha BETWEEN m.word AND m.word || 'g'
            CROSS JOIN entry target ON target.commit_id = t.id
            WHERE m.commit_id \(commits.condition) GROUP BY m.commit_id, m.word HAVING count(*) = 1
            """
        ) {
            Mention(
                commitID: $0.int(), word: $0.text(), targetID: $0.int(), targetSHA: $0.text(),
                targetDate: $0.optionalInt())
        }
    }

    /// Streams file changes, commit by commit.
    package func forEachFileChange(
        in commits: IDRangeFilter,
        _ body: (_ commitID: Int, _ pathID: Int32, _ added: Int32, _ deleted: Int32) -> Void
    ) throws {
        try forEachRow(
            """
            SELECT commit_id, path_id, additions, deletions FROM file_change
            WHERE commit_id \(commits.condition)
            """
        ) { body($0.int(), $0.int32(), $0.int32(), $0.int32()) }
    }

    func rows<Row>(_ sql: SQL, _ read: (Statement) throws -> Row) throws -> [Row] {
        try connection.use { try $0.rows(sql, read) }
    }

    func forEachRow(_ sql: SQL, _ body: (Statement) throws -> Void) throws {
        try connection.use { try $0.forEachRow(sql, body) }
    }

    private func whole<Row>(_ rows: [Row], for ids: [Int]) throws -> [Row] {
        guard rows.count == ids.count else { throw Connection.damaged(connection.use(\.path), "a commit is missing") }
        return rows
    }
}

extension AuthorRecord {
    static func all(where condition: SQL = "1", in connection: Connection) throws -> [AuthorRecord] {
        try connection.rows(
            """
            SELECT id, name, lowercase_name, canonical_name, is_bot, commit_count, coauthored_count, additions,
                deletions, first_date, last_date
            FROM author WHERE \(condition) ORDER BY lowercase_name, name
            """
        ) {
            AuthorRecord(
                id: $0.int32(), name: $0.text(), lowercaseName: $0.text(), canonicalName: $0.text(), isBot: $0.flag(),
                commitCount: $0.int(), coauthoredCount: $0.int(), additions: $0.optionalInt(),
                deletions: $0.optionalInt(), firstDate: $0.optionalInt(), lastDate: $0.optionalInt())
        }
    }
}

extension Statement {
    func int32() -> Int32 { Int32(truncatingIfNeeded: int()) }
}
