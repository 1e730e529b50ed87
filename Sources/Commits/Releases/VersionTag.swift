import Text

/// A tag that reads as a version: `tokio-util-0.7.1` has the prefix `tokio-util`, and `v2.0-rc1` has none.
package struct VersionTag: Equatable, Sendable {
    private static let longestSuffix = 16
    private static let years = 1990...2099
    /// In the order in which they come.
    private static let stages = ["dev", "canary", "next", "m", "a", "alpha", "b", "beta", "pre", "preview", "cr", "rc"]

    /// Without a `v` and the punctuation before the numbers.
    package let prefix: String
    package let numbers: [Int]
    package let isPreRelease: Bool
    /// What follows the numbers, as runs of letters and runs of digits.
    private let suffix: [String]

    package init?(_ tag: String) {
        let name = tag.bytes
        let isUnstable = name.indices.contains { name.has("snapshot", at: $0) || name.has("nightly", at: $0) }
        guard !isUnstable, let (start, numbers, end) = Self.version(in: name) else { return nil }
        let prefix = name[..<start].dropLast(name[padded: start - 1].isOne(of: "-_@/.") ? 1 : 0).text
        let isMarkedInFront = Self.stages.contains(prefix.lowercased()) && prefix.count > 1
        self.prefix = isMarkedInFront ? "" : prefix
        self.numbers = numbers
        suffix = Self.runs(in: name[end...].prefix { $0 != .ascii("+") })
        // One letter alone is a patch, as in 1.1.1a.
        let isMarkedBehind = suffix.first.map { Self.stages.contains($0) && ($0.count > 1 || $0 != name[end...].text) }
        isPreRelease = isMarkedInFront || isMarkedBehind == true
    }

    /// Whether it is the lower version.
    package func precedes(_ other: VersionTag) -> Bool {
        let width = max(numbers.count, other.numbers.count)
        for position in 0..<width {
            let own = position < numbers.count ? numbers[position] : 0
            let theirs = position < other.numbers.count ? other.numbers[position] : 0
            if own != theirs { return own < theirs }
        }
        guard isPreRelease == other.isPreRelease else { return isPreRelease }
        func order(_ run: String) -> (Int, String) { (Int(run) ?? Self.stages.firstIndex(of: run) ?? 0, run) }
        return suffix.lexicographicallyPrecedes(other.suffix) { order($0) < order($1) }
    }

    /// The tag of a later version, in this tag's own style. `place` is 0 for a major version.
    package static func raising(_ tag: String, at place: Int) -> String? {
        guard let (start, numbers, end) = version(in: tag.bytes), numbers.count == 3, !years.contains(numbers[0]),
            end == tag.utf8.count, numbers[place] < .max
        else { return nil }
        let written = tag.bytes[start..<end]
        let raised = numbers.indices.map { $0 < place ? numbers[$0] : $0 == place ? numbers[$0] + 1 : 0 }
        return tag.bytes[..<start].text + written.prefix { !$0.isDigit }.text
            + raised.map(String.init).joined(separator: written.contains(.ascii("_")) ? "_" : ".")
    }

    /// `start` is before any `v`.
    private static func version(in name: ArraySlice<UInt8>) -> (start: Int, numbers: [Int], end: Int)? {
        for first in name.indices where name[first].isDigit {
            let start = name.has("v", at: first - 1) ? first - 1 : first
            guard !name[padded: start - 1].isAlphanumeric else { continue }
            var end = name.skipping(from: first, while: \.isDigit)
            guard let leading = Int(name[first..<end].text) else { continue }
            var numbers = [leading]
            let separators: StaticString = years.contains(leading) ? "._-" : "._"
            while name[padded: end].isOne(of: separators),
                case let digits = name[(end + 1)...].prefix(while: \.isDigit), let number = Int(digits.text)
            {
                numbers.append(number)
                end = digits.endIndex
            }
            let isPlain = numbers.count > 1 || (start == 0 && first == 1)
            if isPlain, name.endIndex - end <= longestSuffix { return (start, numbers, end) }
        }
        return nil
    }

    private static func runs(in text: ArraySlice<UInt8>) -> [String] {
        var runs: [String] = []
        var rest = text.drop { !$0.isAlphanumeric }
        while let first = rest.first {
            let run = rest.prefix { first.isDigit ? $0.isDigit : $0.isLetter }
            runs.append(run.text.lowercased())
            rest = rest[run.endIndex...].drop { !$0.isAlphanumeric }
        }
        return runs
    }
}
