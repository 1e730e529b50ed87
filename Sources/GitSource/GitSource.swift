import Commits
import GitObjects
import Platform
import Text

/// Reads commits from a clone. Git says which commits there are; their contents come from its packs.
package struct GitSource: CommitSource {
    package let clone: Clone
    let jobs: Int
    /// Read while the store is being opened, since a thousand tags take as long as all else in a quiet night.
    private let tagDates: Background<[String: Int]>

    package init(_ clone: Clone, jobs: Int) {
        self.clone = clone
        self.jobs = jobs
        tagDates = Background { try clone.references.tagObjects.compactMapValues(clone.makeObjectReader().dateOfTag) }
    }

    package var identity: RepositoryIdentity { clone.identity }

    /// Throws if the clone has no such branch.
    package func tips(for branch: BranchSelection) throws -> [String: ObjectID] {
        try clone.references.tips(for: branch, resolve: clone.commit)
    }

    package func read(_ request: SyncRequest, into target: any SyncTarget) throws -> SourceState {
        let branches = try tips(for: request.branch)
        let tips = Set(branches.values + request.extraTips)
        let reading = clone.importVersion
        // A finished sync left the stored tips with their whole ancestry, so only what lies beyond them can be new.
        let isComplete = try target.isAllRead(as: reading) && !clone.isShallow
        let storedTips = isComplete ? Set(target.previous.tips.values.joined()) : []
        let newTags = clone.references.tags.filter { !isComplete || target.previous.tags[$0.key] != $0.value }
        let sought = clone.isShallow ? [] : Set(try target.unknown(newTags.values + request.requiredAncestry))
        let newTips = tips.subtracting(storedTips)
        // A tag may name something else, and a stored tip that was rewritten away may be gone from the clone.
        let objects = clone.makeObjectReader()
        let doubtful = newTips.isEmpty && sought.isEmpty ? [] : sought.union(storedTips)
        let present = try commits(among: doubtful, in: objects)
        let list = try RevisionList(
            tips: newTips, others: sought.intersection(present), without: storedTips.intersection(present),
            git: clone.git)
        // Git is listing the commits meanwhile.
        var state = SourceState()
        let files = TopFiles(clone: clone, objects: objects)
        state.mailmap = try files.mailmap(at: request.branch == .all ? clone.references.head : branches.values.min())
        state.hiddenList = try files.hiddenList(reported: branches)
        state.tips = branches.mapValues { [$0] }
        state.branchNames = clone.references.names
        state.tags = clone.references.tags
        try readCommits(of: list, into: target)

        state.tagDates = try tagDates.value()
        state.ancestryOnlyCommits = Array(list.ancestryOnlyCommits.values)
        state.knowsAncestryOfTags = !clone.isShallow
        if clone.isShallow {
            let oldest = try RevisionList(tips: [], others: Set(clone.boundary.keys), without: [], git: clone.git)
            try oldest.read()
            state.historyCutoff = oldest.ancestryOnlyCommits.values.compactMap(\.time).max()
        }
        return state
    }

    private func readCommits(of list: RevisionList, into target: any SyncTarget) throws {
        let queue = Serialized(
            ChunkQueue(list, jobs: jobs) { listed in
                let unread = try target.unread(listed, as: clone.importVersion)
                target.expect(unread.count)
                return unread
            })
        _ = try Workers.map(Array(0..<jobs), jobs: jobs) { _ in
            let reader = ChunkReader(clone: clone, target: target)
            let outcome = Result { while let chunk = try queue.update({ try $0.next() }) { try reader.read(chunk) } }
            // Whoever stops has either found the queue empty or failed.
            queue.update { $0.isCancelled = true }
            try reader.finish()
            try outcome.get()
        }
    }

    private func commits(among hashes: Set<ObjectID>, in objects: ObjectReader) throws -> Set<ObjectID> {
        try hashes.filter { try objects.object($0)?.kind == .commit }
    }
}
