import Commits
import Diagnostics
import SQLite
import Text

/// A repository's row, with its branches and tags.
struct StoredRepository {
    let connection: Connection
    let id: RepositoryID
    let identity: RepositoryIdentity
    let memo: String
    /// Commits with a greater id belong to a sync that has not finished.
    let publishedID: CommitID

    static func all(where condition: SQL = "1", in connection: Connection) throws -> [StoredRepository] {
        try connection.rows(
            """
            SELECT id, key, full_name, forge_kind, forge_url, memo, published_id FROM repository
            WHERE \(condition) ORDER BY key
            """
        ) { row in
            let id: RepositoryID = row.id()
            let identity = RepositoryIdentity(key: row.text(), fullName: row.text(), forge: row.forge())
            return StoredRepository(
                connection: connection, id: id, identity: identity, memo: row.text(),
                publishedID: row.id())
        }
    }

    /// Every branch that was synced and is not known to be deleted.
    func tips() throws -> [String: [ObjectID]] {
        try connection.dictionary("SELECT branch, shas FROM tip WHERE repository_id = \(id)") { row in
            (row.text(), try row.hashes())
        }
    }

    /// What the last sync of that selection found, without the tags. Nil if there was none, or its branch is gone.
    func state(for selection: BranchSelection) throws -> SourceState? {
        let all = try tips()
        return try connection.rows(
            """
            SELECT branches, mailmap, hidden_list, knows_ancestry_of_tags FROM selection WHERE repository_id = \(id)
            AND (label = \(selection.label) OR branches = \("refs/heads/" + selection.label))
            ORDER BY label = \(selection.label) DESC, label LIMIT 1
            """
        ) { row -> SourceState? in
            let branches = Set(row.text().split(separator: "\n").map(String.init))
            var state = SourceState()
            state.tips = all.filter { branches.contains($0.key) }
            state.branchNames = Set(all.keys)
            state.mailmap = row.text()
            state.hiddenList = row.text()
            state.knowsAncestryOfTags = row.flag()
            return state.tips.isEmpty && !branches.isEmpty ? nil : state
        }.first ?? nil
    }

    func tags() throws -> [String: ObjectID] {
        try connection.dictionary("SELECT name, sha FROM tag WHERE repository_id = \(id)") {
            ($0.text(), try $0.hash())
        }
    }

    /// The tips of every branch, and the tags.
    func references() throws -> SourceState {
        var state = SourceState()
        state.tips = try tips()
        state.tags = try tags()
        state.tagDates = try tagDates()
        return state
    }

    func tagDates() throws -> [String: Int] {
        try connection.dictionary("SELECT name, date FROM tag WHERE repository_id = \(id) AND date IS NOT NULL") {
            ($0.text(), $0.int())
        }
    }

    /// Every path that a stored commit changed.
    func paths() throws -> [(id: PathID, path: String)] {
        try connection.rows("SELECT id, path FROM path WHERE repository_id = \(id)") { ($0.id(), $0.text()) }
    }

    /// Identities and paths are shared by many rows, so deleting commits leaves them behind.
    func deleteUnusedRows() throws {
        try connection.run(
            """
            DELETE FROM identity WHERE repository_id = \(id) AND id NOT IN (
                SELECT author_identity FROM commits UNION ALL SELECT committer_identity FROM commits
                UNION ALL SELECT identity_id FROM credit)
            """)
        try connection.run(
            """
            DELETE FROM path WHERE repository_id = \(id) AND id NOT IN (
                SELECT path_id FROM file_change UNION ALL SELECT path_id FROM owned_file
                UNION ALL SELECT previous_path_id FROM file_change WHERE previous_path_id IS NOT NULL)
            """)
    }
}

extension StoredRepository {
    init?(key: String, in connection: Connection) throws {
        guard let found = try Self.all(where: "key = \(key)", in: connection).first else { return nil }
        self = found
    }

    /// Finds the repository, adding it if it is new.
    init(_ identity: RepositoryIdentity, in connection: Connection) throws {
        if let found = try StoredRepository(key: identity.key, in: connection) {
            self = found
            return
        }
        try connection.run("INSERT INTO repository (key, full_name) VALUES (\(identity.key), \(identity.fullName))")
        self.init(
            connection: connection, id: RepositoryID(connection.lastInsertedID), identity: identity, memo: "",
            publishedID: CommitID(0))
    }
}
