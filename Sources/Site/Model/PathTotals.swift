import CommitStore
import Text

/// How much some commits changed one file or folder.
struct PathTotals {
    enum Level {
        case files, folders
    }

    let name: PathName
    /// Its place in the counts of its level.
    let position: Int
    fileprivate(set) var indices: [CommitIndex] = []
    fileprivate(set) var additions = 0
    fileprivate(set) var deletions = 0
}

extension CommitList {
    /// The files, or the folders down to two levels, that most of these commits changed.
    func busiest(_ level: PathTotals.Level, limit: Int) throws -> [PathTotals] {
        let changes = try table.fileChanges()
        let names = level == .files ? changes.files : changes.folders
        let counts = try counts(level)
        func rank(_ name: PathName) -> Int {
            table.directory.repositories.firstIndex { $0.record.id == name.repository } ?? 0
        }
        func precedes(_ left: PathName, _ right: PathName) -> Bool {
            left.path == right.path ? rank(left) < rank(right) : left.path.text.precedes(right.path.text)
        }
        let busiest = counts.indices.filter { counts[$0] > 0 }
            .highest(limit, by: { counts[$0] }, tieBreak: { precedes(names[$0], names[$1]) })
        var totals = busiest.map { PathTotals(name: names[$0], position: $0) }
        var slots = [Int?](repeating: nil, count: names.count)
        for (slot, position) in busiest.enumerated() { slots[position] = slot }
        forEachChange(at: level, in: changes) { index, position, change in
            guard let slot = slots[position] else { return }
            if totals[slot].indices.last != index { totals[slot].indices.append(index) }
            totals[slot].additions += Int(change.additions)
            totals[slot].deletions += Int(change.deletions)
        }
        return totals
    }

    /// For each of the table's changed files or folders, how many of these commits changed it.
    func counts(_ level: PathTotals.Level) throws -> [Int] {
        let changes = try table.fileChanges()
        var counts = [Int](repeating: 0, count: level == .files ? changes.files.count : changes.folders.count)
        var lastCommits = [CommitIndex?](repeating: nil, count: counts.count)
        forEachChange(at: level, in: changes) { index, position, _ in
            if lastCommits[position] != index { counts[position] += 1 }
            lastCommits[position] = index
        }
        return counts
    }

    /// `position` is that of the file, or of each of its two folders.
    private func forEachChange(
        at level: PathTotals.Level, in changes: FileChanges,
        _ body: (CommitIndex, _ position: Int, FileChanges.Change) -> Void
    ) {
        let commits = table.commits
        let foldersOfFiles = changes.foldersOfFiles
        for index in indices {
            changes.forEachChange(of: commits[index].id) { change in
                guard level == .folders else { return body(index, Int(change.file), change) }
                let (outer, inner) = foldersOfFiles[Int(change.file)]
                body(index, outer, change)
                if inner != outer { body(index, inner, change) }
            }
        }
    }
}
