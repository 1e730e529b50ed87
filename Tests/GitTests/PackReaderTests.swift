import Commits
import GitObjects
import Testing

@testable import GitSource
@testable import Support

@Suite struct PackReaderTests {
    private static let manyPacks = """
        git cat-file --batch-all-objects --batch-check='%(objectname)' | split -l 60 - part-
        old=$(ls $packs/*)
        for part in part-*; do git pack-objects -q $packs/pack < $part; done
        rm -f $old; git prune-packed; test $(ls $packs/*.idx | wc -l) -gt 5
        """
    private static func reindexing(_ version: String) -> String {
        "git repack -adq; rm -f $packs/*.idx $packs/*.rev; git index-pack --index-version=\(version) $packs/*.pack"
    }
    private static let shapes = [
        "deep chains": "git repack -adfq --depth=500 --window=4",
        "deltas by name": "git -c repack.useDeltaBaseOffset=false repack -adfq",
        "no compression": "git -c pack.compression=0 repack -adFq",
        "many packs": manyPacks,
        "a multi-pack index": manyPacks + "; git multi-pack-index write",
        "large offsets": reindexing("2,300"),
        "borrowed packs": """
        git repack -adq; mkdir -p lender .git/objects/info; mv $packs lender
        echo ../../lender > .git/objects/info/alternates
        """,
    ]

    /// The large file needs copies of more than 64 KiB, and the small cache must drop bases that are needed again.
    @Test(arguments: shapes.keys.sorted(), ["sha1", "sha256"]) func agreesWithCatFile(shape: String, format: String)
        throws
    {
        let history = try PackedHistory(
            seed: shape.count, commitCount: 100, lineCount: 5000, format: format, packing: Self.shapes[shape] ?? "false"
        )
        #expect(history.objects.count > 400)
        for cacheSize in [2000, 1 << 24] {
            let reader = PackReader(history.packs, cacheSize: cacheSize)
            #expect(try history.objects.filter { try reader.object($0.id) != $0.object }.map(\.id) == [])
        }
    }

    @Test func anIndexOfAnotherVersionIsLeftToGit() throws {
        let history = try PackedHistory(seed: 1, commitCount: 5, lineCount: 10, packing: Self.reindexing("1"))
        #expect(try PackReader(history.packs).object(history.objects[0].id) == nil)
        #expect(try history.repo.sandbox.rows("deletions") == ["0", "0", "0", "0", "0"])
    }

    @Test func packsThatVanishAreStillRead() throws {
        let history = try PackedHistory(seed: 1, commitCount: 20, lineCount: 10, packing: "true")
        let clone = try Clone(at: history.repo.path, git: Git(environment: Sandbox.environment))
        try history.repo.git("repack", "-adfq")
        try history.repo.git("prune-packed")
        let reader = clone.makeObjectReader()
        #expect(try history.objects.filter { try reader.object($0.id) != $0.object }.map(\.id) == [])
    }

    @Test(arguments: ["truncate -s -700 $pack", "printf XXXX | dd of=$pack bs=1 seek=40 conv=notrunc"])
    func aDamagedPackIsAnErrorWithARemedy(damage: String) throws {
        let sandbox = try PackedHistory(seed: 1, commitCount: 20, lineCount: 10, packing: "git repack -adq").repo
            .sandbox
        let outcome = try sandbox.shell(
            "pack=$(ls .git/objects/pack/*.pack); chmod u+w $pack; \(damage); commitreport log")
        #expect(outcome.status == 1 && outcome.errors.contains("git fsck"), "\(outcome.errors)")
    }

    /// The stand-in for git empties the pack after it is mapped, and before the first object is read.
    @Test func aPackThatShrinksWhileItIsReadIsAnError() throws {
        let sandbox = try PackedHistory(seed: 1, commitCount: 20, lineCount: 10, packing: "git repack -adq").repo
            .sandbox
        let real = try sandbox.shell("command -v git").output.trimmed
        try sandbox.write(
            """
            #!/bin/bash
            [[ $* == *rev-list* ]] || exec \(real) "$@"
            list=$(\(real) "$@"); truncate -s 0 '\(sandbox.root)'/.git/objects/pack/*.pack; echo "$list"
            """, to: "bin/git")
        let outcome = try sandbox.shell("chmod u+wx bin/git .git/objects/pack/*; PATH=$PWD/bin:$PATH commitreport log")
        #expect(outcome.status == 1 && outcome.errors.contains("git fsck"), "\(outcome.errors)")
    }

    @Test func annotatedTagsHaveDates() throws {
        let repo = try Repo()
        try repo.addThree()
        try repo.sandbox.shell(
            """
            GIT_COMMITTER_DATE='1710000000 +0200' git tag -am First packed HEAD~; git gc -q
            GIT_COMMITTER_DATE='1720000000 -0500' git tag -am Second loose; git tag light
            GIT_COMMITTER_DATE='1730000000 +0000' git tag -am Third nested packed
            """)
        let source = GitSource(try Clone(at: repo.path, git: Git(environment: Sandbox.environment)), jobs: 1)
        let state = try source.read(SyncRequest(), into: EmptyTarget())
        #expect(state.tagDates == ["packed": 1_710_000_000, "loose": 1_720_000_000, "nested": 1_730_000_000])
    }
}

/// A store that has nothing and keeps nothing.
struct EmptyTarget: SyncTarget {
    let previous = SourceState()
    let memo = ""

    func isAllRead(as reading: ImportVersion) -> Bool { true }
    func unread(_ hashes: [ObjectID], as reading: ImportVersion) -> [ObjectID] { hashes }
    func unknown(_ hashes: [ObjectID]) -> [ObjectID] { hashes }
    func ancestry() -> [ObjectID: [ObjectID]] { [:] }
    func expect(_ count: Int) {}
    func advance(by count: Int) {}
    func save(_ commits: [Commit], as reading: ImportVersion) {}
    func remember(_ memo: String) {}
}
