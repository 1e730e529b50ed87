/// The objects that were rebuilt last, so that a chain of deltas need not be followed to its end each time. The least
/// recently used leave first.
struct ObjectCache {
    struct Item {
        let kind: ObjectKind
        let bytes: [UInt8]
        /// Of the object's own entry in its pack.
        let checksum: UInt32
    }

    /// A member of a ring in order of use. Slot 0 holds no item, and stands between the newest and the oldest.
    private struct Slot {
        var key = 0
        var item: Item?
        var older = 0
        var newer = 0
    }

    /// So many stay however large they are, or each version of a large file would be rebuilt from the first.
    private static let smallestCount = 3
    /// About what an item takes beyond its bytes.
    private static let overhead = 128

    let sizeLimit: Int
    private var size = 0
    private var slots = [Slot()]
    private var freeSlots: [Int] = []
    private var slotsByKey: [Int: Int] = [:]

    init(sizeLimit: Int) { self.sizeLimit = sizeLimit }

    mutating func item(for key: Int) -> Item? {
        guard let slot = slotsByKey[key] else { return nil }
        unlink(slot)
        linkAsNewest(slot)
        return slots[slot].item
    }

    /// The cache must not hold `key`.
    mutating func insert(_ item: Item, for key: Int) {
        size += item.bytes.count + Self.overhead
        while size > sizeLimit, slotsByKey.count >= Self.smallestCount { removeOldest() }
        let slot = freeSlots.popLast() ?? slots.count
        if slot == slots.count { slots.append(Slot()) }
        slots[slot] = Slot(key: key, item: item)
        slotsByKey[key] = slot
        linkAsNewest(slot)
    }

    private mutating func removeOldest() {
        let slot = slots[0].newer
        unlink(slot)
        size -= (slots[slot].item.take()?.bytes.count ?? 0) + Self.overhead
        slotsByKey[slots[slot].key] = nil
        freeSlots.append(slot)
    }

    private mutating func unlink(_ slot: Int) {
        let older = slots[slot].older
        let newer = slots[slot].newer
        slots[older].newer = newer
        slots[newer].older = older
    }

    private mutating func linkAsNewest(_ slot: Int) {
        let newest = slots[0].older
        slots[slot].older = newest
        slots[slot].newer = 0
        slots[newest].newer = slot
        slots[0].older = slot
    }
}
