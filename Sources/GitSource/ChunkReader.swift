import Commits
import Platform
import Text

/// Reads some commits whole and saves them: `ChangeLister` lists their changes, and `ChangeCounter` counts the lines.
final class ChunkReader {
    private let clone: Clone
    private let objects: ObjectReader
    private let target: any SyncTarget
    /// The last batch is saved while the next is read, since saving often waits for the disk or for its turn.
    private var saving: Background<Void>?

    init(clone: Clone, target: any SyncTarget) {
        self.clone = clone
        self.target = target
        objects = clone.makeObjectReader()
    }

    /// Waits until all that was read is saved.
    func finish() throws { try saving.take()?.value() }

    func read(_ hashes: [ObjectID]) throws {
        var rest = hashes[...]
        while !rest.isEmpty {
            var list = try ChangeLister(clone: clone, objects: objects).list(&rest)
            try count(&list)
            for (index, share) in list.shares.enumerated() {
                let isMerge = list.commits[index].parents.count > 1
                guard isMerge || clone.knowsFiles(of: list.commits[index].hash) else { continue }
                list.commits[index].changes = summary(of: list.changes[share])
            }
            try save(list.commits)
        }
    }

    private func count(_ list: inout ChangeList) throws {
        let commitCount = list.commits.count
        var reported = 0
        if clone.omission == .nothing {
            let order = Array(list.shares.joined())
            var counter = ChangeCounter(objects: objects)
            try counter.count(&list.changes, in: order) { done in
                let reached = commitCount * done / order.count
                target.advance(by: reached - reported)
                reported = reached
            }
        }
        target.advance(by: commitCount - reported)
    }

    private func save(_ commits: [Commit]) throws {
        try finish()
        saving = Background { [clone, target] in
            guard clone.isShallow else { return try target.save(commits, as: clone.importVersion) }
            try target.save(commits.filter { clone.boundary[$0.hash] == nil }, as: clone.importVersion)
            try target.save(commits.filter { clone.boundary[$0.hash] != nil }, as: .provisional)
        }
    }

    private func summary(of changes: ArraySlice<RawChange>) -> Changes {
        let files = changes.map(\.file)
        guard clone.omission != .nothing, !changes.isEmpty else { return Changes(counted: files) }
        // Without contents, a file that was added and one that was deleted may or may not be one rename.
        let mayHoldRename = changes.contains { $0.old == nil } && changes.contains { $0.new == nil }
        return Changes(files: files, fileCount: mayHoldRename ? nil : files.count, additions: nil, deletions: nil)
    }
}
