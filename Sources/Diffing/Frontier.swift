/// How far Myers' search from one end has come, for each surplus of deletions over additions.
struct Frontier {
    /// A place between lines, counted from the end where the search began.
    typealias Point = (old: Int, new: Int)

    /// So many equal lines in a row make a path promising.
    private static let longRun = 20
    /// A promising path has passed more than this many lines for each edit.
    private static let linesPerEdit = 4

    /// 1 from the start, and -1 from the end.
    let step: Int
    private(set) var edits = 0
    private(set) var metLongRun = false
    private let old: UnsafePointer<Int32>
    private let new: UnsafePointer<Int32>
    private let size: Point
    /// Old lines passed, by surplus.
    private let reaches: UnsafeMutablePointer<Int32>
    private var lowest = 0
    private var highest = 0

    /// Neither side is empty, and their first lines differ, as do their last. `reaches` has room for three more
    /// numbers than there are lines.
    init(
        old: UnsafeBufferPointer<Int32>, new: UnsafeBufferPointer<Int32>, step: Int,
        reaches: UnsafeMutableBufferPointer<Int32>
    ) {
        func start(of lines: UnsafeBufferPointer<Int32>) -> UnsafePointer<Int32> {
            lines.baseAddress.unsafelyUnwrapped + (step > 0 ? 0 : lines.count - 1)
        }
        self.step = step
        self.old = start(of: old)
        self.new = start(of: new)
        size = (old.count, new.count)
        self.reaches = reaches.baseAddress.unsafelyUnwrapped + size.new + 1
        self.reaches[0] = 0
    }

    /// Allows one more edit. Returns where a path has then met one of `other`'s, if one has.
    mutating func advance(towards other: Frontier) -> Point? {
        edits += 1
        widen()
        // The compiler keeps a constant copy in registers, though the loop writes through a pointer.
        let fixed = self
        var surplus = lowest
        var longest = 0
        var below = reaches[lowest - 1]
        while surplus <= fixed.highest {
            let above = fixed.reaches[surplus &+ 1]
            let start = Int(max(below &+ 1, above))
            var end = start
            while end < fixed.size.old, end &- surplus < fixed.size.new, fixed.isEqual(old: end, new: end &- surplus) {
                end &+= 1
                longest = max(longest, end &- start)
            }
            fixed.reaches[surplus] = Int32(truncatingIfNeeded: end)
            surplus &+= 2
            below = above
        }
        metLongRun = longest > Self.longRun
        return meeting(with: other)
    }

    /// The end of a long run that has come far for its edits, and has not strayed far.
    var mostPromising: Point? {
        var best: Point?
        var bestScore = Self.linesPerEdit * edits
        for surplus in surpluses(from: lowest, through: highest) {
            let point = point(on: surplus)
            guard case let score = point.old + point.new - abs(surplus), score > bestScore,
                min(point.old, point.new) >= Self.longRun, point.old < size.old, point.new < size.new,
                (1...Self.longRun).allSatisfy({ isEqual(old: point.old - $0, new: point.new - $0) })
            else { continue }
            best = point
            bestScore = score
        }
        return best
    }

    /// A path that ran over an edge never wins, since another went along that edge.
    var furthest: Point {
        var best = (old: -1, new: 0)
        for surplus in surpluses(from: lowest, through: highest) {
            let passed = min(point(on: surplus).old, size.old, size.new + surplus)
            if 2 * passed - surplus > best.old + best.new { best = (passed, passed - surplus) }
        }
        return best
    }

    /// Takes in the next surplus on each side, or at an edge steps back to keep every second one.
    private mutating func widen() {
        if lowest > -size.new {
            lowest -= 1
            reaches[lowest - 1] = -1
        } else {
            lowest += 1
        }
        if highest < size.old {
            highest += 1
            reaches[highest + 1] = -1
        } else {
            highest -= 1
        }
    }

    private func meeting(with other: Frontier) -> Point? {
        let total = size.old - size.new
        guard (lowest + other.lowest - total).isMultiple(of: 2) else { return nil }
        return surpluses(from: max(lowest, total - other.highest), through: min(highest, total - other.lowest))
            .first { Int(reaches[$0]) + Int(other.reaches[total - $0]) >= size.old }.map(point(on:))
    }

    @inline(__always) private func isEqual(old oldLine: Int, new newLine: Int) -> Bool {
        old[oldLine &* step] == new[newLine &* step]
    }

    private func point(on surplus: Int) -> Point { (Int(reaches[surplus]), Int(reaches[surplus]) - surplus) }

    /// In the order in which git breaks ties.
    private func surpluses(from low: Int, through high: Int) -> StrideThrough<Int> {
        step > 0 ? stride(from: high, through: low, by: -2) : stride(from: low, through: high, by: 2)
    }
}
