import CommitStore
import Text

/// The files and folders that the selected commits changed, with their totals.
struct Places: Sendable {
    private struct Change {
        let commit: Int32
        let pathID: Int32
        let added: Int32
        let deleted: Int32
    }

    /// Those that the added commits changed.
    private(set) var changedFiles: [Place]
    /// Enough of the others to know the busiest.
    let otherFiles: [Place]
    let fileCount: Int
    private(set) var folders: [Place]
    /// For each author, their folders' positions in `folders`, and their commits there.
    private(set) var foldersOfAuthors: [Int32: [(position: Int, count: Int)]] = [:]
    /// For each folder, the last of the added commits that changed it.
    private var lastCommits: [Int32?] = []

    /// The ledger's totals with those of `added` on top.
    init(adding added: [(id: Int, authorID: Int32)], to ledger: Ledger, in snapshot: Snapshot) throws {
        let positions = IDTable(added.indices.lazy.map { (added[$0].id, Int32($0)) })
        var changes: [Change] = []
        try snapshot.forEachFileChange(in: IDRangeFilter(added.map { $0.id })) { commitID, pathID, added, deleted in
            guard let commit = positions[commitID] else { return }
            changes.append(Change(commit: commit, pathID: pathID, added: added, deleted: deleted))
        }
        changedFiles = try snapshot.files(IDTable(changes.lazy.map { ($0.pathID, true) }).ids, in: ledger)
        let files = IDTable(changedFiles.enumerated().map { ($1.number, $0) })
        otherFiles = try snapshot.busiestFiles(in: ledger, limit: FilesPage.shownFiles).filter {
            files[$0.number] == nil
        }
        fileCount = try snapshot.fileCount(in: ledger) + changedFiles.count { $0.commitCount == 0 }
        folders = try snapshot.folders(in: ledger)

        let foldersOfFiles = findFolders()
        lastCommits = folders.map { _ in nil }
        for change in changes {
            guard let file = files[change.pathID] else { continue }
            let author = added[Int(change.commit)].authorID
            Self.count(change, by: author, in: &changedFiles[file])
            let (outer, inner) = foldersOfFiles[file]
            count(change, by: author, inFolder: outer)
            if inner != outer { count(change, by: author, inFolder: inner) }
        }
        for (position, folder) in folders.enumerated() {
            for (author, count) in folder.authors {
                foldersOfAuthors[author, default: []].append((position, Int(count)))
            }
        }
    }

    var changedFolders: [Place] { folders.indices.filter { lastCommits[$0] != nil }.map { folders[$0] } }

    private mutating func count(_ change: Change, by author: Int32, inFolder folder: Int) {
        Self.count(change, by: lastCommits[folder] == change.commit ? nil : author, in: &folders[folder])
        lastCommits[folder] = change.commit
    }

    /// `author` is nil if the commit has been counted there already.
    private static func count(_ change: Change, by author: Int32?, in place: inout Place) {
        (place.additions, place.deletions) = (
            place.additions &+ Int(change.added), place.deletions &+ Int(change.deleted)
        )
        guard let author else { return }
        place.commitCount += 1
        place.authors[author, default: 0] += 1
    }

    /// For each changed file, its first two levels, which say what a change was about in most projects: `Sources/` and
    /// `Sources/Site/`. It adds the folders that are new.
    private mutating func findFolders() -> [(outer: Int, inner: Int)] {
        var positions: [Int32: [ExactText: Int]] = [:]
        for (position, folder) in folders.enumerated() {
            positions[folder.repositoryID, default: [:]][ExactText(folder.path)] = position
        }
        return changedFiles.map { file in
            let bytes = file.path.bytes
            func folder(endingAt slash: Int?) -> Int {
                let name = ExactText(slash.map { bytes[...$0].text } ?? "")
                if let known = positions[file.repositoryID]?[name] { return known }
                positions[file.repositoryID, default: [:]][name] = folders.count
                folders.append(Place(number: folders.count, repositoryID: file.repositoryID, path: name.text))
                return folders.count - 1
            }
            let first = bytes.position(of: .ascii("/"), from: 0)
            let second = first.flatMap { bytes.position(of: .ascii("/"), from: $0 + 1) }
            return (folder(endingAt: first), folder(endingAt: second ?? first))
        }
    }
}
