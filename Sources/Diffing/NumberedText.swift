/// One version of a file as the numbers of its lines. Its memory is used again for the next version.
final class NumberedText {
    private typealias Line = (number: Int32, end: Int32)
    private typealias Use = (count: Int32, lastPosition: Int32)

    /// Up to this size a text gets room for a line in every byte, which is quicker than counting them. Pages that are
    /// never touched cost nothing.
    private static let uncountedSize = 1 << 20
    /// A line that the other side has this often is common, however long the file.
    private static let alwaysCommon = 1024
    /// How far git looks to each side of a common line.
    private static let scanLimit = 100
    /// A common line is set aside where absent lines outnumber common ones by more than this factor.
    private static let absentFactor = 3

    private var lines = UnsafeMutableBufferPointer<Line>.allocate(capacity: 0)
    private(set) var lineCount = 0
    /// By line number; valid below `useCount`.
    private var uses = UnsafeMutableBufferPointer<Use>.allocate(capacity: 0)
    private var useCount = 0

    deinit {
        lines.deallocate()
        uses.deallocate()
    }

    func removeAll() {
        lineCount = 0
        useCount = 0
    }

    /// Both are below `lineCount`.
    func areEqual(_ one: Int, _ other: Int) -> Bool { lines[one].number == lines[other].number }

    /// Where a line lies in the text that was read.
    func bytes(ofLine line: Int) -> Range<Int> { (line == 0 ? 0 : Int(lines[line - 1].end))..<Int(lines[line].end) }

    /// Most lines stand in runs that a `similar` version has too, and need neither splitting nor hashing.
    func read(_ text: Text, like similar: NumberedText, whoseText similarText: Text, in table: inout LineTable) {
        let room = text.count <= Self.uncountedSize ? text.count : text.lineCount
        Self.reserve(room, in: &lines)
        Self.reserve(table.count + room, in: &uses)
        let lines = lines
        let uses = uses
        let known = similar.lines.extracting(..<similar.lineCount)
        let knownUses = similar.uses.extracting(..<similar.useCount)
        uses.extracting(..<table.count).initialize(repeating: (0, 0))
        var count = 0
        var offset = 0
        // The line of `similar` that is likely to come next.
        var expected = 0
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
            let end = text.endOfLine(from: offset)
            let unused = table.count
            let number = Int(table.number(for: text[offset..<end]))
            if number == unused { uses[number] = (0, 0) }
            append(Int32(number), end: end)
            offset = end
            if number < knownUses.count, knownUses[number].count == 1 {
                expected = Int(knownUses[number].lastPosition) + 1
            }
        }
        lineCount = count
        useCount = table.count
    }

    /// How many lines the text begins with that `other` does too, and how many of the rest both end with.
    func sharedEnds(with other: NumberedText) -> (head: Int, tail: Int) {
        let own = lines.extracting(..<lineCount)
        let others = other.lines.extracting(..<other.lineCount)
        var head = 0
        var tail = 0
        let limit = min(own.count, others.count)
        while head < limit, own[head].number == others[head].number { head += 1 }
        while head + tail < limit, own[own.count - tail - 1].number == others[others.count - tail - 1].number {
            tail += 1
        }
        return (head, tail)
    }

    /// The lines in `range` without those that git sets aside as changed before it diffs: those absent from `other`,
    /// and those common there that stand among absent ones. `keeping` hears the position of each that is left.
    func candidates(in range: Range<Int>, against other: NumberedText, keeping: (Int) -> Void = { _ in }) -> [Int32] {
        let lines = lines.extracting(range)
        let uses = other.uses.extracting(..<other.useCount)
        let commonFrom = Int32(min(Self.alwaysCommon, roughSquareRoot(lineCount)))
        @inline(__always) func occurrences(_ index: Int) -> Int32 {
            lines[index].number < uses.count ? uses[Int(lines[index].number)].count : 0
        }
        func scan(from index: Int, step: Int) -> (absent: Int, common: Int) {
            var absent = 0
            var common = 0
            var position = index + step
            while absent + common < Self.scanLimit, lines.indices.contains(position),
                case let count = occurrences(position),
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
            return before.absent + after.absent > Self.absentFactor * (before.common + after.common + 2)
        }
        return Array(unsafeUninitializedCapacity: lines.count) { kept, keptCount in
            var count = 0
            var isAfterAbsent = false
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
                keeping(range.lowerBound + index)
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
