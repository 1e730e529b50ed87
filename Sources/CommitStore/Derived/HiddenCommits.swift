import Commits
import SQLite

/// The stored commits that a hidden list names by hash, and their copies.
struct HiddenCommits {
    /// For each hand-typed hash that names no commit.
    private(set) var warnings: [String] = []
    private var ids: Set<CommitID> = []

    init(_ list: HiddenList, among repositories: [RepositoryInputs], in connection: Connection) throws {
        let isInScope: SQL = "c.repository_id IN \(.list(of: repositories.map(\.stored.id)))"
        var copyKeys: Set<CopyKey> = []
        for line in list.lines {
            guard case .commit(let hash, let recorded) = line.item else { continue }
            let named = try connection.copyKeys(where: "\(isInScope) AND \(.hash("c.sha", begins: hash))")
            ids.formUnion(named.map(\.id))
            // A line without a key must go on hiding copies after the commit itself has been rewritten away.
            for key in recorded == nil ? named.compactMap(\.key) : [] {
                try connection.insert(
                    into: "hidden_commit", ["sha": hash, "copy_key": key.description], replacing: true)
            }
            let remembered = try connection.rows("SELECT copy_key FROM hidden_commit WHERE sha = \(hash)") { $0.text() }
            let keys = remembered.compactMap(CopyKey.init) + [recorded].compactMap { $0 }
            copyKeys.formUnion(keys)
            if named.isEmpty, keys.isEmpty, !line.isConfirmed {
                warnings.append("\(line.place): no commit begins with \(hash), so this line hides nothing")
            }
        }
        guard !copyKeys.isEmpty else { return }
        let candidates = try connection.copyKeys(
            where: "\(isInScope) AND c.author_time IN \(.list(of: copyKeys.map(\.authorTime)))")
        ids.formUnion(candidates.filter { $0.key.map(copyKeys.contains) == true }.map(\.id))
    }

    func contains(_ id: CommitID) -> Bool { !ids.isEmpty && ids.contains(id) }
}

extension Connection {
    /// Of the commits `c` for which the condition holds.
    func copyKeys(where condition: SQL) throws -> [(id: CommitID, key: CopyKey?)] {
        try rows(
            """
            SELECT c.id, i.email, c.author_time, c.subject FROM commits c CROSS JOIN identity i ON i.id = c.author_identity
            WHERE \(condition)
            """
        ) { ($0.id(), CopyKey(address: $0.text(), authorTime: $0.optionalInt(), subject: $0.text())) }
    }
}

extension SQL {
    /// Whether a column's hash begins with these digits, in a form that an index can answer.
    static func hash(_ column: SQL, begins digits: String) -> SQL {
        "\(column) BETWEEN \(digits.lowercased()) AND \(digits.lowercased() + "g")"
    }
}
