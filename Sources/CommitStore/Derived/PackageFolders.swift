import SQLite
import Text

/// Finds the folders that a repository's series of tags are named after, even those that are gone.
final class PackageFolders {
    private let repository: StoredRepository
    /// The files under each folder that was asked for.
    private var files: [String: [PathID]] = [:]

    init(of repository: StoredRepository) { self.repository = repository }

    /// Of several folders with that name, those nearest the top count, so that a test's fixture is not the package.
    func contains(_ name: String) throws -> Bool {
        let wanted = "/" + name.split(separator: "/").joined(separator: "/") + "/"
        let found = try repository.connection.rows(
            """
            SELECT id, substr(path, 1, instr('/' || path, \(wanted)) - 1) FROM path
            WHERE repository_id = \(repository.id) AND instr('/' || path, \(wanted))
            """
        ) { (id: $0.id() as PathID, depth: $0.text().utf8.count { $0 == .ascii("/") }) }
        guard let nearest = found.map(\.depth).min() else { return false }
        files[name] = found.filter { $0.depth == nearest }.map(\.id)
        return true
    }

    /// By the name of each folder that was found.
    func commitsChangingEach() throws -> [String: Set<CommitID>] {
        guard !files.isEmpty else { return [:] }
        var names = IDTable<Tables.Path, [String]>()
        for (name, ids) in files { for id in ids { names[id] = (names[id] ?? []) + [name] } }
        var commits: [String: Set<CommitID>] = [:]
        try repository.connection.forEachRow("SELECT commit_id, path_id, previous_path_id FROM file_change") { row in
            let commit: CommitID = row.id()
            for path: PathID in [row.id(), row.id()] {
                for name in names[path] ?? [] { commits[name, default: []].insert(commit) }
            }
        }
        return commits
    }
}
