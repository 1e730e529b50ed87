import CommitStore
import SQLite
import Text

/// How much some commits changed one file or folder.
struct PathTotals {
    enum Level {
        case files, folders
    }

    let name: PathName
    fileprivate(set) var indices: [CommitIndex] = []
    fileprivate(set) var additions = 0
    fileprivate(set) var deletions = 0
}

extension CommitList {
    /// The files, or the folders down to two levels, that most of these commits changed.
    func busiest(_ level: PathTotals.Level, limit: Int) throws -> [PathTotals] {
        let changes = try table.fileChanges()
        let names = level == .files ? changes.files : changes.folders
        var totals: [PathTotals] = []
        var slots = IDTable<PathName, Int>()
        func add(_ change: FileChanges.Change, of index: CommitIndex, to position: Int) {
            let slot = slots[RowID(position)] ?? totals.count
            if slot == totals.count {
                slots[RowID(position)] = slot
                totals.append(PathTotals(name: names[position]))
            }
            if totals[slot].indices.last != index { totals[slot].indices.append(index) }
            totals[slot].additions += Int(change.additions)
            totals[slot].deletions += Int(change.deletions)
        }
        for index in indices {
            changes.forEachChange(of: table.commits[index].id) { change in
                guard level == .folders else { return add(change, of: index, to: Int(change.file)) }
                let (outer, inner) = changes.foldersOfFiles[Int(change.file)]
                add(change, of: index, to: outer)
                if inner != outer { add(change, of: index, to: inner) }
            }
        }
        func rank(_ name: PathName) -> Int {
            table.directory.repositories.firstIndex { $0.record.id == name.repository } ?? 0
        }
        return totals.highest(limit, by: \.indices.count) { left, right in
            left.name.path == right.name.path
                ? rank(left.name) < rank(right.name) : left.name.path.text.precedes(right.name.path.text)
        }
    }
}
