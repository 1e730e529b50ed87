import CommitStore
import Fetching
import SQLite
import Text

/// A file or a folder of one repository. A folder's path ends in a slash, and is empty for the top.
struct PathName: Hashable, Sendable {
    let repository: RepositoryID
    let path: ExactText
}

/// Which files each selected commit changed, by how much.
struct FileChanges: Sendable {
    struct Change {
        /// A position in `files`.
        let file: Int32
        let additions: Int32
        let deletions: Int32
    }

    /// Both are positions in `files`.
    struct Rename {
        let old: Int
        let new: Int
    }

    private(set) var files: [PathName] = []
    private(set) var folders: [PathName] = []
    /// For each file, its first two levels, which say what a change was about in most projects: `Sources/` and
    /// `Sources/Site/`. They are positions in `folders`, and the same for a file that lies less deep.
    private(set) var foldersOfFiles: [(outer: Int, inner: Int)] = []
    private var changes: [Change] = []
    private var ranges = IDTable<FetchedRow, Range<Int>>()
    private var renames = IDTable<FetchedRow, [Rename]>()

    init(of ids: [CommitID], from perspective: Perspective, in snapshot: Snapshot) throws {
        let isSelected = IDTable(ids.lazy.map { ($0, true) })
        var all: [FileChangeSummary] = []
        try snapshot.forEachFileChange(of: ids, from: perspective) {
            if isSelected[$0.commit] != nil { all.append($0) }
        }
        let paths = try snapshot.paths(withIDs: IDTable(all.lazy.map { ($0.path, true) }).ids)
        let positions = IDTable(paths.indices.map { (paths[$0].id, Int32($0)) })
        files = paths.map { PathName(repository: $0.repository, path: ExactText($0.path)) }
        changes.reserveCapacity(all.count)
        for change in all {
            guard let file = positions[change.path] else { continue }
            ranges[change.commit] = (ranges[change.commit]?.lowerBound ?? changes.count)..<changes.count + 1
            changes.append(Change(file: file, additions: change.additions, deletions: change.deletions))
        }
        findFolders()
        try findRenames(in: snapshot)
    }

    func forEachChange(of commit: CommitID, _ body: (Change) -> Void) {
        for position in ranges[commit] ?? 0..<0 { body(changes[position]) }
    }

    /// Those whose old name one of the commits changed too.
    func renames(in commit: CommitID) -> [Rename] { renames[commit] ?? [] }

    private mutating func findRenames(in snapshot: Snapshot) throws {
        let entity = CommitEntity.usual
        let path = entity.field("files.path")
        let previousPath = entity.field("files.previousPath")
        // A predicate on the key path would be refused wherever some commit's files are unknown.
        let condition: SQL = "e.commit_id IN (SELECT commit_id FROM file_change WHERE previous_path_id IS NOT NULL)"
        let renaming = try Query(FetchRequest(matching: .sql(condition, meaning: "renames a file"))).plan
        let ids = try snapshot.fetch(renaming).ids.filter { ranges[$0] != nil }
        let records = try snapshot.records(
            of: Projection(of: renaming.entity, fields: [path, previousPath]), withIDs: ids)
        let positions = Dictionary(zip(files, files.indices)) { first, _ in first }
        for (id, record) in zip(ids, records) {
            guard let first = ranges[id]?.first else { continue }
            let repository = files[Int(changes[first].file)].repository
            renames[id] = record.members(at: path).compactMap { file in
                func position(of field: Field) -> Int? {
                    file[field].text.flatMap { positions[PathName(repository: repository, path: ExactText($0))] }
                }
                guard let old = position(of: previousPath), let new = position(of: path) else { return nil }
                return Rename(old: old, new: new)
            }
        }
    }

    private mutating func findFolders() {
        var positions: [PathName: Int] = [:]
        for file in files {
            let bytes = file.path.text.bytes
            func folder(endingAt slash: Int?) -> Int {
                let name = PathName(repository: file.repository, path: ExactText(slash.map { bytes[...$0].text } ?? ""))
                if let known = positions[name] { return known }
                positions[name] = folders.count
                folders.append(name)
                return folders.count - 1
            }
            let first = bytes.position(of: .ascii("/"), from: 0)
            let second = first.flatMap { bytes.position(of: .ascii("/"), from: $0 + 1) }
            let levels = (folder(endingAt: first), folder(endingAt: second ?? first))
            foldersOfFiles.append(levels)
        }
    }
}
