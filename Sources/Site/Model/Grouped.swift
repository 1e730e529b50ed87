import SQLite

extension [Int] {
    /// The elements by their key, in the order in which each key first appears. It looks a key up once for each run of
    /// elements that share it, which makes it several times quicker than `Dictionary(grouping:by:)` on a history.
    func groups<Key: Hashable>(by key: (Int) -> Key) -> [(key: Key, members: [Int])] {
        var slots: [Key: Int] = [:]
        var groups: [(key: Key, members: [Int])] = []
        var slot = 0
        for element in self {
            let key = key(element)
            if groups.isEmpty || groups[slot].key != key {
                slot = slots[key] ?? groups.count
                if slot == groups.count {
                    slots[key] = slot
                    groups.append((key, []))
                }
            }
            groups[slot].members.append(element)
        }
        return groups
    }

    /// The same for row ids, which need no hashing.
    func groupsByID<Table>(_ id: (Int) -> RowID<Table>) -> [(key: RowID<Table>, members: [Int])] {
        var slots = IDTable<Table, Int>()
        var groups: [(key: RowID<Table>, members: [Int])] = []
        for element in self {
            let id = id(element)
            if let slot = slots[id] {
                groups[slot].members.append(element)
            } else {
                slots[id] = groups.count
                groups.append((id, [element]))
            }
        }
        return groups
    }

    func grouped<Key: Hashable>(by key: (Int) -> Key) -> [Key: [Int]] {
        Dictionary(uniqueKeysWithValues: groups(by: key).lazy.map { ($0.key, $0.members) })
    }

    /// For keys that lie close together, as row ids and days do, so that a bit for each costs less than hashing.
    func distinctCount(of key: (Int) -> Int?) -> Int {
        var keys: [Int] = []
        for element in self { if let key = key(element), key != keys.last { keys.append(key) } }
        guard let lowest = keys.min(), let highest = keys.max() else { return 0 }
        let width = UInt64.bitWidth
        var seen = [UInt64](repeating: 0, count: (highest - lowest) / width + 1)
        for key in keys { seen[(key - lowest) / width] |= 1 << UInt64((key - lowest) % width) }
        return seen.reduce(0) { $0 + $1.nonzeroBitCount }
    }
}
