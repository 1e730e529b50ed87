/// Counts the edits between two lists of line numbers as git does. Up to 512 that is a shortest script. Beyond, git
/// settles for a promising start or end, and goes on with what is left.
struct EditSearch {
    /// A place between lines, counted from the end where a search began.
    private typealias Point = (old: Int, new: Int)

    /// So many equal lines in a row make a path promising.
    private static let longRun = 20
    private static let patience = 256

    private let roundLimit: Int
    /// Room for both frontiers.
    private let reaches: UnsafeMutableBufferPointer<Int32>

    static func editCount(from old: [Int32], to new: [Int32]) -> Int {
        let span = old.count + new.count + 3
        return withUnsafeTemporaryAllocation(of: Int32.self, capacity: 2 * span) { reaches in
            let search = EditSearch(roundLimit: max(patience, roughSquareRoot(span)), reaches: reaches)
            return old.withUnsafeBufferPointer { old in
                new.withUnsafeBufferPointer { search.editCount(from: old, to: $0) }
            }
        }
    }

    private func editCount(from old: UnsafeBufferPointer<Int32>, to new: UnsafeBufferPointer<Int32>) -> Int {
        var (rest, edits) = (Stretch(old: old, new: new).trimmed, 0)
        while !rest.old.isEmpty, !rest.new.isEmpty {
            var forward = Frontier(in: rest, step: 1, reaches: reaches.prefix(reaches.count / 2))
            var backward = Frontier(in: rest, step: -1, reaches: reaches.suffix(reaches.count / 2))
            while true {
                if forward.advance(towards: backward) || backward.advance(towards: forward) {
                    return edits + forward.edits + backward.edits
                }
                guard let (frontier, point) = guess(forward, backward) else { continue }
                (rest, edits) = (rest.dropping(point, step: frontier.step).trimmed, edits + frontier.edits)
                break
            }
        }
        return edits + rest.old.count + rest.new.count
    }

    private func guess(_ forward: Frontier, _ backward: Frontier) -> (Frontier, Point)? {
        if forward.edits > Self.patience, forward.metLongRun || backward.metLongRun {
            if let point = forward.mostPromising { return (forward, point) }
            if let point = backward.mostPromising { return (backward, point) }
        }
        guard forward.edits >= roundLimit else { return nil }
        let (fromStart, fromEnd) = (forward.furthest, backward.furthest)
        return fromStart.old + fromStart.new > fromEnd.old + fromEnd.new ? (forward, fromStart) : (backward, fromEnd)
    }

    /// The lines that are still to be compared.
    private struct Stretch {
        let old, new: UnsafeBufferPointer<Int32>

        var trimmed: Stretch {
            let head = zip(old, new).prefix(while: ==).count
            let rest = dropping((head, head), step: 1)
            let tail = zip(rest.old.reversed(), rest.new.reversed()).prefix(while: ==).count
            return rest.dropping((tail, tail), step: -1)
        }

        func dropping(_ passed: Point, step: Int) -> Stretch {
            step > 0
                ? Stretch(old: old.extracting(passed.old...), new: new.extracting(passed.new...))
                : Stretch(
                    old: old.extracting(..<(old.count - passed.old)), new: new.extracting(..<(new.count - passed.new)))
        }
    }

    /// How far Myers' search from one end has come, for each surplus of deletions over additions.
    private struct Frontier {
        let step: Int
        private(set) var edits = 0
        private(set) var metLongRun = false
        private let old, new: UnsafePointer<Int32>
        private let size: Point
        /// Old lines passed, by surplus.
        private let reaches: UnsafeMutablePointer<Int32>
        private var (lowest, highest) = (0, 0)

        /// Neither side of `stretch` is empty, and its first lines differ, as do its last.
        init(in stretch: Stretch, step: Int, reaches: Slice<UnsafeMutableBufferPointer<Int32>>) {
            func start(of lines: UnsafeBufferPointer<Int32>) -> UnsafePointer<Int32> {
                lines.baseAddress.unsafelyUnwrapped + (step > 0 ? 0 : lines.count - 1)
            }
            (self.step, size) = (step, (stretch.old.count, stretch.new.count))
            (old, new) = (start(of: stretch.old), start(of: stretch.new))
            self.reaches = reaches.base.baseAddress.unsafelyUnwrapped + reaches.startIndex + size.new + 1
            self.reaches[0] = 0
        }

        private func reach(on surplus: Int) -> Int { Int(reaches[surplus]) }

        /// Allows one more edit. Returns whether a path has then met one of `other`'s.
        mutating func advance(towards other: Frontier) -> Bool {
            edits += 1
            if lowest > -size.new { (reaches[lowest - 2], lowest) = (-1, lowest - 1) } else { lowest += 1 }
            if highest < size.old { (reaches[highest + 2], highest) = (-1, highest + 1) } else { highest -= 1 }
            let (old, new, size, step, reaches, highest) = (old, new, size, step, reaches, highest)
            var (surplus, longest, below) = (lowest, 0, reaches[lowest - 1])
            while surplus <= highest {
                let above = reaches[surplus &+ 1]
                let start = Int(max(below &+ 1, above))
                var end = start
                while end < size.old, end &- surplus < size.new, old[end &* step] == new[(end &- surplus) &* step] {
                    end &+= 1
                    longest = max(longest, end &- start)
                }
                reaches[surplus] = Int32(truncatingIfNeeded: end)
                (surplus, below) = (surplus &+ 2, above)
            }
            metLongRun = longest > EditSearch.longRun
            let total = size.old - size.new
            guard (lowest + other.lowest - total).isMultiple(of: 2) else { return false }
            return stride(from: max(lowest, total - other.highest), through: min(highest, total - other.lowest), by: 2)
                .contains { reach(on: $0) + other.reach(on: total - $0) >= size.old }
        }

        /// The end of a long run that has come far for its edits, and has not strayed far.
        var mostPromising: Point? {
            var (best, bestScore): (Point?, Int) = (nil, 4 * edits)
            for surplus in surpluses {
                let point = (old: reach(on: surplus), new: reach(on: surplus) - surplus)
                guard case let score = point.old + point.new - abs(surplus), score > bestScore,
                    min(point.old, point.new) >= EditSearch.longRun, point.old < size.old, point.new < size.new,
                    (1...EditSearch.longRun).allSatisfy({ old[(point.old - $0) * step] == new[(point.new - $0) * step] }
                    )
                else { continue }
                (best, bestScore) = (point, score)
            }
            return best
        }

        /// A path that ran over an edge never wins, since another went along that edge.
        var furthest: Point {
            var best = (old: -1, new: 0)
            for surplus in surpluses {
                let passed = min(reach(on: surplus), size.old, size.new + surplus)
                if 2 * passed - surplus > best.old + best.new { best = (passed, passed - surplus) }
            }
            return best
        }

        /// In the order in which git breaks ties.
        private var surpluses: StrideThrough<Int> {
            step > 0 ? stride(from: highest, through: lowest, by: -2) : stride(from: lowest, through: highest, by: 2)
        }
    }
}

/// Two to the power of the number's digits in base four, which is what git takes for a square root.
func roughSquareRoot(_ number: Int) -> Int { 1 << ((Int.bitWidth - number.leadingZeroBitCount + 1) / 2) }
