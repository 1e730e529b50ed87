import Diffing
import Foundation
import Testing

@testable import Support

@Suite struct LineCountingTests {
    @Test(arguments: [
        ("", "", 0, 0), ("", "a\nb", 2, 0), ("a\n", "", 0, 1), ("a", "a\n", 1, 1), ("a\nb\n", "a\nx\nb\n", 1, 0),
        ("ab\n", "b\n", 1, 1), ("a\r\n", "a\n", 1, 1), ("a\nx\nx\nx\nb\n", "b\nx\nx\nx\na\n", 2, 2),
        ("\n\n", "\n\n\n", 1, 0),
    ])
    func countsLiteralCases(old: String, new: String, added: Int, deleted: Int) {
        #expect(counts(old, new) == LineCounts(added: added, deleted: deleted))
    }

    /// Few distinct lines and whole rewritten blocks are where git departs from a shortest diff.
    @Test(arguments: 1...(2 + Seeded.scale / 4)) func agreesWithGit(seed: Int) throws {
        var random = Seeded(seed)
        var files: [String: [String]] = [:]
        let commits = (0..<80).map { number in
            var changed: [String: String] = [:]
            for name in (0..<6).map({ "file\($0)" }) {
                var lines = files[name] ?? []
                let (variety, commonShare) = (random.pick([8, 60, 100_000]), random.pick([0, 15, 40]))
                for _ in 0..<random.number(1...5) {
                    let start = random.number(0...lines.count)
                    let fresh = (0..<random.pick([0, 1, 3, 12, 60])).map { _ in
                        random.chance(commonShare)
                            ? random.pick(["", "}", "    return"]) : "statement number \(random.number(1...variety));"
                    }
                    lines.replaceSubrange(
                        start..<min(lines.count, start + random.pick([0, 1, 2, 10, 50])), with: fresh)
                }
                if random.chance(3) { lines.shuffle(using: &random) }
                files[name] = lines
                changed[name] = lines.joined(separator: "\n") + (random.chance(85) ? "\n" : "")
            }
            return (message: "Change \(number)", author: ada, files: changed)
        }
        try expectSameCountsAsGit(for: commits, atLeast: 401)
    }

    /// Past 512 edits git guesses, and in files of over 32,000 lines it also follows long runs of equal lines.
    /// Passages that repeat make each guess matter, and very unequal lengths make the search run over an edge.
    @Test(arguments: 1...(1 + Seeded.scale / 4), [900, 36_000])
    func agreesWithGitWhereItGuesses(seed: Int, length: Int) throws {
        var random = Seeded(seed)
        func passage() -> [String] {
            let kind = random.number(1...9)
            return (0..<3 + 3 * kind).map { "\(kind).\($0)" }
        }
        var lines: [String] = []
        while lines.count < length { lines += passage() }
        let commits = (0..<(length > 1000 ? 8 : 80)).map { number in
            for _ in 0..<random.pick([100, 300, 900]) {
                let (start, added) = (random.number(0...lines.count - 40), passage())
                lines.removeSubrange(start..<start + added.count)
                lines.insert(contentsOf: added, at: random.number(0...lines.count))
            }
            let shown = length < 1000 && random.chance(40) ? lines.prefix(random.number(20...200)) : lines[...]
            return (message: "Move \(number)", author: ada, files: ["file": shown.joined(separator: "\n")])
        }
        try expectSameCountsAsGit(for: commits, atLeast: commits.count)
    }

    @Test func countsBlobsOfManyMegabytes() throws {
        let (repo, big) = (try Repo(), String(repeating: String(repeating: "x", count: 99) + "\n", count: 50_000))
        try repo.importCommits([("Add", ada, ["big": big + "end"]), ("Edit", ada, ["big": "start\n" + big + "end"])])
        try repo.commit("Delete", ["big": nil], at: "\(firstTime + 9000) +0000")
        #expect(try repo.sandbox.rows("additions,deletions") == ["50001,0", "1,0", "0,50002"])
    }

    private func expectSameCountsAsGit(
        for commits: [(message: String, author: String, files: [String: String])], atLeast changeCount: Int
    ) throws {
        let repo = try Repo()
        try repo.importCommits(commits)
        let expected = try repo.git("log", "--reverse", "--numstat", "--format=").split(separator: "\n").map {
            $0.replacing("\t", with: ",")
        }
        #expect(expected.count >= changeCount)
        #expect(
            try repo.sandbox.rows("files.additions,files.deletions,files.path", "--rows", "files")
                == expected.map(String.init))
    }

    private func counts(_ old: String, _ new: String) -> LineCounts {
        var counter = LineCounter()
        return counter.counts(from: Array(old.utf8), to: Array(new.utf8))
    }
}
