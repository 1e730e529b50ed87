import Fetching
import SQLite
import Text

/// Finds the folders that a repository's series of tags are named after, even those that are gone.
final class PackageFolders {
    struct Commits {
        /// Those that change each folder that was found, by its name.
        var byFolder: [String: Set<CommitID>] = [:]
        /// Whether a commit changes files only in such folders.
        var staysInside = IDTable<FetchedRow, Bool>()
    }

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

    func findCommits() throws -> Commits {
        var commits = Commits()
        guard !files.isEmpty else { return commits }
        var names = IDTable<Tables.Path, [String]>()
        for (name, ids) in files { for id in ids { names[id] = (names[id] ?? []) + [name] } }
        try repository.connection.forEachRow("SELECT commit_id, path_id, previous_path_id FROM file_change") { row in
            let commit: CommitID = row.id()
            let folders = names[row.id()] ?? []
            let earlierFolders = names[row.id()] ?? []
            for name in folders + earlierFolders { commits.byFolder[name, default: []].insert(commit) }
            commits.staysInside[commit] = !folders.isEmpty && commits.staysInside[commit] != false
        }
        return commits
    }
}
