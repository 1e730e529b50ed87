import SQLite

/// A text file at the tip, with the number of its lines that `git blame` gives to each commit.
package struct OwnedFile: Sendable {
    package let id: PathID
    package let repository: RepositoryID
    package let path: String
    package let isGenerated: Bool
    package fileprivate(set) var lines: [(commit: CommitID, count: Int)] = []
}

extension Snapshot {
    /// Those that are not excluded, by repository and then by path. A repository whose ownership is unknown has none.
    package func ownedFiles() throws -> [OwnedFile] {
        var files = try rows(
            """
            SELECT p.id, p.repository_id, p.path, is_generated FROM member r CROSS JOIN ownership USING (tip_id)
            CROSS JOIN path p ON p.repository_id = r.repository_id CROSS JOIN owned_file ON path_id = p.id
            WHERE p.id NOT IN excluded_path ORDER BY fold_case(r.name), r.name, p.path
            """
        ) { OwnedFile(id: $0.id(), repository: $0.id(), path: $0.text(), isGenerated: $0.flag()) }
        let positions = IDTable(files.indices.map { (files[$0].id, $0) })
        try forEachRow("SELECT path_id, commit_id, line_count FROM owned_lines") { row in
            if let position = positions[row.id()] { files[position].lines.append((row.id(), row.int())) }
        }
        return files
    }
}
