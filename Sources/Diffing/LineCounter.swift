/// Counts changes as `git diff --numstat` does; docs/architecture.md states the rule. It is quickest when it is given
/// one file's changes in a row, newest first.
package struct LineCounter {
    private static let tableSizeLimit = 16 << 20

    private var table = LineTable()
    private let oldLines = NumberedText()
    private let newLines = NumberedText()
    /// The text that `oldLines` was read from.
    private var lastOld: [UInt8] = []

    package init() {}

    /// Forgets the lines seen so far, which another file has no use for.
    package mutating func beginFile() {
        guard table.count > 0 else { return }
        table = LineTable()
        oldLines.removeAll()
    }

    /// Each text is under 2 GiB.
    package mutating func counts(from old: [UInt8], to new: [UInt8]) -> LineCounts {
        old.withUnsafeBytes { oldBytes in new.withUnsafeBytes { Self.plainEdit(from: Text(oldBytes), to: Text($0)) } }
            ?? largeEdit(from: old, to: new)
    }

    private static func plainEdit(from old: Text, to new: Text) -> LineCounts? {
        let whole = (old: old, new: new)
        let head = whole.old.commonHead(with: whole.new)
        var (old, new) = (whole.old[head..<old.count], whole.new[head..<new.count])
        let tail = old.commonTail(with: new)
        (old, new) = (old[0..<old.count - tail], new[0..<new.count - tail])
        if old.count == 0 || new.count == 0 { return LineCounts(added: new.lineCount, deleted: old.lineCount) }
        return smallEdit(from: old, to: new)
    }

    /// Most changes are small, and Myers' search finds those by comparing bytes, without splitting the text into lines.
    private static func smallEdit(from old: Text, to new: Text) -> LineCounts? {
        let limit = 6
        // The furthest offsets reached with each surplus of deletions over additions; -1 where none is.
        return withUnsafeTemporaryAllocation(of: (old: Int, new: Int).self, capacity: 2 * limit + 3) { furthest in
            furthest.initialize(repeating: (-1, -1))
            for edits in 0...2 * limit {
                let widest = min(edits, 2 * limit - edits)
                for surplus in stride(from: -widest, through: widest, by: 2) {
                    let slot = surplus + limit + 1
                    var best = edits == 0 ? (old: 0, new: 0) : furthest[slot]
                    let (beforeDeletion, beforeAddition) = (furthest[slot - 1], furthest[slot + 1])
                    if beforeAddition.old > best.old, beforeAddition.new < new.count {
                        best = (beforeAddition.old, new.endOfLine(from: beforeAddition.new))
                    }
                    if beforeDeletion.old >= max(0, best.old), beforeDeletion.old < old.count {
                        best = (old.endOfLine(from: beforeDeletion.old), beforeDeletion.new)
                    }
                    guard best.old >= 0 else { continue }
                    let run = old[best.old..<old.count].commonHead(with: new[best.new..<new.count])
                    furthest[slot] = (best.old + run, best.new + run)
                    if furthest[slot] == (old.count, new.count) {
                        return LineCounts(added: (edits - surplus) / 2, deleted: (edits + surplus) / 2)
                    }
                }
            }
            return nil
        }
    }

    private mutating func largeEdit(from old: [UInt8], to new: [UInt8]) -> LineCounts {
        if table.size > Self.tableSizeLimit + 8 * new.count { beginFile() }
        new.withUnsafeBytes { new in
            lastOld.withUnsafeBytes { newLines.read(Text(new), like: oldLines, whoseText: Text($0), in: &table) }
            old.withUnsafeBytes { oldLines.read(Text($0), like: newLines, whoseText: Text(new), in: &table) }
        }
        lastOld = old

        let (head, tail) = oldLines.sharedEnds(with: newLines)
        let oldLeft = oldLines.candidates(in: head..<oldLines.lineCount - tail, against: newLines)
        let newLeft = newLines.candidates(in: head..<newLines.lineCount - tail, against: oldLines)
        let kept = head + tail + (oldLeft.count + newLeft.count - EditSearch.editCount(from: oldLeft, to: newLeft)) / 2
        return LineCounts(added: newLines.lineCount - kept, deleted: oldLines.lineCount - kept)
    }
}
