import Commits

/// Deals out the commits that the store lacks. Each chunk makes git rebuild its files from their deltas once more, so
/// chunks are large. Small ones at the end keep every core busy until then.
struct ChunkQueue {
    /// Enough for one reader to start on while git lists the rest.
    private static let headStart = 18000

    let list: RevisionList
    private let jobs: Int
    private let unread: ([ObjectID]) throws -> [ObjectID]
    private var rest: ArraySlice<ObjectID> = []
    private var dealtCount = 0
    var isCancelled = false

    init(_ list: RevisionList, jobs: Int, unread: @escaping ([ObjectID]) throws -> [ObjectID]) {
        (self.list, self.jobs, self.unread) = (list, jobs, unread)
    }

    mutating func next() throws -> [ObjectID]? {
        guard !isCancelled else { return nil }
        while !list.isFinished, rest.isEmpty || dealtCount > 0 {
            try list.read(untilHolding: dealtCount == 0 ? Self.headStart : .max)
            rest += try unread(list.commits)
            list.commits = []
        }
        let (smallest, largest) = (max(300, dealtCount / (12 * jobs)), min(max(26000 / jobs, 2000), 13000))
        let chunk = Array(rest.prefix(min(max(rest.count * 2 / (3 * jobs), smallest), largest)))
        (rest, dealtCount) = (rest.dropFirst(chunk.count), dealtCount + chunk.count)
        return chunk.isEmpty ? nil : chunk
    }
}
