/// Gives each distinct line a number.
struct LineTable {
    /// Every line once. Line `n` runs from `starts[n]` to `starts[n + 1]`.
    private var bytes: [UInt8] = []
    private var starts = [0]
    /// Open addressing; a free slot has the number -1.
    private var slots = [(number: Int32, hash: UInt32)](repeating: (-1, 0), count: 1024)

    var count: Int { starts.count - 1 }

    /// About how much memory it takes.
    var size: Int { bytes.count + 8 * (starts.count + slots.count) }

    /// Bytes decide, so a collision of hashes changes nothing.
    @inline(__always) mutating func number(for line: Text) -> Int32 {
        let hash = line.hash
        var slot = Int(hash) & (slots.count - 1)
        while case (let number, let known) = slots[slot], number >= 0 {
            if known == hash, holds(line, at: Int(number)) { return number }
            slot = (slot + 1) & (slots.count - 1)
        }
        slots[slot] = (Int32(count), hash)
        bytes += UnsafeRawBufferPointer(start: line.start, count: line.count)
        starts.append(bytes.count)
        if 2 * count > slots.count { grow() }
        return Int32(count - 1)
    }

    private func holds(_ line: Text, at number: Int) -> Bool {
        bytes.withUnsafeBytes { Text($0)[starts[number]..<starts[number + 1]].equals(line) }
    }

    private mutating func grow() {
        let taken = slots
        slots = Array(repeating: (-1, 0), count: 4 * taken.count)
        for entry in taken where entry.number >= 0 {
            var slot = Int(entry.hash) & (slots.count - 1)
            while slots[slot].number >= 0 { slot = (slot + 1) & (slots.count - 1) }
            slots[slot] = entry
        }
    }
}
