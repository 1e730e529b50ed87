import CommitStore

/// Where each commit id stands in the outline.
struct CommitPositions: Sendable {
    let set: CommitSet
    private let ids: ClosedRange<Int>
    let count: Int
    private var positions: [Int32]

    init(_ newestFirst: [Int]) {
        set = CommitSet(newestFirst)
        ids = (newestFirst.min() ?? 0)...(newestFirst.max() ?? 0)
        count = newestFirst.count
        positions = Array(repeating: -1, count: ids.count)
        for (position, id) in newestFirst.enumerated() { positions[id - ids.lowerBound] = Int32(position) }
    }

    subscript(id: Int) -> Int? {
        guard ids.contains(id), case let position = positions[id - ids.lowerBound], position >= 0 else { return nil }
        return Int(position)
    }
}
