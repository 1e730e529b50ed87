import Bytes
import CommitStore

/// Which files and folders each selected commit changed.
struct FileChanges: Sendable {
    /// A file or a folder, with its totals.
    struct Place {
        let path: String
        let repositoryID: Int32
        var commitCount = 0
        var additions = 0
        var deletions = 0
        fileprivate var lastCommit = -1

        fileprivate mutating func count(commit: Int, added: Int, deleted: Int) {
            if lastCommit != commit { (commitCount, lastCommit) = (commitCount + 1, commit) }
            (additions, deletions) = (additions &+ added, deletions &+ deleted)
        }
    }

    private(set) var files: [Place] = []
    private(set) var folders: [Place] = []
    /// The first two levels say what a change was about in most projects: `Sources/` and `Sources/Site/`.
    private var foldersOfFile: [(outer: Int, inner: Int)] = []
    private var changedFiles: [Int32] = []
    private var ranges: [Range<Int32>] = []

    init(of positions: CommitPositions, in snapshot: Snapshot) throws {
        let paths = try snapshot.paths()
        let fileNumbers = IDTable(paths.enumerated().map { ($1.id, Int32($0)) })
        var folderNumbers: [Int32: [ExactText: Int]] = [:]
        for (_, repositoryID, path) in paths {
            files.append(Place(path: path, repositoryID: repositoryID))
            let bytes = path.bytes
            func folder(endingAt slash: Int?) -> Int {
                let name = ExactText(slash.map { bytes[...$0].text } ?? "")
                if let known = folderNumbers[repositoryID]?[name] { return known }
                folderNumbers[repositoryID, default: [:]][name] = folders.count
                folders.append(Place(path: name.text, repositoryID: repositoryID))
                return folders.count - 1
            }
            let first = bytes.position(of: .ascii("/"), from: 0)
            let second = first.flatMap { bytes.position(of: .ascii("/"), from: $0 + 1) }
            foldersOfFile.append((folder(endingAt: first), folder(endingAt: second ?? first)))
        }
        ranges = Array(repeating: 0..<0, count: positions.count)
        try snapshot.forEachFileChange(in: positions.set) { commitID, pathID, added, deleted in
            guard let commit = positions[commitID], let file = fileNumbers[pathID] else { return }
            let end = Int32(changedFiles.count)
            ranges[commit] = (ranges[commit].isEmpty ? end : ranges[commit].lowerBound)..<end + 1
            changedFiles.append(file)
            files[Int(file)].count(commit: commit, added: added, deleted: deleted)
            let (outer, inner) = foldersOfFile[Int(file)]
            folders[outer].count(commit: commit, added: added, deleted: deleted)
            if inner != outer { folders[inner].count(commit: commit, added: added, deleted: deleted) }
        }
    }

    /// Calls `body` once for each of the commits and each file, or folder, that it changed.
    func forEachTouch(of commits: [Int], inFolders: Bool, _ body: (_ commit: Int, _ place: Int) -> Void) {
        var seen: [Int] = []
        for commit in commits {
            seen.removeAll(keepingCapacity: true)
            func touch(folder: Int) {
                guard seen.last != folder, !seen.contains(folder) else { return }
                seen.append(folder)
                body(commit, folder)
            }
            for position in ranges[commit] {
                let file = Int(changedFiles[Int(position)])
                if inFolders {
                    touch(folder: foldersOfFile[file].outer)
                    touch(folder: foldersOfFile[file].inner)
                } else {
                    body(commit, file)
                }
            }
        }
    }
}
