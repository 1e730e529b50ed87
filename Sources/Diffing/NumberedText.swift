/// One version of a file as the numbers of its lines. Its memory is used again for the next version.
final class NumberedText {
    private typealias Line = (number: Int32, end: Int32)
    private typealias Use = (count: Int32, lastPosition: Int32)

    private var lines = UnsafeMutableBufferPointer<Line>.allocate(capacity: 0)
    private(set) var lineCount = 0
    /// By line number; valid below `useCount`.
    private var uses = UnsafeMutableBufferPointer<Use>.allocate(capacity: 0)
    private var useCount = 0

    deinit {
        lines.deallocate()
        uses.deallocate()
    }

    func removeAll() { (lineCount, useCount) = (0, 0) }

    /// Most lines stand in runs that a `similar` version has too, and need neither splitting nor hashing.
    func read(_ text: Text, like similar: NumberedText, whoseText similarText: Text, in table: inout LineTable) {
        // Pages that are never touched cost nothing, so there is room for a line in every byte.
        Self.reserve(text.count, in: &lines)
        Self.reserve(table.count + text.count, in: &uses)
        let (lines, uses, known) = (lines, uses, similar.lines.extracting(..<similar.lineCount))
        let knownUses = similar.uses.extracting(..<similar.useCount)
        uses.extracting(..<table.count).initialize(repeating: (0, 0))
        var (count, offset, expected) = (0, 0, 0)
        @inline(__always) func append(_ number: Int32, end: Int) {
            lines[count] = (number, Int32(truncatingIfNeeded: end))
            uses[Int(number)] = (uses[Int(number)].count &+ 1, Int32(truncatingIfNeeded: count))
            count &+= 1
        }
        while offset < text.count {
            if expected < known.count {
                let start = expected == 0 ? 0 : Int(known[expected - 1].end)
                let run = text[offset..<text.count].commonHead(with: similarText[start..<similarText.count])
                while expected < known.count, Int(known[expected].end) <= start &+ run {
                    append(known[expected].number, end: Int(known[expected].end) &+ offset &- start)
                    expected &+= 1
                }
                offset += run
                if offset == text.count { break }
            }
            let (end, unused) = (text.endOfLine(from: offset), table.count)
            let number = Int(table.number(for: text[offset..<end]))
            if number == unused { uses[number] = (0, 0) }
            append(Int32(number), end: end)
            offset = end
            if number < knownUses.count, knownUses[number].count == 1 {
                expected = Int(knownUses[number].lastPosition) + 1
            }
        }
        (lineCount, useCount) = (count, table.count)
    }

    /// How many lines the text begins with that `other` does too, and how many of the rest both end with.
    func sharedEnds(with other: NumberedText) -> (head: Int, tail: Int) {
        let (own, others) = (lines.extracting(..<lineCount), other.lines.extracting(..<other.lineCount))
        var (head, tail) = (0, 0)
        let limit = min(own.count, others.count)
        while head < limit, own[head].number == others[head].number { head += 1 }
        while head + tail < limit, own[own.count - tail - 1].number == others[others.count - tail - 1].number {
            tail += 1
        }
        return (head, tail)
    }

    /// The lines in `range` without those that git sets aside as changed before it diffs: those absent from `other`,
    /// and those common there that stand among absent ones.
    func candidates(in range: Range<Int>, against other: NumberedText) -> [Int32] {
        let (lines, uses) = (lines.extracting(range), other.uses.extracting(..<other.useCount))
        let commonFrom = Int32(min(1024, roughSquareRoot(lineCount)))
        @inline(__always) func occurrences(_ index: Int) -> Int32 {
            lines[index].number < uses.count ? uses[Int(lines[index].number)].count : 0
        }
        func scan(from index: Int, step: Int) -> (absent: Int, common: Int) {
            var (absent, common, position) = (0, 0, index + step)
            while absent + common < 100, lines.indices.contains(position), case let count = occurrences(position),
                count == 0 || count >= commonFrom
            {
                if count == 0 { absent += 1 } else { common += 1 }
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
            var (count, isAfterAbsent) = (0, false)
            for index in lines.indices {
                let found = occurrences(index)
                if found == 0 {
                    isAfterAbsent = true
                    continue
                }
                if isAfterAbsent {
                    isAfterAbsent = found >= commonFrom
                    if isAfterAbsent, standsAmongAbsentLines(index) { continue }
                }
                kept[count] = lines[index].number
                count &+= 1
            }
            keptCount = count
        }
    }

    private static func reserve<Element>(_ count: Int, in buffer: inout UnsafeMutableBufferPointer<Element>) {
        guard buffer.count < count else { return }
        buffer.deallocate()
        buffer = .allocate(capacity: 2 * count)
    }
}
