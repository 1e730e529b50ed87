import Foundation

/// Lines added and deleted, as `git diff --numstat` counts them. docs/architecture.md states the rule.
package struct LineCounts: Equatable, Sendable {
    package var added: Int
    package var deleted: Int

    package init(added: Int, deleted: Int) {
        self.added = added
        self.deleted = deleted
    }

    /// Counts the change between two texts. Nil where git turns to heuristics, so that only git can tell.
    package init?(from old: UnsafeRawBufferPointer, to new: UnsafeRawBufferPointer) {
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
            guard let large = Self.largeEdit(from: old, to: new, shared: shared) else { return nil }
            self = large
        }
    }

    package static func isBinary(_ content: UnsafeRawBufferPointer) -> Bool {
        content.baseAddress.flatMap { memchr($0, 0, min(content.count, 8000)) } != nil
    }

    package static func newlines(in content: UnsafeRawBufferPointer) -> Int {
        content.baseAddress.map { Text(start: $0, count: content.count).newlineCount } ?? 0
    }

    /// Most changes are small, and this finds them by comparing bytes, without ever splitting the text into lines.
    private static func smallEdit(from old: Text, to new: Text) -> LineCounts? {
        let script = shortestEdit(
            limit: 12, end: (old.count, new.count), nextOld: old.endOfLine, nextNew: new.endOfLine,
            commonRun: { old[$0..<old.count].commonHead(with: new[$1..<new.count]) })
        return script.flatMap { $0.added < 7 && $0.deleted < 7 ? $0 : nil }
    }

    private static func largeEdit(from old: Text, to new: Text, shared: [Text]) -> LineCounts? {
        let classes = LineClasses(old: old, new: new, shared: shared)
        defer { classes.deallocate() }
        let (oldLeft, newLeft) = (classes.oldCandidates, classes.newCandidates)
        let script = shortestEdit(
            limit: 510, end: (oldLeft.count, newLeft.count), nextOld: { $0 + 1 }, nextNew: { $0 + 1 },
            commonRun: { oldIndex, newIndex in
                let limit = min(oldLeft.count - oldIndex, newLeft.count - newIndex)
                var length = 0
                while length < limit, oldLeft[oldIndex + length] == newLeft[newIndex + length] { length += 1 }
                return length
            })
        return script.map {
            LineCounts(
                added: $0.added + classes.newLines.count - newLeft.count,
                deleted: $0.deleted + classes.oldLines.count - oldLeft.count)
        }
    }

    /// Myers' search for a shortest edit script of at most `limit` edits. Positions may be bytes or lines.
    @inline(__always) private static func shortestEdit(
        limit: Int, end: (old: Int, new: Int), nextOld: (Int) -> Int, nextNew: (Int) -> Int,
        commonRun: (Int, Int) -> Int
    ) -> LineCounts? {
        // The furthest position reached with each surplus of deletions over additions; -1 where none is.
        withUnsafeTemporaryAllocation(of: (old: Int, new: Int).self, capacity: 2 * limit + 3) { furthest in
            furthest.initialize(repeating: (-1, -1))
            for edits in 0...limit {
                for surplus in stride(from: -edits, through: edits, by: 2) {
                    let slot = surplus + limit + 1
                    var best = edits == 0 ? (old: 0, new: 0) : furthest[slot]
                    let (beforeDeletion, beforeAddition) = (furthest[slot - 1], furthest[slot + 1])
                    if beforeAddition.old > best.old, beforeAddition.new < end.new {
                        best = (beforeAddition.old, nextNew(beforeAddition.new))
                    }
                    if beforeDeletion.old >= max(0, best.old), beforeDeletion.old < end.old {
                        best = (nextOld(beforeDeletion.old), beforeDeletion.new)
                    }
                    guard best.old >= 0 else { continue }
                    let run = commonRun(best.old, best.new)
                    furthest[slot] = (best.old + run, best.new + run)
                    if furthest[slot] == end {
                        return LineCounts(added: (edits - surplus) / 2, deleted: (edits + surplus) / 2)
                    }
                }
            }
            return nil
        }
    }
}
