/// Finds what a mistyped name was meant to be.
package enum Suggestion {
    /// The candidates closest to `typed`, best first, ignoring case.
    package static func nearest(to typed: String, among candidates: [String], count: Int = 1) -> [String] {
        let typed = Array(typed.lowercased().unicodeScalars.prefix(80))
        let ranked = candidates.map { candidate in
            let name = candidate.lowercased().unicodeScalars.prefix(80)
            let words = name.split { " .-".unicodeScalars.contains($0) }
            // One word of a longer name counts as a near miss: "quil" finds "Ada Quill".
            let byWord = words.map { distance(typed, Array($0)) + 1 }.min() ?? .max
            return (
                name.starts(with: typed) ? 0 : min(distance(typed, Array(name)), byWord), candidate.utf8.count,
                candidate
            )
        }
        return ranked.sorted { $0 < $1 }.prefix(count).map(\.2)
    }

    /// "Did you mean 'x'?" for the nearest candidates, or nothing when there are none.
    package static func question(for typed: String, among candidates: [String], count: Int = 1) -> String {
        let names = nearest(to: typed, among: candidates, count: count).map { "'\($0)'" }
        return names.isEmpty ? "" : "Did you mean \(names.joined(separator: " or "))?"
    }

    /// Whether so many slips of the finger, or fewer, turn one text into the other.
    package static func areWithin(_ limit: Int, editsOf left: String, _ right: String) -> Bool {
        abs(left.unicodeScalars.count - right.unicodeScalars.count) <= limit
            && distance(Array(left.unicodeScalars), Array(right.unicodeScalars)) <= limit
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
