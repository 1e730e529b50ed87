import Commits
import Platform
import Text

/// Reads some commits whole and saves them: git lists their changes, and `ChangeCounter` counts the lines.
final class ChunkReader {
    /// Bounds memory where commits are large. Batches are otherwise as large as they come, since each transaction
    /// rewrites most of the store's index of hashes.
    private static let changesPerBatch = 100_000

    private let clone: Clone
    private let target: any SyncTarget
    /// The last batch is saved while the next is read, since saving often waits for the disk or for its turn.
    private var saving: Background<Void>?

    init(clone: Clone, target: any SyncTarget) {
        self.clone = clone
        self.target = target
    }

    /// Waits until all that was read is saved.
    func finish() throws { try saving.take()?.value() }

    func read(_ hashes: [ObjectID]) throws {
        var output = DiffTreeOutput(
            try clone.git.run(command + DiffTreeOutput.arguments, input: hashes.asLines, expecting: 2000 * hashes.count)
        )
        var expected = hashes[...]
        while !expected.isEmpty {
            var (commits, changes): ([Commit], [RawChange]) = ([], [])
            // Each commit's share of `changes`, where that is known.
            var shares: [Range<Int>?] = []
            commits.reserveCapacity(expected.count)
            while changes.count < Self.changesPerBatch, let hash = expected.popFirst() {
                let start = changes.count
                guard var commit = try output.next(addingChangesTo: &changes), commit.hash == hash else {
                    throw DiffTreeOutput.unreadable
                }
                // A shallow clone's oldest commit only seems to add every file. A merge has no changes of its own.
                if let parents = clone.boundary[hash] {
                    commit.parents = parents
                    changes.removeSubrange(start...)
                }
                let isKnown = commit.parents.count > 1 || (clone.boundary[hash] == nil && clone.omission != .trees)
                commits.append(commit)
                shares.append(isKnown ? start..<changes.count : nil)
            }
            if expected.isEmpty { output = DiffTreeOutput([]) }
            try count(&changes, of: commits.count)
            for index in commits.indices { commits[index].changes = shares[index].map { summary(of: changes[$0]) } }
            try save(commits)
        }
    }

    private func count(_ changes: inout [RawChange], of commitCount: Int) throws {
        var reported = 0
        if clone.omission == .nothing {
            let total = changes.count
            try ChangeCounter(git: clone.git).count(&changes) { done in
                target.advance(by: commitCount * done / total - reported)
                reported = commitCount * done / total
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

    private var command: [String] {
        let listing = [
            "diff-tree", "--always", "-r", "--root", "--raw", "--ignore-submodules=none", "--no-ext-diff",
            "--no-textconv", "-l1000",
        ]
        switch clone.omission {
        case .nothing: return listing + ["-M"]
        case .blobs: return listing + ["-M100%"]
        case .trees: return ["log", "--no-walk=unsorted", "--no-color"]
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
