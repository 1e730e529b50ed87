/// Guesses which old line a changed line came from, for a commit that blame is to look past.
///
/// Two lines are as alike as they have pairs of neighbouring characters in common, whatever the letter case and
/// spacing. A line comes from the likest one near its place in the hunk, or failing that from a well-matching one
/// anywhere in the file. Git goes by the same measure, but also keeps its guesses in order.
package struct LineLikeness {
    /// How many lines to each side of the expected place are weighed.
    private static let reach = 10
    /// How many pairs a line elsewhere in the file must share.
    private static let leastPairsElsewhere = 10

    /// Each line's pairs, sorted.
    private let old: [[UInt16]]
    private let new: [[UInt16]]

    package init(old: [UInt8], new: [UInt8]) {
        self.old = Self.pairsOfLines(in: old)
        self.new = Self.pairsOfLines(in: new)
    }

    /// `line` is one of the hunk's new lines. Nil if nothing is like it.
    package func origin(ofLine line: Int, in hunk: Hunk) -> Int? {
        let expected =
            hunk.old.lowerBound + (2 * (line - hunk.new.lowerBound) + 1) * hunk.old.count / (2 * hunk.new.count)
        let nearby = (expected - Self.reach..<expected + Self.reach + 1).clamped(to: hunk.old)
        return likest(to: line, among: nearby, near: expected, sharing: 1)
            ?? likest(to: line, among: old.indices, near: line, sharing: Self.leastPairsElsewhere)
    }

    private func likest(to line: Int, among candidates: Range<Int>, near place: Int, sharing least: Int) -> Int? {
        guard new[line].count >= least else { return nil }
        var best: Int?
        var bestCount = least
        for candidate in candidates where old[candidate].count >= bestCount {
            let count = Self.sharedCount(old[candidate], new[line])
            let isNearer = best.map { abs(candidate - place) < abs($0 - place) } ?? true
            guard count > bestCount || (count == bestCount && isNearer) else { continue }
            best = candidate
            bestCount = count
        }
        return best
    }

    private static func sharedCount(_ left: [UInt16], _ right: [UInt16]) -> Int {
        var count = 0
        var rest = right.startIndex
        for pair in left {
            while rest < right.endIndex, right[rest] < pair { rest += 1 }
            guard rest < right.endIndex, right[rest] == pair else { continue }
            count += 1
            rest += 1
        }
        return count
    }

    private static func pairsOfLines(in text: [UInt8]) -> [[UInt16]] {
        text.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).map { line in
            // Zero stands for any white space, and for the ends of the line.
            let characters: [UInt16] = [0] + line.map(folded) + [0]
            return zip(characters, characters.dropFirst()).map { $0 << 8 | $1 }.filter { $0 != 0 }.sorted()
        }
    }

    private static func folded(_ byte: UInt8) -> UInt16 {
        switch Unicode.Scalar(byte) {
        case " ", "\t", "\r": 0
        case "A"..."Z": UInt16(byte - UInt8(ascii: "A") + UInt8(ascii: "a"))
        default: UInt16(byte)
        }
    }
}
