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
    private var folderOfFile: [Int32] = []
    private var changedFiles: [Int32] = []
    private var ranges: [Range<Int32>]

    init(of positions: CommitPositions, in snapshot: Snapshot) throws {
        var fileNumbers: [Int32: Int32] = [:]
        var folderNumbers: [Int32: [ExactText: Int32]] = [:]
        for (id, repositoryID, path) in try snapshot.paths() {
            fileNumbers[id] = Int32(files.count)
            files.append(Place(path: path, repositoryID: repositoryID))
            let folder = ExactText(Self.folder(of: path))
            let number = folderNumbers[repositoryID]?[folder] ?? Int32(folders.count)
            if number == folders.count {
                folderNumbers[repositoryID, default: [:]][folder] = number
                folders.append(Place(path: folder.text, repositoryID: repositoryID))
            }
            folderOfFile.append(number)
        }
        ranges = Array(repeating: 0..<0, count: positions.count)
        try snapshot.forEachFileChange(ofCommits: positions.ids) { commitID, pathID, added, deleted in
            guard let commit = positions[commitID], let file = fileNumbers[pathID] else { return }
            let end = Int32(changedFiles.count)
            ranges[commit] = (ranges[commit].isEmpty ? end : ranges[commit].lowerBound)..<end + 1
            changedFiles.append(file)
            files[Int(file)].count(commit: commit, added: added, deleted: deleted)
            folders[Int(folderOfFile[Int(file)])].count(commit: commit, added: added, deleted: deleted)
        }
    }

    /// Calls `body` once for each of the commits and each file, or folder, that it changed.
    func forEachTouch(of commits: [Int], inFolders: Bool, _ body: (_ commit: Int, _ place: Int) -> Void) {
        var lastCommits = [Int](repeating: -1, count: inFolders ? folders.count : files.count)
        for commit in commits {
            for position in ranges[commit] {
                let file = Int(changedFiles[Int(position)])
                let place = inFolders ? Int(folderOfFile[file]) : file
                if lastCommits[place] != commit { body(commit, place) }
                lastCommits[place] = commit
            }
        }
    }

    /// The first two levels say what a change was about in most projects: `Sources/Site/`.
    private static func folder(of path: String) -> String {
        let bytes = path.bytes
        guard let first = bytes.position(of: .ascii("/"), from: 0) else { return "" }
        return bytes[...(bytes.position(of: .ascii("/"), from: first + 1) ?? first)].text
    }
}
