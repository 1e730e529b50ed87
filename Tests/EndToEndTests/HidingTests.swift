import Testing

@testable import Support

@Suite struct HidingTests {
    private static let list = "commitreport.hidden"

    private let repo = try! Repo()
    private var sandbox: Sandbox { repo.sandbox }

    /// Builds every format, and returns the outputs whose name or text matches the pattern.
    private func outputs(matching pattern: String) throws -> [String] {
        try sandbox.run("build", "--format", "html,csv,json,jsonl,markdown")
        try sandbox.checkedSite()
        return try sandbox.shell(#"grep -rliE "$1" Output; find Output | grep -iE "$1""#, [pattern]).lines
    }

    @Test(arguments: [
        "author Ben Thistle", "author: ben  THISTLE", "--author=Ben Thistle", "- author “Ben Thistle”",
        "author ‘Ben Thistle’", "author Thistle, Ben", "author ben@example.org", "author <BEN@example.org>",
        "author Ben Thistle (ben@example.org)", "author\tBen\u{A0}Thistle // asked", "\u{FEFF}Author 'Ben Thistle'.\r",
    ])
    func aHandTypedLineHides(line: String) throws {
        try repo.addThree()
        try sandbox.write(line + "\n", to: Self.list)
        #expect(try sandbox.rows("subject") == ["One", "Three"])
    }

    @Test(arguments: ["Ben Thistel", "Bén Thistle", "Ben", "B. Thistle", "Thistle Ben", "ben@exampel.org"])
    func aSlipStopsTheRunUntilItIsConfirmed(name: String) throws {
        try repo.addThree()
        try sandbox.write("author \(name)\n", to: Self.list)
        let outcome = try sandbox.attempt(["build"])
        #expect(outcome.status == 2 && outcome.errors.contains("'Ben Thistle' is close"), "\(outcome.errors)")
        #expect(!sandbox.exists("Output"))
        try sandbox.write("author \(name) # confirmed\n", to: Self.list)
        #expect(try sandbox.rows("subject") == ["One", "Two", "Three"])
    }

    @Test(arguments: [("author Zed Zero", "hides nobody"), ("0123456789", "hides nothing")])
    func anyOtherUnmatchedLineIsReported(line: String, saying: String) throws {
        try repo.addThree()
        try sandbox.write(line, to: Self.list)
        for _ in 0..<2 { #expect(try sandbox.run("log").errors.contains(saying)) }
    }

    @Test func anAddressStaysOutAsANameAndInALink() throws {
        try repo.commit("One", by: ben)
        try repo.commit("Two", by: "ben@example.org <ben@example.org>")
        try repo.commit("Three\n\nSee https://example.org/?from=ben%40example.org")
        try sandbox.run("sync")
        try sandbox.run("hide", "--author", "Ben Thistle")
        #expect(try !sandbox.read(Self.list).contains("@"))
        #expect(try outputs(matching: "ben(@|%40)") == [])
    }

    @Test func aHiddenCommitsPathIsNeverSuggested() throws {
        try repo.commit("One", ["a": "1\n"])
        try sandbox.run("hide", repo.commit("Two", ["salaries.csv": "1\n"]))
        let errors = try sandbox.run("log", "--path", "salar").errors
        #expect(errors.contains("matches no file") && !errors.contains("salaries"))
    }

    @Test func aPrivateExportStaysPrivate() throws {
        try repo.commit("One")
        try sandbox.shell("commitreport build -o a.csv; chmod 600 a.csv")
        try repo.commit("Two")
        #expect(try sandbox.shell("commitreport build -o a.csv; stat -c %a a.csv").lines == ["600"])
    }

    @Test func aLineThatHideWroteNeverStopsTheRun() throws {
        let base = try repo.commit("Base", by: "Ben Thistel <other@example.org>")
        try repo.commit("Private", by: ben)
        try sandbox.run("sync")
        try sandbox.run("hide", "--author", "Ben Thistle")
        try repo.git("update-ref", "refs/heads/main", base)
        #expect(try sandbox.rows("subject") == ["Base"])
    }

    @Test func onlyACommitsOwnMergesAndRevertsLoseItsSubject() throws {
        let base = try repo.commit("Base")
        let secret = try repo.commit("Use hunter2", parents: [base], on: "side")
        try repo.commit("Merge pull request #1 from a/b\n\nUse hunter2", parents: [base, secret])
        let revert = try repo.commit("Revert \"Use hunter2\"\n\nThis reverts commit \(secret).")
        try repo.commit("Reapply \"Use hunter2\"\n\nThis reverts commit \(revert).")
        try sandbox.run("hide", secret)
        #expect(try outputs(matching: "hunter2") == [])
        #expect(try sandbox.rows("subject", "--grep", "hunter2") == [])
        let namesake = try repo.commit("Use hunter2", by: ben)
        try repo.commit("Revert \"Use hunter2\"\n\nThis reverts commit \(namesake).")
        #expect(try sandbox.rows("ordinal,author.name", "--grep", "hunter2") == ["1,Ben Thistle", "5,Ada Quill"])
    }

    @Test(arguments: [true, false]) func aRebasedCopyStaysHidden(losesStore: Bool) throws {
        let base = try repo.commit("Base")
        let date = "\(firstTime + 60) +0100"
        let secret = try repo.commit("Use hunter2", at: date)
        if losesStore { try sandbox.run("hide", secret) } else { try sandbox.write(secret, to: Self.list) }
        #expect(try outputs(matching: "hunter2") == [])
        try repo.commit("Upstream", parents: [base])
        try repo.commit("Use hunter2\n\nReworded.", at: date, committed: "\(firstTime + 900_000) +0000")
        try repo.git("prune", "--expire=now")
        if losesStore { try sandbox.remove(".commitreport") }
        #expect(try outputs(matching: "hunter2") == [])
        #expect(try !sandbox.read(Self.list).contains("hunter2"))
    }

    @Test(arguments: ["Ben Thistle", "ben@example.org"], [true, false])
    func aPersonLeavesTrailersAndExports(typed: String, hasCommits: Bool) throws {
        try repo.commit("Pair\n\nCo-authored-by: \(ben)\nReviewed-by: \(ben)\nCc: \(ben)\nTested-by: \(cleo)")
        if hasCommits { for author in [ben, "bthistle <BEN@example.org>"] { try repo.commit("Own", by: author) } }
        #expect(try outputs(matching: "thistle") != [])
        try sandbox.run("hide", "--author", typed)
        #expect(try outputs(matching: "thistle|ben@") == [])
        #expect(try sandbox.rows("subject,body") == ["Pair,Tested-by: \(cleo)"])
    }

    @Test func aKnownAddressIsNowhereInTheSite() throws {
        try repo.git("remote", "add", "origin", "https://github.com/team/app.git")
        try repo.commit("One", by: ben)
        let body = "https://x.org/?q=ben%40example.org and [this](https://x.org/ben@example.org/1)"
        let hash = try repo.commit("See https://x.org/ben@example.org\n\n" + body, ["keys/ben@example.org.txt": "1\n"])
        try repo.git("tag", "ben@example.org-v1.0", hash)
        try sandbox.run("build", "--tags", "*")
        #expect(try sandbox.shell("grep -rliE 'ben(@|%40)example' Output; find Output -name '*example*'").lines == [])
        let links = try sandbox.checkedSite().values.joined().captures(#"href="(https://x.org[^"]*)"#)
        #expect(links == [])
    }

    @Test func unhideNeedsNoSync() throws {
        let hashes = try repo.addThree()
        try sandbox.run("sync")
        try sandbox.run("hide", hashes[0], "--author", "Ben Thistle")
        #expect(try sandbox.rows("subject") == ["Three"])
        try sandbox.run("unhide", hashes[0], "--author", "Ben Thistle")
        #expect(try sandbox.rows("subject", "--no-sync") == ["One", "Two", "Three"])
    }

    @Test func pagesThatAnOlderManifestLacksAreRemoved() throws {
        try repo.commit("Base")
        try sandbox.shell("commitreport build && cp Output/site/.commitreport-manifest older")
        try repo.commit("Private", by: ben)
        try sandbox.shell("commitreport build && cp older Output/site/.commitreport-manifest")
        try sandbox.run("hide", "--author", "Ben Thistle")
        #expect(try outputs(matching: "thistle|private") == [])
    }
}
