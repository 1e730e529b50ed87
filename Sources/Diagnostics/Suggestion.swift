/// Finds what a mistyped name was meant to be.
package enum Suggestion {
    /// Comparing costs the square of the length.
    private static let comparedLength = 80

    /// The candidates closest to `typed`, best first, ignoring case.
    package static func nearest(to typed: String, among candidates: [String], count: Int = 1) -> [String] {
        ranking(candidates, by: typed).prefix(count).map(\.candidate)
    }

    /// "Did you mean 'x'?" for the nearest candidates, or nothing when there are none.
    package static func question(for typed: String, among candidates: [String], count: Int = 1) -> String {
        let names = nearest(to: typed, among: candidates, count: count)
        return names.isEmpty ? "" : question(naming: names)
    }

    /// The same for the nearest alone, shown after `prefix`. Nil if more than half of what was typed would have to change.
    package static func likelyQuestion(for typed: String, among candidates: [String], prefix: String = "") -> String? {
        guard let best = ranking(candidates, by: typed).first, best.edits * 2 <= typed.count else { return nil }
        return question(naming: [prefix + best.candidate])
    }

    /// Whether so many slips of the finger, or fewer, turn one text into the other.
    package static func areWithin(_ limit: Int, editsOf left: String, _ right: String) -> Bool {
        abs(left.unicodeScalars.count - right.unicodeScalars.count) <= limit
            && distance(Array(left.unicodeScalars), Array(right.unicodeScalars)) <= limit
    }

    private static func question(naming names: [String]) -> String {
        "Did you mean \(names.map { "'\($0)'" }.joined(separator: " or "))?"
    }

    private static func ranking(_ candidates: [String], by typed: String) -> [(edits: Int, candidate: String)] {
        let typed = Array(typed.lowercased().unicodeScalars.prefix(comparedLength))
        let ranked = candidates.map { candidate in
            let name = candidate.lowercased().unicodeScalars.prefix(comparedLength)
            let words = name.split { " .-".unicodeScalars.contains($0) }
            // One word of a longer name counts as a near miss: "quil" finds "Ada Quill".
            let byWord = words.map { distance(typed, Array($0)) + 1 }.min() ?? .max
            let edits = name.starts(with: typed) ? 0 : min(distance(typed, Array(name)), byWord)
            return (edits: edits, candidate: candidate)
        }
        return ranked.sorted {
            ($0.edits, $0.candidate.utf8.count, $0.candidate) < ($1.edits, $1.candidate.utf8.count, $1.candidate)
        }
    }

    /// Edits between two words, where swapping neighbours is one edit.
    private static func distance(_ left: [Unicode.Scalar], _ right: [Unicode.Scalar]) -> Int {
        var beforeLast: [Int] = []
        var last = Array(0...right.count)
        for row in left.indices {
            var current = [row + 1]
            for column in right.indices {
                let replace = last[column] + (left[row] == right[column] ? 0 : 1)
                var best = min(replace, last[column + 1] + 1, current[column] + 1)
                if row > 0, column > 0, left[row] == right[column - 1], left[row - 1] == right[column] {
                    best = min(best, beforeLast[column - 1] + 1)
                }
                current.append(best)
            }
            beforeLast = last
            last = current
        }
        return last[right.count]
    }
}
