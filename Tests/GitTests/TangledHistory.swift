import Commits

@testable import Support

/// A seeded history with what blame finds hard: merges that take from either side or both, renames with and without
/// edits, files that split, reverts, repeated lines, links, binary files, and dates that run backwards.
struct TangledHistory {
    private struct File {
        var lines: [String]
        var mode = "100644"
    }

    private typealias Tree = [String: File]

    let repo: Repo
    /// In the order of their making, so each comes after its parents.
    private(set) var commits: [ObjectID] = []
    private var random: Seeded
    private var trees: [Tree] = []

    init(seed: Int, commitCount: Int) throws {
        repo = try Repo()
        random = Seeded(seed)
        var stream = ""
        var heads: [Int] = []
        for number in 0..<commitCount {
            // The last commit joins all branches.
            let isLast = number == commitCount - 1
            heads.shuffle(using: &random)
            let parents = Array(heads.prefix(isLast ? heads.count : random.pick([1, 1, 1, 1, 2, 2, 3])))
            var tree = parents.first.map { trees[$0] } ?? [:]
            for other in parents.dropFirst() { merge(trees[other], into: &tree) }
            for _ in 0..<(tree.count < 4 ? 6 : random.number(0...3)) { change(&tree) }
            trees.append(tree)
            heads = heads.filter { !parents.contains($0) || (heads.count < 4 && random.chance(45)) } + [number]
            let time = firstTime + 100 * (random.chance(10) ? random.number(0...commitCount) : number / 2)
            stream +=
                "commit refs/heads/main\nmark :\(number + 1)\ncommitter \(ada) \(time) +0000\n" + Self.data("\(number)")
            stream += parents.enumerated().map { "\($0 == 0 ? "from" : "merge") :\($1 + 1)\n" }.joined() + "deleteall\n"
            stream += tree.map { "M \($1.mode) inline \($0)\n" + Self.data($1.lines.joined(separator: "\n")) }.joined()
            stream += "get-mark :\(number + 1)\n"
        }
        commits = try repo.git(["fast-import", "--quiet", "--force"], input: stream).split(separator: "\n").compactMap {
            ObjectID(String($0))
        }
    }

    private static func data(_ text: String) -> String { "data \(text.utf8.count)\n\(text)\n" }

    private mutating func merge(_ other: Tree, into tree: inout Tree) {
        for path in Set(tree.keys).union(other.keys).sorted() {
            if let ours = tree[path]?.lines, let theirs = other[path]?.lines, random.chance(50) {
                tree[path]?.lines = Array(ours.prefix(ours.count / 2) + theirs.dropFirst(theirs.count / 2))
            } else if random.chance(50) {
                tree[path] = other[path]
            }
        }
    }

    private mutating func change(_ tree: inout Tree) {
        guard tree.count >= 4, case let path = random.pick(tree.keys.sorted()), let file = tree[path] else {
            tree[freshPath()] = File(lines: lines(random.pick([0, 8, 40, 200])))
            return
        }
        switch random.number(1...20) {
        case 1...4:
            tree[path] = nil
            for _ in 0..<random.pick([0, 1, 1, 2]) { tree[freshPath()] = random.chance(40) ? file : edited(file) }
        case 5: tree[freshPath()] = edited(file)
        case 6...8: tree[path] = trees.isEmpty ? file : random.pick(Array(trees.suffix(6)))[path] ?? file
        case 9: tree[path]?.mode = random.pick(["100644", "100755", "120000"])
        case 10: tree[path]?.lines = random.chance(30) ? ["\0"] + file.lines : file.lines.filter { $0 != "\0" }
        default: tree[path] = edited(file)
        }
    }

    private mutating func edited(_ file: File) -> File {
        var file = file
        for _ in 0..<random.number(1...3) {
            let start = random.number(0...file.lines.count)
            let replaced = start..<min(file.lines.count, start + random.pick([0, 1, 2, 8]))
            let repeated = Array(file.lines[start...].prefix(3))
            file.lines.replaceSubrange(replaced, with: random.chance(25) ? repeated : lines(random.pick([0, 1, 4])))
        }
        return file
    }

    private mutating func lines(_ count: Int) -> [String] {
        (0..<count).map { _ in
            random.chance(35) ? random.pick(["", "}", "    return"]) : "  statement number \(random.number(1...300));"
        }
    }

    private mutating func freshPath() -> String {
        random.pick(["", "src/", "src/deep/"]) + "file\(random.number(1...9))"
    }
}
