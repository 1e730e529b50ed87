import Commits
import Diagnostics
import Testing

@testable import GitSource
@testable import Support

@Suite struct BlameTests {
    private let git = Git(environment: Sandbox.environment)

    private func source(at path: String) throws -> GitSource { GitSource(try Clone(at: path, git: git), jobs: 3) }

    private func files(in repo: Repo, at tip: String, ignoring: IgnoredRevisions = .repositoryDefault) throws
        -> [String: FileOwnership]
    {
        var kept = KeptOwnership()
        try kept.update(from: source(at: repo.path), at: #require(ObjectID(tip)), ignoring: ignoring)
        return kept.files
    }

    @Test(arguments: 1...(5 + Seeded.scale)) func everyLineHasGitsCommit(seed: Int) throws {
        let history = try TangledHistory(seed: seed, commitCount: 120)
        let source = try source(at: history.repo.path)
        var lineCount = 0
        for tip in [39, 79, 119].map({ history.commits[$0] }) {
            let oracle = BlameOracle(clone: source.clone, tip: tip)
            for file in try files(in: history.repo, at: tip.description).values {
                #expect(try file.commitOfEachLine == oracle.commits(of: file.path), "\(file.path) at \(tip)")
                lineCount += file.commitOfEachLine.count
            }
        }
        #expect(lineCount > 100)
    }

    @Test(arguments: 1...(2 + Seeded.scale), [false, true]) func nightsEqualAWholePass(seed: Int, ignoresSome: Bool)
        throws
    {
        let history = try TangledHistory(seed: seed, commitCount: 80)
        let source = try source(at: history.repo.path)
        let ignored = stride(from: 3, to: ignoresSome ? 80 : 0, by: 7).map { "\(history.commits[$0])\n" }.joined()
        var kept = KeptOwnership()
        var continued = 0
        for tip in history.commits {
            if try kept.update(from: source, at: tip, ignoring: .listed(ignored, fileName: "revs"))?.isWhole == false {
                continued += 1
            }
            var whole = KeptOwnership()
            try whole.update(from: source, at: tip, ignoring: .listed(ignored, fileName: "revs"))
            #expect(kept.files == whole.files, "at \(tip)")
        }
        #expect((10..<79).contains(continued))
    }

    /// The stored commit is one that history cannot give.
    @Test func aNightTakesOldLinesFromTheStoreAndLeavesOtherFilesAlone() throws {
        let repo = try Repo()
        let earlier = try #require(ObjectID(repo.commit("Add", ["a": "1\n2\n", "b": "3\n", "c": "4\n", "d": "5\n"])))
        let tip = try #require(ObjectID(repo.commit("Edit", ["a": "1\nx\n2\n", "c": nil, "d": "\0"])))
        let marker = try #require(ObjectID(String(repeating: "7", count: 40)))
        let source = try source(at: repo.path)
        let stamp = try source.ownership(at: earlier, ignoring: .none, after: nil) { _ in nil }?.stamp
        let update = try source.ownership(at: tip, ignoring: .none, after: stamp) {
            [LineRun(commit: marker, lineCount: $0 == "a" ? 2 : 1)]
        }
        #expect(update?.files.map(\.path) == ["a"] && update?.removedPaths == ["c", "d"])
        #expect(update?.files.first?.commitOfEachLine == [marker, tip, marker])
        #expect(
            try source.ownership(at: tip, ignoring: .listed("\(tip)", fileName: "revs"), after: stamp) { _ in nil }?
                .isWhole == true)
    }

    @Test func ignoredRevisionsAreLookedPast() throws {
        let repo = try Repo()
        let first = try repo.commit("First", ["a": "call(one,two)\n"])
        let second = try repo.commit("Second", ["a": "call(one,two)\nprint 'done'\n"])
        let format = try repo.commit("Format", ["a": "call(\n  one, two\n)\nprint \"done\"\n", "b": "new\n"])
        let tip = try repo.commit("Ignore", [".git-blame-ignore-revs": "# Spacing\r\n\(format) # all\r\nnonsense\n"])
        func commits(of path: String, _ ignoring: IgnoredRevisions) throws -> [String]? {
            try files(in: repo, at: tip, ignoring: ignoring)[path]?.commitOfEachLine.map(\.description)
        }
        #expect(try commits(of: "a", .repositoryDefault) == [first, first, first, second])
        #expect(try commits(of: "b", .repositoryDefault) == [format])
        #expect(try commits(of: "a", .none) == [format, format, format, format])
        #expect(
            try commits(of: "a", .listed("\(format)\n\(second)", fileName: "revs")) == [first, first, first, second])
        #expect(throws: Failure.self) { try commits(of: "a", .listed(String(format.prefix(9)), fileName: "revs")) }
    }

    @Test func graftsAndReplacementsAreFollowed() throws {
        let repo = try Repo()
        let archive = try repo.commit("Archive", ["a": "1\n"], on: "archive")
        let root = try repo.commit("Fresh", ["a": "1\n2\n"])
        func commits() throws -> [String]? { try files(in: repo, at: root)["a"]?.commitOfEachLine.map(\.description) }
        #expect(try commits() == [root, root])
        try repo.sandbox.write("\(root) \(archive)\n", to: ".git/info/grafts")
        #expect(try commits() == [archive, root])
        #expect(try repo.sandbox.rows("subject,additions") == ["Archive,1", "Fresh,1"])
        try repo.git("replace", "--convert-graft-file")
        #expect(try commits() == [archive, root])
        try repo.git("replace", "--graft", archive, root)
        #expect(throws: Failure.self) { try commits() }
    }

    @Test func aMirrorKnowsAndAnIncompleteCloneDoesNot() throws {
        let origin = try Repo("origin")
        try origin.git("config", "uploadpack.allowFilter", "true")
        let tip = try #require(ObjectID(origin.addThree()[2]))
        for (name, option) in [("shallow", "--depth=2"), ("partial", "--filter=blob:none")] {
            try origin.sandbox.shell("git clone -q \(option) file://$PWD/origin \(name)")
            #expect(
                try source(at: origin.sandbox.path(name)).ownership(at: tip, ignoring: .none, after: nil) { _ in nil }
                    == nil)
        }
        let mirror = MirrorSource(
            "file://" + origin.path, mirrors: origin.sandbox.path("mirrors"), git: git, jobs: 1, mayPrompt: false)
        _ = try mirror.read(SyncRequest(), into: EmptyTarget())
        let update = try mirror.ownership(at: tip, ignoring: .none, after: nil) { _ in nil }
        #expect(update?.files.first?.runs.map(\.lineCount) == [10, 1, 1])
    }

    @Test func generatedFilesAreThoseThatGitsAttributesName() throws {
        let repo = try Repo()
        let paths = [
            "a.min.js", "src/a.min.js", "src/keep.min.js", "top", "src/top", "vendor/a", "vendor/deep/b",
            "src/vendor/c",
            "docs/api", "docs/x/y/api", "docs/x/other", "with space", "é", "data.bin", "t1.snap", "tx.snap",
            "src/own/a",
            "src/own/deep/b", "folder/a", "off.min.js", "made",
        ]
        let before = try repo.commit(
            "Add", Dictionary(uniqueKeysWithValues: (paths + ["src/Cargo.lock", "go.sum"]).map { ($0, "text\n") }))
        let tip = try repo.commit(
            "Mark",
            [
                ".gitattributes": """
                # comment -diff
                [attr]output linguist-generated
                *.min.js linguist-generated=true
                off.* linguist-generated=false
                /top -diff
                vendor/** linguist-vendored
                docs/**/api   text linguist-generated
                "with space" -diff
                "\\303\\251" -diff
                *.bin binary
                t[0-9].snap -diff
                folder/ -diff
                made output
                go.sum -linguist-generated
                """,
                "src/.gitattributes": "keep.* !linguist-generated\r\nown/* linguist-vendored\r\n",
            ])
        try repo.git("reset", "--hard")
        let answers = try repo.git(["check-attr", "-z", "--all", "--"] + paths).split(separator: "\0").map(String.init)
        let marks = ["linguist-generated set", "linguist-generated true", "linguist-vendored set", "diff unset"]
        let expected = stride(from: 0, to: answers.count, by: 3).filter {
            marks.contains("\(answers[$0 + 1]) \(answers[$0 + 2])")
        }
        #expect(expected.count == 13)
        var kept = KeptOwnership()
        try kept.update(from: source(at: repo.path), at: #require(ObjectID(before)))
        #expect(kept.files.filter(\.value.isGenerated).keys.sorted() == ["go.sum", "src/Cargo.lock"])
        try kept.update(from: source(at: repo.path), at: #require(ObjectID(tip)))
        #expect(
            Set(kept.files.filter(\.value.isGenerated).keys) == Set(expected.map { answers[$0] } + ["src/Cargo.lock"]))
    }
}
