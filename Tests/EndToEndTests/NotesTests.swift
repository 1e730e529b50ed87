import Testing

@testable import Support

@Suite struct NotesTests {
    private let repo = try! Repo()
    private var sandbox: Sandbox { repo.sandbox }

    private func notes(_ arguments: String...) throws -> String {
        try sandbox.run(["build", "--format", "changelog", "--output", "-"] + arguments).output
    }

    @Test func aReleaseIsGroupedAndThanked() throws {
        try repo.git("remote", "add", "origin", "https://github.com/team/app.git")
        let base = try repo.commit("feat: boil water")
        try repo.git("tag", "v1.0.0")
        let timer = try repo.commit("feat: add a timer")
        try repo.commit("Revert \"feat: add a timer\"\n\nThis reverts commit \(timer).")
        try repo.commit("chore: tidy")
        let tip = try repo.commit("feat(lid): hinge it\n\nBREAKING CHANGE: lids no longer\ncome off.")
        try repo.commit("Try", by: ben, parents: [base], on: "side")
        let side = try repo.commit("Try again", by: ben, on: "side")
        try repo.commit(
            "Merge pull request #7 from ben/x\n\nfix: honour @Whistle <b> for #3", by: cleo, parents: [tip, side])
        #expect(try notes("--release", "next").contains("Suggested version: v2.0.0"))
        try repo.git("tag", "v2.0.0")

        let text = try notes("--release", "latest")
        #expect(text.hasPrefix("## [v2.0.0](https://github.com/team/app/compare/v1.0.0...v2.0.0) (2024-01-08)\n"))
        #expect(try text.captures("### (.*)") == ["Breaking changes", "Fixes", "Thanks"])
        for part in [
            "- **lid:** hinge it (", "  lids no longer come off.\n", "Upkeep: 1 change<", "\nAda Quill, Ben Thistle\n",
            "First-time contributors: Ben Thistle\n", "(https://github.com/team/app/pull/7)",
            "- honour @\u{2060}Whistle \\<b\\> for [#3](https://github.com/team/app/issues/3) (",
        ] { #expect(text.contains(part), "\(part) in \(text)") }
        #expect(!text.contains("timer") && !text.contains("Try"))
        #expect(
            try sandbox.rows("pullRequest,author.name", "--rows", "changes", "--where", "type == 'fix'") == [
                "7,Ben Thistle"
            ])

        try sandbox.run("build")
        let page = try #require(try sandbox.checkedSite().first { $0.key.hasPrefix("releases/v2-0-0") }?.value)
        #expect(page.visibleText.contains("lids no longer come off.") && page.contains("&lt;b&gt;"))
    }

    @Test func aBackportOnAnotherBranchIsAnnouncedOnce() throws {
        let base = try repo.commit("feat: boil water")
        try repo.git("tag", "v1.0.0")
        let written = "\(firstTime + 100) +0000"
        try repo.commit("fix: stop when dry (#5)", at: written)
        try repo.commit(
            "fix: stop when dry (#6)", at: written, committed: "\(firstTime + 200) +0000", parents: [base], on: "stable"
        )
        try repo.git("tag", "v1.0.1", "stable")
        try repo.commit("feat: add a lid")
        try repo.git("tag", "v1.1.0")
        #expect(try notes("--release", "v1.0.1").contains("stop when dry"))
        #expect(try notes("--release", "v1.1.0").captures("\n- (.*) \\(") == ["add a lid"])
        #expect(try notes().captures("(?m)^## (\\S+)") == ["v1.1.0", "v1.0.1", "v1.0.0"])
    }

    @Test func aBotsCherryPickIsItsAuthorsWorkAndIsAnnouncedOnce() throws {
        let bot = "patchback[bot] <bot@example.org>"
        let base = try repo.commit("Boil water")
        try repo.git("tag", "v1.0.0")
        let fix = try repo.commit("Stop when dry (#5)", by: ben)
        let risky = try repo.commit("Heat faster (#6)")
        func pick(_ subject: String, from hash: String) -> String {
            "\(subject)\n\n(cherry picked from commit \(hash))"
        }
        try repo.commit(pick("[1.0.x] Stop when dry (#7)", from: fix), by: bot, parents: [base], on: "stable")
        let picked = try repo.commit(pick("Heat faster (#8)", from: risky), by: bot, on: "stable")
        try repo.commit("[1.0.x] Revert \"Heat faster\"\n\nThis reverts commit \(picked).", on: "stable")
        try repo.git("tag", "v1.0.1", "stable")
        try repo.commit("Add a lid\n\nCo-authored-by: \(cleo)")
        try repo.git("tag", "v1.1.0")

        let patch = try notes("--release", "v1.0.1")
        #expect(try patch.captures("\n- (.*) \\(") == ["Stop when dry"] && !patch.contains("Upkeep"))
        #expect(patch.contains("First-time contributors: Ben Thistle"))
        #expect(try notes("--release", "v1.0.1", "--no-sync") == patch)
        try sandbox.run("build", "--release", "v1.1.0", "--output", "notes.md")
        let minor = try sandbox.read("notes.md")
        #expect(try minor.captures("\n- (.*) \\(") == ["Heat faster", "Add a lid"])
        #expect(minor.hasSuffix("### Thanks\n\nAda Quill, Cleo Marsh\n\n"))
    }

    @Test func aForksNumbersAreNotOurs() throws {
        try repo.git("remote", "add", "origin", "https://github.com/team/app.git")
        let base = try repo.commit("Start (#8990)")
        try repo.commit("In the fork (#12)", parents: [base], on: "fork")
        let side = try repo.commit("On the branch (#8995)", on: "fork")
        try repo.commit("Take the fork in (#9000)", parents: [base, side])
        #expect(try notes().captures("/pull/(\\d+)") == ["8990", "8995", "9000"])
        #expect(try sandbox.rows("subject", "--where", "isForeign") == ["In the fork (#12)"])
    }

    @Test func aChangeWithUncountedCommitsHasUnknownLines() throws {
        let base = try repo.commit("Start")
        let side = try repo.commit("Try", ["a": "1\n"], parents: [base], on: "side")
        try repo.commit("Merge pull request #7 from ben/x\n\nWork", ["a": "1\n"], parents: [base, side])
        try repo.git("config", "uploadpack.allowFilter", "true")
        try sandbox.shell("git clone -q --bare --filter=blob:none file://\(repo.path) blobless.git")
        #expect(try sandbox.rows("title,additions", "--rows", "changes", "blobless.git") == ["Start,0", "Work,"])
    }

    @Test func releasesAfterACandidateKeepTheirNames() throws {
        try repo.git("tag", "v2.0-rc1", repo.commit("One"))
        try repo.git("tag", "v2.0", repo.commit("Two"))
        #expect(try sandbox.rows("release.name", "--since", "v2.0-rc1", "--until", "2030") == ["v2.0"])
    }

    @Test(arguments: [("v1.10.1", "'v1.10.0'?"), ("lastest", "'latest'?"), ("core", "'core@1.1.0' or 'core@1.0.0'?")])
    func anUnknownReleaseGetsTheLikeliestNames(typed: String, suggestion: String) throws {
        for tags in [["v1.1.1", "core@1.0.0"], ["v1.10.0", "core@1.1.0"]] {
            try repo.commit("Work", ["core/a": tags[0]])
            for tag in tags { try repo.git("tag", tag) }
        }
        #expect(try sandbox.attempt(["log", "--release", typed]).errors.contains("Did you mean " + suggestion))
    }

    @Test func aPackageHasItsOwnSeries() throws {
        try repo.commit("Start", ["packages/core/a": "1\n", "b": "1\n"])
        for tag in ["v1.0.0", "core@1.0.0", "before-python-3.12"] { try repo.git("tag", tag) }
        try repo.commit("Heat faster", ["packages/core/a": "2\n"])
        try repo.commit("Round the dial", ["b": "2\n"])
        for tag in ["v1.1.0", "core@1.1.0"] { try repo.git("tag", tag) }
        #expect(try sandbox.rows("subject,release.name", "--release", "core@1.1.0") == ["Heat faster,core@1.1.0"])
        #expect(try sandbox.rows("release.name") == ["v1.0.0", "v1.1.0", "v1.1.0"])
        #expect(try sandbox.rows("release.name", "--tags", "!v1.0*") == ["v1.1.0", "v1.1.0", "v1.1.0"])
        #expect(
            try sandbox.rows("subject", "--series", "core@=.", "--series", "v=none", "--release", "latest").count == 2)
        #expect(try notes("--release", "v1.1.0").contains("Upkeep: 1 change</summary>\n\n- Heat faster"))
        #expect(try notes("--release", "core@1.1.0").contains("### Changes\n\n- Heat faster"))
        let slip = try sandbox.attempt(["log", "--release", "core@1.1.0", "--series", "core=pakages/core"])
        #expect(slip.status == 2 && slip.errors.contains("no commit changed pakages/core"))
    }

    @Test func aTagIsDatedWhenItWasMadeUnlessThatWasAfterALaterOne() throws {
        let first = try repo.commit("One")
        try repo.commit("Two")
        try sandbox.shell(
            """
            GIT_COMMITTER_DATE=2024-04-20T12:00:00Z git tag -a -m Ready v2.0
            GIT_COMMITTER_DATE=2024-09-01T12:00:00Z git tag -a -m Late v1.0 \(first)
            """)
        #expect(
            try sandbox.rows("release.name,release.date") == ["v1.0,2024-01-01 12:00:00", "v2.0,2024-04-20 12:00:00"])
    }

    @Test func oddWordsAndNumbersAreOnlyText() throws {
        try repo.git("tag", "v1.0.\(Int.max)", repo.commit("One"))
        try repo.commit("fix: plan a subquery (again)")
        #expect(try notes("--release", "next", "--grep", "a subquery (").contains("plan a subquery"))
    }

    @Test func aTrackersKeysBecomeLinks() throws {
        try repo.commit("fix: close KEY-12, not MONKEY-3")
        try sandbox.write("{links: {'KEY-': 'https://example.org/t/<num>'}}", to: "commitreport.json")
        #expect(try notes().contains("close [KEY-12](https://example.org/t/12), not MONKEY-3"))
        try sandbox.run("build")
        #expect(try sandbox.read("Output/site/days/2024-01-01.html").captures("/t/(\\d+)") == ["12"])
    }

    @Test func aTemplateRestylesTheNotes() throws {
        try repo.commit("fix: *one*")
        try sandbox.write(
            "{{#releases}}{{#notes.groups}}{{#changes}}{{title}}{{/changes}}{{/notes.groups}}{{/releases}}",
            to: "t/changelog.mustache")
        #expect(try notes("--templates", "t") == "\\*one\\*")
    }
}
