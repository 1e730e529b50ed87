import Bytes
import Commits
import Diagnostics
import SQLite

/// A repository's row, with its branches and tags.
struct StoredRepository {
    let connection: Connection
    let id: Int
    let identity: RepositoryIdentity
    let mailmap: String
    let memo: String
    let publishedID: Int

    static func all(where condition: SQL = "1", in connection: Connection) throws -> [StoredRepository] {
        try connection.rows(
            """
            SELECT id, key, full_name, forge_kind, forge_url, mailmap, memo, published_id FROM repository
            WHERE \(condition) ORDER BY key
            """
        ) { row in
            let id = row.int()
            let identity = RepositoryIdentity(key: row.text(), fullName: row.text(), forge: row.forge())
            return StoredRepository(
                connection: connection, id: id, identity: identity, mailmap: row.text(), memo: row.text(),
                publishedID: row.int())
        }
    }

    /// Every branch that was synced and is not known to be deleted.
    func tips() throws -> [String: [CommitHash]] {
        try connection.dictionary("SELECT branch, shas FROM tip WHERE repository_id = \(id)") { row in
            (row.text(), try row.hashes())
        }
    }

    /// Nil if that selection was never synced.
    func tips(for selection: BranchSelection) throws -> [String: [CommitHash]]? {
        let all = try tips()
        guard let branches = try branches(for: selection) else {
            return all.first { $0.key == "refs/heads/" + selection.label }.map { [$0.key: $0.value] }
        }
        return all.filter { branches.contains($0.key) }
    }

    func branches(for selection: BranchSelection) throws -> Set<String>? {
        try connection.rows("SELECT branches FROM selection WHERE repository_id = \(id) AND label = \(selection.label)")
        {
            Set($0.text().split(separator: "\n").map(String.init))
        }.first
    }

    func tags() throws -> [String: CommitHash] {
        try connection.dictionary("SELECT name, sha FROM tag WHERE repository_id = \(id)") {
            ($0.text(), try $0.hash())
        }
    }

    func state() throws -> SourceState {
        var state = SourceState()
        (state.tips, state.tags, state.mailmap) = (try tips(), try tags(), mailmap)
        return state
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
            connection: connection, id: connection.lastInsertedID, identity: identity, mailmap: "", memo: "",
            publishedID: 0)
    }
}

extension CommitHash: SQLBindable {
    package var sqlValue: SQLValue { .text(description) }
}

extension [CommitHash] {
    var stored: String { map(\.description).joined(separator: " ") }
}

extension Statement {
    func hash() throws -> CommitHash { try withBytes(Self.hash) }

    func hashes() throws -> [CommitHash] {
        var hashes: [CommitHash] = []
        try appendHashes(to: &hashes)
        return hashes
    }

    func appendHashes(to hashes: inout [CommitHash]) throws {
        try withBytes { list in
            let width = list.count > 40 && list[40] != .space ? 64 : 40
            for start in stride(from: 0, to: list.count, by: width + 1) {
                hashes.append(try Self.hash(UnsafeBufferPointer(rebasing: list[start...].prefix(width))))
            }
        }
    }

    func forge() -> Forge? {
        let (kind, url) = (text(), text())
        return Forge.Kind(rawValue: kind).map { Forge(kind: $0, url: url) }
    }

    private static func hash(_ digits: UnsafeBufferPointer<UInt8>) throws -> CommitHash {
        guard let hash = CommitHash(digits: digits) else {
            throw Connection.damaged("the store", "a hash is unreadable")
        }
        return hash
    }
}
