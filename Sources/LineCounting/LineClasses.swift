/// Numbers the distinct lines of two texts, and finds those that git sets aside as changed before it diffs.
/// Call `deallocate` when done. A noncopyable type would do that, but crashes Swift 6.3 under the thread sanitizer.
struct LineClasses {
    private struct Line {
        let text: Text
        var inOld: Int32
        var inNew: Int32
        /// Where the old text last has it.
        var oldPosition: Int32
    }

    private enum Frequency: UInt8 {
        case absent, ordinary, common
    }

    let oldLines: UnsafeMutableBufferPointer<Int32>
    let newLines: UnsafeMutableBufferPointer<Int32>
    private let distinct: UnsafeMutableBufferPointer<Line>
    /// Open addressing into `distinct`; -1 is free.
    private let slots: UnsafeMutableBufferPointer<(number: Int32, hashBits: Int32)>
    private var distinctCount: Int32 = 0
    private var sharedLineCount = 0

    /// `old` and `new` are what differs; `shared` is what both files hold besides.
    init(old: Text, new: Text, shared: [Text]) {
        (oldLines, newLines) = (.allocate(capacity: old.lineCount), .allocate(capacity: new.lineCount))
        let most = oldLines.count + newLines.count
        distinct = .allocate(capacity: most)
        // Sparse while that is cheap, since most shared lines are then turned away by an empty slot.
        slots = .allocate(capacity: 1 << (Int.bitWidth - max(min(8 * most, 2047), most + most / 4).leadingZeroBitCount))
        slots.initialize(repeating: (-1, 0))

        var offset = 0
        for position in oldLines.indices {
            let line = old[offset..<old.endOfLine(from: offset)]
            oldLines[position] = number(for: line)
            distinct[Int(oldLines[position])].inOld += 1
            distinct[Int(oldLines[position])].oldPosition = Int32(position)
            offset += line.count
        }
        numberNewLines(new)
        for text in shared { countSharedLines(text) }
    }

    func deallocate() {
        oldLines.deallocate()
        newLines.deallocate()
        distinct.deallocate()
        slots.deallocate()
    }

    /// The old lines that may still match a new one.
    var oldCandidates: [Int32] { candidates(among: oldLines) { $0.inNew } }

    var newCandidates: [Int32] { candidates(among: newLines) { $0.inOld } }

    /// Most lines follow the line that they followed before, and need neither splitting nor hashing.
    private mutating func numberNewLines(_ new: Text) {
        var (offset, expected) = (0, 0)
        for position in newLines.indices {
            var number = expected < oldLines.count ? oldLines[expected] : -1
            if number >= 0, new.hasLine(distinct[Int(number)].text, at: offset) {
                expected += 1
            } else {
                number = self.number(for: new[offset..<new.endOfLine(from: offset)])
                if distinct[Int(number)].inOld == 1 { expected = Int(distinct[Int(number)].oldPosition) + 1 }
            }
            newLines[position] = number
            distinct[Int(number)].inNew += 1
            offset += distinct[Int(number)].text.count
        }
    }

    private mutating func countSharedLines(_ text: Text) {
        var offset = 0
        while offset < text.count {
            let line = text[offset..<text.endOfLine(from: offset)]
            (offset, sharedLineCount) = (offset + line.count, sharedLineCount + 1)
            let number = Int(slots[slot(for: line, hash: line.hash)].number)
            guard number >= 0 else { continue }
            distinct[number].inOld += 1
            distinct[number].inNew += 1
        }
    }

    /// The slot that holds the line, or the free one where it belongs. Bytes decide, so a collision changes nothing.
    @inline(__always) private func slot(for line: Text, hash: UInt64) -> Int {
        var slot = Int(truncatingIfNeeded: hash >> 32) & (slots.count - 1)
        while case (let number, let bits) = slots[slot], number >= 0,
            bits != Int32(truncatingIfNeeded: hash) || !distinct[Int(number)].text.equals(line)
        {
            slot = (slot + 1) & (slots.count - 1)
        }
        return slot
    }

    @inline(__always) private mutating func number(for line: Text) -> Int32 {
        let hash = line.hash
        let slot = slot(for: line, hash: hash)
        if slots[slot].number < 0 {
            slots[slot] = (distinctCount, Int32(truncatingIfNeeded: hash))
            distinct.initializeElement(at: Int(distinctCount), to: Line(text: line, inOld: 0, inNew: 0, oldPosition: 0))
            distinctCount += 1
        }
        return slots[slot].number
    }

    @inline(__always) private func candidates(
        among lines: UnsafeMutableBufferPointer<Int32>, occurrencesOpposite: (Line) -> Int32
    ) -> [Int32] {
        let commonFrom = Int32(min(1024, roughSquareRoot(lines.count + sharedLineCount)))
        func frequency(_ index: Int) -> Frequency {
            let count = occurrencesOpposite(distinct[Int(lines[index])])
            return count == 0 ? .absent : count >= commonFrom ? .common : .ordinary
        }
        func scan(from index: Int, step: Int) -> (absent: Int, common: Int) {
            var (absent, common, position) = (0, 0, index + step)
            while absent + common < 100, lines.indices.contains(position), case let next = frequency(position),
                next != .ordinary
            {
                if next == .absent { absent += 1 } else { common += 1 }
                position += step
            }
            return (absent, common)
        }
        func standsAmongAbsentLines(_ index: Int) -> Bool {
            let before = scan(from: index, step: -1)
            guard before.absent > 0, case let after = scan(from: index, step: 1), after.absent > 0 else { return false }
            return before.absent + after.absent > 3 * (before.common + after.common + 2)
        }
        return Array(unsafeUninitializedCapacity: lines.count) { kept, keptCount in
            for index in lines.indices {
                let own = frequency(index)
                if own == .absent || (own == .common && standsAmongAbsentLines(index)) { continue }
                kept[keptCount] = lines[index]
                keptCount += 1
            }
        }
    }
}
