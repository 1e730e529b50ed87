import Platform
import Testing

@testable import Support

@Suite struct ManyRepositoryTests {
    private let sandbox = try! Sandbox()
    private let first: Repo
    private let second: Repo

    /// Two repositories called `app`, the second a fork that shares three commits.
    init() throws {
        (first, second) = (try Repo("one/app", in: sandbox), try Repo("two/app", in: sandbox))
        try first.addThree()
        try second.addThree()
        try second.commit("Fork work", ["b": "1\n"])
    }

    @Test func sharedCommitsCountOnceAndNamesStayApart() throws {
        _ = try Repo("quiet", in: sandbox)
        for repo in [first, second] { try repo.git("tag", "v1.0") }
        #expect(
            try sandbox.rows("repository.name,subject,author.commitCount", "two/app", "one/app", "quiet")
                == ["one/app,One,2", "one/app,Two,1", "one/app,Three,1", "two/app,Fork work,2"])
        #expect(try sandbox.rows("subject", "one/app", "two/app", "--where", "repository.name == 'two/app'").count == 4)
        try sandbox.run("build", "one/app", "two/app", "quiet")
        #expect(try sandbox.checkedSite().keys.count { $0.hasPrefix("repositories/") } == 4)
        #expect(try sandbox.rows("repository.name,author.commitCount", "one/app") == ["app,1", "app,1", "app,1"])
    }

    @Test func aFailingSourceIsNamedAndNothingIsPublished() throws {
        try sandbox.run("build", "one/app")
        let before = try sandbox.files(in: "Output")
        let outcome = try sandbox.attempt(["build", "one/app", "file://" + sandbox.path("gone"), "./typo", "two/app"])
        #expect(outcome.status == 1 && outcome.errors.contains("gone") && outcome.errors.contains("./typo"))
        #expect(try sandbox.files(in: "Output") == before)
        #expect(try sandbox.rows("subject", "two/app", "--no-sync").count == 4)
    }

    @Test func aCloneURLIsMirroredAndFollowsRewrites() throws {
        let url = "file://" + second.path
        #expect(try sandbox.rows("subject,additions", url) == ["One,10", "Two,1", "Three,1", "Fork work,1"])
        try second.git("update-ref", "refs/heads/main", "main~2")
        #expect(try sandbox.rows("subject", url) == ["One", "Two"])
        #expect(try sandbox.run("remove", "two/app").errors.contains("2 commits"))
        #expect(Files.names(in: sandbox.path(".commitreport/store.sqlite-mirrors")) == [])
    }

    @Test func aPasswordIsNeverAskedForOrShown() throws {
        let server = try LoopbackServer { _ in .init(401, headers: ["www-authenticate": "Basic realm=\"git\""]) }
        for credentials in ["", "me:hunter2@", "hunter2@"] {
            let outcome = try sandbox.attempt([
                "build", server.origin.replacing("//", with: "//" + credentials) + "/team/app.git",
            ])
            #expect(
                outcome.status == 1 && outcome.errors.contains("cannot fetch") && !outcome.errors.contains("hunter2"),
                "\(outcome.errors)")
        }
        #expect(try sandbox.shell("grep -r hunter2 .commitreport").status == 1)
    }

    @Test func storesOfAMatrixGiveTheSameReportAsTheirSources() throws {
        try second.git(
            "tag", "v2.0", second.commit("Prepare", parents: [second.git("rev-parse", "main")], on: "release"))
        try sandbox.run(
            "build", "one/app", "two/app", "--format", "html,json", "--output", "direct", "--store", ":memory:")
        try sandbox.run("sync", "one/app", "--store", "one.sqlite")
        try sandbox.run("sync", "two/app", "--store", "two.sqlite")
        try sandbox.run("build", "one.sqlite", "two.sqlite", "--format", "html,json", "--output", "merged")
        #expect(try sandbox.files(in: "merged") == sandbox.files(in: "direct"))
        #expect(try sandbox.read("merged/commits.json").contains("v2.0"))
    }

    @Test func aRepositorysHiddenListHoldsForEveryKindOfSource() throws {
        try first.commit("Hide", ["commitreport.hidden": "\u{FEFF}author \"Ben\u{A0}Thistle\"\r\n"])
        try sandbox.shell("git clone -q --bare one/app bare.git; commitreport sync bare.git --store a.sqlite")
        let api = try FakeGitHub(serving: first)
        for source in [["bare.git"], ["file://" + first.path], ["a.sqlite"], api.arguments] {
            #expect(
                try sandbox.run(["log", "--store", ":memory:", "--columns", "subject"] + source).lines == [
                    "Subject", "Hide", "One", "Three",
                ])
        }
    }

    @Test func aHiddenPersonStaysHiddenUnderEveryNameAndMailmap() throws {
        try second.commit("Alias", [".mailmap": "\(ben) <bt@example.org>\n"], by: "bt <bt@example.org>")
        try sandbox.run("sync", "one/app", "two/app")
        try sandbox.run("hide", "--author", "bt")
        #expect(try sandbox.rows("subject", "one/app", "two/app") == ["One", "Three", "Fork work"])
        try sandbox.write("Benedict <bt@example.org>\n", to: "two/app/.mailmap")
        #expect(try sandbox.rows("subject", "two/app") == ["One", "Three", "Fork work"])
        try sandbox.run("unhide", "--author", "Ben Thistle")
        #expect(try sandbox.rows("subject", "two/app").count == 5)
    }

    @Test func twoSourcesOfOneRepositoryAreRefused() throws {
        try sandbox.shell("commitreport sync one/app --store a.sqlite; cp a.sqlite b.sqlite")
        #expect(try sandbox.attempt(["build", "a.sqlite", "b.sqlite"]).errors.contains("Name only one"))
    }

    @Test func aStoreSurvivesACheckoutInAnotherFolder() throws {
        try first.git("remote", "add", "origin", "git@github.com:team/app.git")
        try sandbox.run("sync", "one/app")
        try sandbox.shell("mv one/app elsewhere && git -C elsewhere remote set-url origin https://github.com/team/app")
        #expect(try sandbox.run("sync", "elsewhere").errors == "")
    }
}
