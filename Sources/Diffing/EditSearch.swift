/// Finds the edits between two lists of line numbers as git does. Up to 512 edits that is a shortest script. Beyond,
/// git settles for a promising start or end, and goes on with what is left.
///
/// Myers' search runs from both ends until two paths meet. That gives the number of edits at once. To learn which lines
/// they are, the parts before and after the meeting point are searched in turn.
struct EditSearch {
    /// The lines that are still to be compared.
    private struct Stretch {
        var old: Range<Int>
        var new: Range<Int>

        var isOneSided: Bool { old.isEmpty || new.isEmpty }
    }

    /// A stretch in two parts. For each, the number of edits in a shortest script, unless git only guessed.
    private struct Split {
        let before: (stretch: Stretch, edits: Int?)
        let after: (stretch: Stretch, edits: Int?)
    }

    /// Git does not guess before each search has made so many edits.
    private static let patience = 256

    private let old: UnsafeBufferPointer<Int32>
    private let new: UnsafeBufferPointer<Int32>
    private let roundLimit: Int
    /// Room for both frontiers.
    private let reaches: UnsafeMutableBufferPointer<Int32>

    static func editCount(from old: [Int32], to new: [Int32]) -> Int {
        withSearch(from: old, to: new) { search in
            var rest = search.trimmed(Stretch(old: old.indices, new: new.indices))
            var edits = 0
            while !rest.isOneSided {
                let split = search.split(rest, mayGuess: true)
                edits += (split.before.edits ?? 0) + (split.after.edits ?? 0)
                guard let open = [split.before, split.after].first(where: { $0.edits == nil }) else { return edits }
                rest = search.trimmed(open.stretch)
            }
            return edits + rest.old.count + rest.new.count
        }
    }

    /// Tells `found` of positions in `old` that are deleted and in `new` that are added, in no particular order.
    static func findEdits(from old: [Int32], to new: [Int32], found: (Range<Int>, Range<Int>) -> Void) {
        withSearch(from: old, to: new) { search in
            var pending: [(stretch: Stretch, edits: Int?)] = [(Stretch(old: old.indices, new: new.indices), nil)]
            while let part = pending.popLast() {
                let stretch = search.trimmed(part.stretch)
                if stretch.isOneSided {
                    found(stretch.old, stretch.new)
                } else {
                    let split = search.split(stretch, mayGuess: part.edits == nil)
                    pending.append(split.after)
                    pending.append(split.before)
                }
            }
        }
    }

    private static func withSearch<Result>(from old: [Int32], to new: [Int32], _ body: (EditSearch) -> Result) -> Result
    {
        let span = old.count + new.count + 3
        let roundLimit = max(patience, roughSquareRoot(span))
        return withUnsafeTemporaryAllocation(of: Int32.self, capacity: 2 * span) { reaches in
            old.withUnsafeBufferPointer { old in
                new.withUnsafeBufferPointer {
                    body(EditSearch(old: old, new: $0, roundLimit: roundLimit, reaches: reaches))
                }
            }
        }
    }

    /// Without the lines that both sides begin and end with.
    private func trimmed(_ stretch: Stretch) -> Stretch {
        let head = zip(old[stretch.old], new[stretch.new]).prefix(while: ==).count
        let rest = Stretch(old: stretch.old.dropFirst(head), new: stretch.new.dropFirst(head))
        let tail = zip(old[rest.old].reversed(), new[rest.new].reversed()).prefix(while: ==).count
        return Stretch(old: rest.old.dropLast(tail), new: rest.new.dropLast(tail))
    }

    /// `stretch` is trimmed, and has lines on both sides.
    private func split(_ stretch: Stretch, mayGuess: Bool) -> Split {
        let oldLines = old.extracting(stretch.old)
        let newLines = new.extracting(stretch.new)
        let half = reaches.count / 2
        var forward = Frontier(old: oldLines, new: newLines, step: 1, reaches: reaches.extracting(..<half))
        var backward = Frontier(old: oldLines, new: newLines, step: -1, reaches: reaches.extracting(half...))
        func split(at point: Frontier.Point, of frontier: Frontier, isGuess: Bool) -> Split {
            let isForward = frontier.step > 0
            let oldCount = isForward ? point.old : oldLines.count - point.old
            let newCount = isForward ? point.new : newLines.count - point.new
            let before = Stretch(old: stretch.old.prefix(oldCount), new: stretch.new.prefix(newCount))
            let after = Stretch(old: stretch.old.dropFirst(oldCount), new: stretch.new.dropFirst(newCount))
            return Split(
                before: (before, isGuess && !isForward ? nil : forward.edits),
                after: (after, isGuess && isForward ? nil : backward.edits))
        }
        while true {
            if let point = forward.advance(towards: backward) { return split(at: point, of: forward, isGuess: false) }
            if let point = backward.advance(towards: forward) { return split(at: point, of: backward, isGuess: false) }
            if mayGuess, let (frontier, point) = guess(forward, backward) {
                return split(at: point, of: frontier, isGuess: true)
            }
        }
    }

    private func guess(_ forward: Frontier, _ backward: Frontier) -> (Frontier, Frontier.Point)? {
        if forward.edits > Self.patience, forward.metLongRun || backward.metLongRun {
            if let point = forward.mostPromising { return (forward, point) }
            if let point = backward.mostPromising { return (backward, point) }
        }
        guard forward.edits >= roundLimit else { return nil }
        let fromStart = forward.furthest
        let fromEnd = backward.furthest
        return fromStart.old + fromStart.new > fromEnd.old + fromEnd.new ? (forward, fromStart) : (backward, fromEnd)
    }
}

/// Two to the power of the number's digits in base four, which is what git takes for a square root.
func roughSquareRoot(_ number: Int) -> Int { 1 << ((Int.bitWidth - number.leadingZeroBitCount + 1) / 2) }
