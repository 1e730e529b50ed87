/// Old lines, and the new lines that stand in their place. Lines count from zero, and one side may be empty.
package struct Hunk: Equatable, Sendable {
    package let old: Range<Int>
    package let new: Range<Int>

    package init(old: Range<Int>, new: Range<Int>) {
        self.old = old
        self.new = new
    }
}

/// Finds the hunks that `git blame` and `git diff --unified=0` find. It is quickest when it is given one file's changes
/// in a row, newest first.
///
/// From `a b c` to `a x c d` there are two: old line 1 became new line 1, and new line 3 was added at the end. The
/// search is the one that `LineCounter` uses; docs/reading-git.md states the steps around it.
package struct HunkFinder {
    private static let tailBlockSize = 1024

    private var pair = NumberedPair()

    package init() {}

    /// Forgets the lines seen so far, which another file has no use for.
    package mutating func beginFile() { pair.beginFile() }

    /// From top to bottom. Each text is under 2 GiB.
    package mutating func hunks(from old: [UInt8], to new: [UInt8]) -> [Hunk] {
        let cut = old.withUnsafeBytes { old in new.withUnsafeBytes { Self.ignoredTail(of: Text(old), and: Text($0)) } }
        let middle = pair.read(old: old.dropLast(cut), new: new.dropLast(cut))
        var deleted = ChangedLines(of: pair.old, in: old, marking: middle.old)
        var added = ChangedLines(of: pair.new, in: new, marking: middle.new)
        if !middle.old.isEmpty, !middle.new.isEmpty {
            var oldPositions: [Int] = []
            var newPositions: [Int] = []
            oldPositions.reserveCapacity(middle.old.count)
            newPositions.reserveCapacity(middle.new.count)
            let oldLeft = pair.old.candidates(in: middle.old, against: pair.new) { oldPositions.append($0) }
            let newLeft = pair.new.candidates(in: middle.new, against: pair.old) { newPositions.append($0) }
            deleted.mark(oldPositions[...], asChanged: false)
            added.mark(newPositions[...], asChanged: false)
            EditSearch.findEdits(from: oldLeft, to: newLeft) { oldRange, newRange in
                deleted.mark(oldPositions[oldRange], asChanged: true)
                added.mark(newPositions[newRange], asChanged: true)
            }
        }
        deleted.slideGroups(facing: added)
        added.slideGroups(facing: deleted)
        return deleted.hunks(facing: added)
    }

    /// Without context lines, git leaves out the whole blocks that both texts end with, but for the line that the first
    /// of them begins in. That changes which lines count as common, and how far a hunk can slide.
    private static func ignoredTail(of old: Text, and new: Text) -> Int {
        let blocks = old.commonSuffixLength(with: new) / tailBlockSize * tailBlockSize
        return old.count - old.endOfLine(from: old.count - blocks)
    }
}
