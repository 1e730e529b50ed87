/// Which lines of one side of a diff are changed.
///
/// A *group* is the changed lines between two unchanged ones, and may be empty. Both sides have equally many unchanged
/// lines, so each group faces one of the other side. Where a group's first line equals the line after it, the group can
/// *slide* down by one and the diff is still right: adding `b a` after `a` is the same as adding `a b` before it. Blame
/// depends on which of these git chooses.
struct ChangedLines {
    /// Git weighs no more positions than this for one group.
    private static let positionLimit = 100

    private let lines: NumberedText
    private let text: [UInt8]
    private var isChanged: [Bool]
    /// No line outside it is changed.
    private var extent: Range<Int>

    /// `text` is what `lines` was read from.
    init(of lines: NumberedText, in text: [UInt8], marking changed: Range<Int>) {
        self.lines = lines
        self.text = text
        extent = changed
        isChanged = Array(repeating: false, count: lines.lineCount)
        isChanged.replaceSubrange(changed, with: repeatElement(true, count: changed.count))
    }

    /// The lines lie among those marked at first.
    mutating func mark(_ positions: ArraySlice<Int>, asChanged: Bool) {
        for position in positions { isChanged[position] = asChanged }
    }

    /// Moves each group to where git puts it: joined with any that it can reach, and then facing a change of the other
    /// side, or else where the indentation suggests that a block begins and ends.
    mutating func slideGroups(facing other: ChangedLines) {
        let start = min(extent.lowerBound, other.extent.lowerBound)
        var own = group(startingAt: start)
        var facing = other.group(startingAt: start)
        while true {
            if !own.isEmpty { place(&own, facing: &facing, in: other) }
            guard own.upperBound < extent.upperBound else { return }
            own = group(startingAt: own.upperBound + 1)
            facing = other.group(startingAt: facing.upperBound + 1)
        }
    }

    /// This is the old side.
    func hunks(facing other: ChangedLines) -> [Hunk] {
        var hunks: [Hunk] = []
        var oldStart = min(extent.lowerBound, other.extent.lowerBound)
        var newStart = oldStart
        while oldStart <= extent.upperBound || newStart <= other.extent.upperBound {
            let hunk = Hunk(old: group(startingAt: oldStart), new: other.group(startingAt: newStart))
            if !hunk.old.isEmpty || !hunk.new.isEmpty { hunks.append(hunk) }
            oldStart = hunk.old.upperBound + 1
            newStart = hunk.new.upperBound + 1
        }
        return hunks
    }

    private mutating func place(_ own: inout Range<Int>, facing: inout Range<Int>, in other: ChangedLines) {
        var highestEnd: Int
        var canFaceChange: Bool
        var size: Int
        repeat {
            size = own.count
            while slideUp(&own) { facing = other.group(endingAt: facing.lowerBound - 1) }
            highestEnd = own.upperBound
            canFaceChange = !facing.isEmpty
            while slideDown(&own) {
                facing = other.group(startingAt: facing.upperBound + 1)
                canFaceChange = canFaceChange || !facing.isEmpty
            }
        } while own.count != size
        if own.upperBound > highestEnd {
            let end = canFaceChange ? nil : bestEnd(of: own, notAbove: highestEnd)
            while end.map({ own.upperBound > $0 }) ?? facing.isEmpty, slideUp(&own) {
                facing = other.group(endingAt: facing.lowerBound - 1)
            }
        }
        extent = min(extent.lowerBound, own.lowerBound)..<max(extent.upperBound, own.upperBound)
    }

    /// `group` has slid down as far as it can. Of equally good ends the lowest wins.
    private func bestEnd(of group: Range<Int>, notAbove highestEnd: Int) -> Int {
        func cost(ofEnd end: Int) -> BoundaryCost {
            BoundaryCost(before: end - group.count, in: lines, text: text)
                + BoundaryCost(before: end, in: lines, text: text)
        }
        let first = max(highestEnd, group.lowerBound - 1, group.upperBound - Self.positionLimit)
        var best = (end: first, cost: cost(ofEnd: first))
        for end in (first...group.upperBound).dropFirst() {
            let cost = cost(ofEnd: end)
            if cost.isNoWorse(than: best.cost) { best = (end, cost) }
        }
        return best.end
    }

    private mutating func slideUp(_ own: inout Range<Int>) -> Bool {
        guard own.lowerBound > 0, lines.areEqual(own.lowerBound - 1, own.upperBound - 1) else { return false }
        isChanged[own.lowerBound - 1] = true
        isChanged[own.upperBound - 1] = false
        own = group(endingAt: own.lowerBound - 1).lowerBound..<own.upperBound - 1
        return true
    }

    private mutating func slideDown(_ own: inout Range<Int>) -> Bool {
        guard own.upperBound < isChanged.count, lines.areEqual(own.lowerBound, own.upperBound) else { return false }
        isChanged[own.lowerBound] = false
        isChanged[own.upperBound] = true
        own = own.lowerBound + 1..<group(startingAt: own.upperBound).upperBound
        return true
    }

    private func group(startingAt start: Int) -> Range<Int> {
        var end = start
        while end < isChanged.count, isChanged[end] { end += 1 }
        return start..<end
    }

    private func group(endingAt end: Int) -> Range<Int> {
        var start = end
        while start > 0, isChanged[start - 1] { start -= 1 }
        return start..<end
    }
}
