import Commits

/// Deals out the commits that the store lacks. Each chunk rebuilds its files from their deltas once more, so chunks are
/// large. Small ones at the end keep every core busy until then.
struct ChunkQueue {
    /// Enough for one reader to start on while git lists the rest.
    private static let headStart = 18000
    /// Fewer commits are not worth another thread.
    private static let smallestChunk = 300
    /// Bounds the memory of all readers together, as long as each chunk stays within `chunkLimits`.
    private static let commitsInMemory = 26000
    private static let chunkLimits = 2000...13000
    /// The last chunks are this many times smaller than what one reader has read.
    private static let finalFraction = 12

    let list: RevisionList
    private let jobs: Int
    private let unread: ([ObjectID]) throws -> [ObjectID]
    private var rest: ArraySlice<ObjectID> = []
    private var dealtCount = 0
    var isCancelled = false

    init(_ list: RevisionList, jobs: Int, unread: @escaping ([ObjectID]) throws -> [ObjectID]) {
        self.list = list
        self.jobs = jobs
        self.unread = unread
    }

    mutating func next() throws -> [ObjectID]? {
        guard !isCancelled else { return nil }
        while !list.isFinished, rest.isEmpty || dealtCount > 0 {
            try list.read(untilHolding: dealtCount == 0 ? Self.headStart : .max)
            rest += try unread(list.commits)
            list.commits = []
        }
        let smallest = max(Self.smallestChunk, dealtCount / (Self.finalFraction * jobs))
        let largest = min(max(Self.commitsInMemory / jobs, Self.chunkLimits.lowerBound), Self.chunkLimits.upperBound)
        // Two thirds of an even share leave work for whoever finishes early.
        let share = rest.count * 2 / (3 * jobs)
        let chunk = Array(rest.prefix(min(max(share, smallest), largest)))
        rest = rest.dropFirst(chunk.count)
        dealtCount += chunk.count
        return chunk.isEmpty ? nil : chunk
    }
}
