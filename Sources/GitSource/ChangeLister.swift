import Commits
import GitObjects
import Text

/// A changed file, before its lines are counted.
struct RawChange {
    var file: FileChange
    /// Nil where the file was added.
    let old: TreeEntry?
    /// Nil where the file was deleted.
    let new: TreeEntry?
}

/// Commits and the files that they changed.
struct ChangeList {
    /// Without their `changes`.
    var commits: [Commit] = []
    /// Each commit's part of `changes`. A merge has no changes of its own.
    var shares: [Range<Int>] = []
    var changes: [RawChange] = []
}

/// Reads commits and compares each one's tree with its parent's. Git is asked about the few that need its judgement:
/// those that may hold a rename, that are grafted, or that have an odd header or another encoding.
struct ChangeLister {
    /// Bounds memory where commits are large. Lists are otherwise as long as they come, since each transaction
    /// rewrites most of the store's index of hashes.
    private static let changeLimit = 100_000

    let clone: Clone
    let objects: ObjectReader

    /// Lists the first of `hashes`, or all if their changes are not too many, and removes those.
    func list(_ hashes: inout ArraySlice<ObjectID>) throws -> ChangeList {
        var list = ChangeList()
        var forGit: [(index: Int, hash: ObjectID)] = []
        var changeCount = 0
        // Most commits were read a moment ago, as the parent of another.
        var readAhead: [ObjectID: CommitObject] = [:]
        while changeCount < Self.changeLimit, let hash = hashes.popFirst() {
            let object = try readAhead.removeValue(forKey: hash) ?? objects.commit(hash)
            let changes = try changes(of: object, readAhead: &readAhead)
            let start = list.changes.count
            changeCount += changes.count
            let mayHoldRename = changes.contains { $0.old == nil } && changes.contains { $0.new == nil }
            guard !mayHoldRename, clone.grafted[hash] == nil, let commit = object.ordinaryCommit else {
                forGit.append((list.commits.count, hash))
                list.commits.append(Self.standIn(for: hash))
                list.shares.append(start..<start)
                continue
            }
            for change in changes {
                list.changes.append(
                    RawChange(file: FileChange(path: change.path[...].text), old: change.old, new: change.new))
            }
            list.commits.append(commit)
            list.shares.append(start..<list.changes.count)
        }
        try askGit(about: forGit, completing: &list)
        return list
    }

    private func changes(of commit: CommitObject, readAhead: inout [ObjectID: CommitObject]) throws -> [TreeChange] {
        guard commit.parents.count < 2, clone.knowsFiles(of: commit.id), clone.grafted[commit.id] == nil else {
            return []
        }
        guard let parentHash = commit.parents.first else { return try objects.changes(from: nil, to: commit.tree) }
        let parent = try readAhead[parentHash] ?? objects.commit(parentHash)
        readAhead[parentHash] = parent
        return try objects.changes(from: parent.tree, to: commit.tree)
    }

    private func askGit(about commits: [(index: Int, hash: ObjectID)], completing list: inout ChangeList) throws {
        guard !commits.isEmpty else { return }
        var output = DiffTreeOutput(
            try clone.git.run(command + DiffTreeOutput.arguments, input: commits.map(\.hash).asLines))
        for (index, hash) in commits {
            let start = list.changes.count
            guard var commit = try output.next(addingChangesTo: &list.changes), commit.hash == hash else {
                throw DiffTreeOutput.unreadable
            }
            // A shallow clone's oldest commit only seems to have no parents, and to add every file.
            if let parents = clone.boundary[hash] {
                commit.parents = parents
                list.changes.removeSubrange(start...)
            }
            list.commits[index] = commit
            list.shares[index] = start..<list.changes.count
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

    /// Keeps a commit's place in the list until git has answered.
    private static func standIn(for hash: ObjectID) -> Commit {
        Commit(hash: hash, parents: [], author: .unknown, committer: .unknown, message: "", changes: nil)
    }
}
