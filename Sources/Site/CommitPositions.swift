import CommitStore

/// Where each commit id stands in the outline.
struct CommitPositions: Sendable {
    let set: CommitSet
    private let ids: ClosedRange<Int>
    let count: Int
    private var positions: [Int32]

    init(_ newestFirst: [Int]) {
        set = CommitSet(newestFirst)
        ids = set.range
        count = newestFirst.count
        positions = Array(repeating: -1, count: ids.count)
        for (position, id) in newestFirst.enumerated() { positions[id - ids.lowerBound] = Int32(position) }
    }

    subscript(id: Int) -> Int? {
        guard ids.contains(id), case let position = positions[id - ids.lowerBound], position >= 0 else { return nil }
        return Int(position)
    }
}

extension Sequence<Int> {
    /// Like `Dictionary(grouping:by:)`, with one look-up for each run of equal keys.
    func grouped<Key: Hashable>(by key: (Int) -> Key) -> [Key: [Int]] {
        var (slots, groups): ([Key: Int], [[Int]]) = ([:], [])
        var last: (key: Key, slot: Int)?
        for index in self {
            let key = key(index)
            let slot = last.flatMap { $0.key == key ? $0.slot : nil } ?? slots[key] ?? groups.count
            if slot == groups.count {
                slots[key] = slot
                groups.append([])
            }
            groups[slot].append(index)
            last = (key, slot)
        }
        return slots.mapValues { groups[$0] }
    }
}
