import Bytes
import Commits
import Platform

/// Reads commits from a clone with git's plumbing.
package struct GitSource: CommitSource {
    package let clone: Clone
    private let jobs: Int

    package init(_ clone: Clone, jobs: Int) {
        self.clone = clone
        self.jobs = jobs
    }

    package var identity: RepositoryIdentity { clone.identity }

    /// Throws if the clone has no such branch.
    package func tips(for branch: BranchSelection) throws -> [String: CommitHash] {
        try clone.references.tips(for: branch, resolve: clone.commit)
    }

    package func read(_ request: SyncRequest, into target: any SyncTarget) throws -> SourceState {
        let branches = try tips(for: request.branch)
        let tips = Set(branches.values + request.extraTips)
        let reading = clone.reading
        // A finished sync left the stored tips with their whole ancestry, so only what lies beyond them can be new.
        let isComplete = try target.isAllRead(as: reading) && !clone.isShallow
        let storedTips = isComplete ? Set(target.previous.tips.values.joined()) : []
        let listed = try list(tips.subtracting(storedTips), without: storedTips).compactMap(CommitHash.init)
        let unread = try target.unread(listed, as: reading)
        target.expect(unread.count)
        let newTags = clone.references.tags.filter { !isComplete || target.previous.tags[$0.key] != $0.value }
        let sought = Set(try target.unknown(newTags.values + request.landmarks)).subtracting(listed)
        let beyondTips = Background {
            try clone.isShallow ? [] : waypoints(from: commits(among: Array(sought)), without: tips)
        }
        _ = try Workers.map(Self.chunks(of: unread, jobs: jobs), jobs: jobs) {
            try ChunkReader(clone: clone, target: target).read(Array($0))
        }

        var state = SourceState()
        state.tips = branches.mapValues { [$0] }
        state.branchNames = clone.references.names
        state.tags = clone.references.tags
        let tip = request.branch == .all ? clone.references.head : branches.values.min()
        let hiddenList = Background { try clone.topFile(HiddenList.fileName, at: tip) }
        (state.mailmap, state.hiddenList) = (try clone.topFile(".mailmap", at: tip), try hiddenList.value())
        state.knowsAncestryOfTags = !clone.isShallow
        if clone.isShallow {
            state.horizon = try waypoints(from: Set(clone.boundary.keys), without: []).compactMap(\.time).max()
        }
        state.waypoints = try beyondTips.value()
        return state
    }

    /// Each chunk makes git rebuild its files from their deltas once more, so chunks are large. Small ones at the end
    /// keep every core busy until then.
    static func chunks(of hashes: [CommitHash], jobs: Int) -> [ArraySlice<CommitHash>] {
        var (chunks, rest): ([ArraySlice<CommitHash>], _) = ([], hashes[...])
        while !rest.isEmpty {
            chunks.append(rest.prefix(min(max(rest.count * 2 / (3 * jobs), 300), max(32000 / jobs, 2000), 16000)))
            rest = rest.dropFirst(chunks[chunks.count - 1].count)
        }
        return chunks
    }

    private func list(_ tips: Set<CommitHash>, without known: Set<CommitHash>, options: [String] = []) throws
        -> [ArraySlice<UInt8>]
    {
        guard !tips.isEmpty else { return [] }
        // A stored tip that was rewritten away may be gone from the clone.
        let excluded = try commits(among: Array(known))
        return try clone.git.lines(
            ["rev-list"] + options + ["--stdin", "--"],
            input: tips.sorted().map(\.description) + excluded.map { "^\($0)" })
    }

    private func commits(among hashes: [CommitHash]) throws -> Set<CommitHash> {
        guard !hashes.isEmpty else { return [] }
        let answers = try clone.git.lines(
            ["cat-file", "--batch-check=%(objecttype) %(objectname)", "--buffer"], input: hashes.map(\.description))
        return Set(answers.filter { $0.has("commit ", at: $0.startIndex) }.compactMap { CommitHash($0.dropFirst(7)) })
    }

    private func waypoints(from starts: Set<CommitHash>, without known: Set<CommitHash>) throws -> [Waypoint] {
        try list(starts, without: known, options: ["--timestamp", "--parents"]).compactMap { line in
            let fields = line.split(separator: .space)
            let hashes = fields.dropFirst().compactMap(CommitHash.init)
            return hashes.first.map {
                Waypoint(hash: $0, parents: Array(hashes.dropFirst()), time: Int(fields[0].text))
            }
        }
    }
}
