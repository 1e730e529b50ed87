import Diffing
import Testing

@testable import Support

@Suite struct HunkTests {
    @Test(arguments: [
        ("a\n", "a\n", []), ("", "a\nb", [Hunk(old: 0..<0, new: 0..<2)]), ("a", "a\n", [Hunk(old: 0..<1, new: 0..<1)]),
        ("a\nb\nc\n", "a\nx\nc\nd\n", [Hunk(old: 1..<2, new: 1..<2), Hunk(old: 3..<3, new: 3..<4)]),
        ("/*\n a\n */\n\n/*\n c\n */\n", "/*\n a\n */\n\n/*\n b\n */\n\n/*\n c\n */\n", [Hunk(old: 4..<4, new: 4..<8)]),
    ])
    func findsLiteralHunks(old: String, new: String, expected: [Hunk]) {
        var finder = HunkFinder()
        #expect(finder.hunks(from: Array(old.utf8), to: Array(new.utf8)) == expected)
    }

    /// Few distinct lines let hunks slide, and hundreds of edits make git guess.
    @Test(arguments: 1...(2 + Seeded.scale / 4), [(edits: 4, versions: 150), (edits: 400, versions: 8)])
    func agreesWithGit(seed: Int, size: (edits: Int, versions: Int)) throws {
        var random = Seeded(seed)
        var lines: [String] = []
        let texts = (0..<size.versions).map { _ in
            for _ in 0..<random.number(1...size.edits) {
                let start = random.number(0...lines.count)
                let fresh = (0..<random.pick([0, 1, 3, 12])).map { _ in
                    random.pick(["", "", "  ", "\t", "      "])
                        + random.pick(["", "}", "{", "x\(random.number(1...90))"])
                }
                let copied = Array(lines[start...].prefix(random.pick([0, 2, 5, 30])))
                lines.replaceSubrange(
                    start..<min(lines.count, start + random.pick([0, 1, 2, 20])),
                    with: random.pick([fresh, copied + copied]))
            }
            return lines.joined(separator: "\n") + (random.chance(85) ? "\n" : "")
        }
        let repo = try Repo()
        try repo.importCommits(texts.map { ("Change", ada, ["file": $0]) })
        let patches = try repo.git("log", "--reverse", "--patch", "--unified=0", "--format=%x00%H").split(
            separator: "\0")
        try #require(patches.count == texts.count)
        var finder = HunkFinder()
        for (index, patch) in patches.enumerated().reversed() {
            let expected = try String(patch).captures("\n@@ -(\\S+ \\+\\S+) @@").map { header in
                let sides = header.split(separator: " +").map(Self.lines)
                return Hunk(old: sides[0], new: sides[1])
            }
            let old = index == 0 ? "" : texts[index - 1]
            #expect(finder.hunks(from: Array(old.utf8), to: Array(texts[index].utf8)) == expected, "version \(index)")
        }
    }

    /// Reads `7`, `7,2` or `7,0`, the last of which is the place after line 7.
    private static func lines(_ side: Substring) -> Range<Int> {
        let numbers = side.split(separator: ",").compactMap { Int($0) } + [1]
        let start = numbers[1] == 0 ? numbers[0] : numbers[0] - 1
        return start..<start + numbers[1]
    }
}
