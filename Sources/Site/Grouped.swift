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
