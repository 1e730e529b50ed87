import Foundation

/// Lines added and deleted, as `git diff --numstat` counts them. docs/architecture.md states the rule.
package struct LineCounts: Equatable, Sendable {
    package var added: Int
    package var deleted: Int

    package init(added: Int, deleted: Int) {
        self.added = added
        self.deleted = deleted
    }

    package init(from old: UnsafeRawBufferPointer, to new: UnsafeRawBufferPointer) {
        guard let oldStart = old.baseAddress ?? new.baseAddress else {
            self.init(added: 0, deleted: 0)
            return
        }
        let whole = Text(start: oldStart, count: old.count)
        var (old, new) = (whole, Text(start: new.baseAddress ?? oldStart, count: new.count))
        let head = old.commonHead(with: new)
        (old, new) = (old[head..<old.count], new[head..<new.count])
        let tail = old.commonTail(with: new)
        (old, new) = (old[0..<old.count - tail], new[0..<new.count - tail])

        if old.count == 0 || new.count == 0 {
            self.init(added: new.lineCount, deleted: old.lineCount)
        } else if let small = Self.smallEdit(from: old, to: new) {
            self = small
        } else {
            let shared = [whole[0..<head], whole[whole.count - tail..<whole.count]]
            self = Self.largeEdit(from: old, to: new, shared: shared)
        }
    }

    package static func isBinary(_ content: UnsafeRawBufferPointer) -> Bool {
        content.baseAddress.flatMap { memchr($0, 0, min(content.count, 8000)) } != nil
    }

    package static func newlines(in content: UnsafeRawBufferPointer) -> Int {
        content.baseAddress.map { Text(start: $0, count: content.count).newlineCount } ?? 0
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

    private static func largeEdit(from old: Text, to new: Text, shared: [Text]) -> LineCounts {
        let classes = LineClasses(old: old, new: new, shared: shared)
        defer { classes.deallocate() }
        let (oldLeft, newLeft) = (classes.oldCandidates, classes.newCandidates)
        let kept = (oldLeft.count + newLeft.count - EditSearch.editCount(from: oldLeft, to: newLeft)) / 2
        return LineCounts(added: classes.newLines.count - kept, deleted: classes.oldLines.count - kept)
    }
}
