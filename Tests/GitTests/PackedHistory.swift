import Commits
import GitObjects
import Testing

@testable import GitSource
@testable import Support

/// A seeded history whose files change a little at a time, so that its packs hold chains of deltas.
struct PackedHistory {
    let repo: Repo
    let isSHA256: Bool
    /// Every object, as `git cat-file` gives it.
    private(set) var objects: [(id: ObjectID, object: GitObject?)] = []

    /// `packing` is a shell script that rearranges the objects.
    init(seed: Int, commitCount: Int, lineCount: Int, format: String = "sha1", packing: String) throws {
        repo = try Repo(options: ["--object-format=" + format])
        isSHA256 = format == "sha256"
        var random = Seeded(seed)
        var files = ["a": 30, "dir/b": 10, "dir/deep/c": lineCount].mapValues { (0..<$0).map { "line number \($0)\n" } }
        try repo.git("config", "fastimport.unpackLimit", "0")
        try repo.importCommits(
            (0..<commitCount).map { number in
                let name = random.pick(files.keys.sorted())
                var lines = files[name] ?? []
                lines.insert("edit \(random.next())\n", at: random.number(0...min(lines.count, 40)))
                files[name] = lines
                return ("Change \(number)", ada, [name: lines.joined(), "empty": "", "binary": "\0\(number / 9)"])
            })
        try repo.git("tag", "--annotate", "--message=First", "v1")
        let outcome = try repo.sandbox.shell("set -e; packs=.git/objects/pack\n" + packing)
        try #require(outcome.status == 0, "\(outcome.errors)")
        let catFile = try CatFile(Git(environment: Sandbox.environment).in(repo.path))
        objects = try repo.git("cat-file", "--batch-all-objects", "--batch-check=%(objectname)").split(separator: "\n")
            .compactMap { ObjectID(String($0)) }.shuffled(using: &random).map { ($0, try catFile.object($0)) }
    }

    var packs: PackSet { PackSet(folder: repo.path + "/.git/objects", isSHA256: isSHA256) }
}
