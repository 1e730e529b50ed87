/// Counts changes as `git diff --numstat` does; docs/reading-git.md states the rule. It is quickest when it is given
/// one file's changes in a row, newest first.
package struct LineCounter {
    /// Up to so many lines added and so many deleted, git's counts are those of a shortest script.
    private static let smallEditLimit = 6

    private var pair = NumberedPair()

    package init() {}

    /// Forgets the lines seen so far, which another file has no use for.
    package mutating func beginFile() { pair.beginFile() }

    /// Each text is under 2 GiB.
    package mutating func counts(from old: [UInt8], to new: [UInt8]) -> LineCounts {
        old.withUnsafeBytes { oldBytes in new.withUnsafeBytes { Self.plainEdit(from: Text(oldBytes), to: Text($0)) } }
            ?? largeEdit(from: old, to: new)
    }

    /// Nil unless the counts follow from little more than the lines that both texts begin and end with.
    private static func plainEdit(from old: Text, to new: Text) -> LineCounts? {
        let head = old.commonHead(with: new)
        let tail = old[head..<old.count].commonTail(with: new[head..<new.count])
        let deleted = old[head..<old.count - tail]
        let added = new[head..<new.count - tail]
        if deleted.count == 0 || added.count == 0 {
            return LineCounts(added: added.lineCount, deleted: deleted.lineCount)
        }
        return smallEdit(from: deleted, to: added)
    }

    /// Most changes are small, and Myers' search finds those by comparing bytes, without splitting the text into lines.
    private static func smallEdit(from old: Text, to new: Text) -> LineCounts? {
        let limit = smallEditLimit
        // The furthest offsets reached with each surplus of deletions over additions; -1 where none is.
        return withUnsafeTemporaryAllocation(of: (old: Int, new: Int).self, capacity: 2 * limit + 3) { furthest in
            furthest.initialize(repeating: (-1, -1))
            for edits in 0...2 * limit {
                let widest = min(edits, 2 * limit - edits)
                for surplus in stride(from: -widest, through: widest, by: 2) {
                    let slot = surplus + limit + 1
                    var best = edits == 0 ? (old: 0, new: 0) : furthest[slot]
                    let beforeDeletion = furthest[slot - 1]
                    let beforeAddition = furthest[slot + 1]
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
        let middle = pair.read(old: old[...], new: new[...])
        let oldLeft = pair.old.candidates(in: middle.old, against: pair.new)
        let newLeft = pair.new.candidates(in: middle.new, against: pair.old)
        let kept = (oldLeft.count + newLeft.count - EditSearch.editCount(from: oldLeft, to: newLeft)) / 2
        return LineCounts(added: middle.new.count - kept, deleted: middle.old.count - kept)
    }
}
