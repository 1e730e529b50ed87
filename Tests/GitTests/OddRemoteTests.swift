import Commits
import Platform
import Testing

@testable import GitSource
@testable import Support

@Suite struct OddRemoteTests {
    private let git = Git(environment: Sandbox.environment)

    @Test func bareRepositoriesWorkWhereGitWantsThemExplicit() throws {
        let origin = try Repo("origin")
        try origin.addThree()
        try origin.sandbox.shell("git clone -q --bare origin bare.git")
        try origin.sandbox.write("[safe]\nbareRepository = explicit\n", to: "settings")
        let environment = ["GIT_CONFIG_GLOBAL": origin.sandbox.path("settings")]
        for source in ["bare.git", "origin/.git", "file://" + origin.path] {
            #expect(try origin.sandbox.run(["log", source], environment: environment).output.contains("Three"))
        }
        #expect(try origin.sandbox.attempt(["log", "bare.git/refs"], environment: environment).status == 1)
    }

    @Test(arguments: ["main", "other"]) func aSHA256RemoteThatBeganEmpty(branch: String) throws {
        let origin = try Repo("origin", options: ["--object-format=sha256"])
        #expect(try origin.sandbox.rows("sha", "file://" + origin.path) == [])
        let hash = try origin.commit("One", on: branch)
        #expect(try origin.sandbox.rows("sha", "file://" + origin.path) == [hash])
    }

    @Test func aShallowRemoteIsRefusedUntilItIsDeepened() throws {
        let origin = try Repo("origin")
        let sandbox = origin.sandbox
        try origin.addThree()
        try sandbox.shell("git clone -q --depth=2 file://$PWD/origin shallow")
        let address = "file://" + sandbox.path("shallow")
        for _ in 1...2 {
            let outcome = try sandbox.attempt(["build", address])
            #expect(outcome.status == 1 && outcome.errors.contains("--allow-shallow"), "\(outcome.errors)")
        }
        let allowed = MirrorSource(
            address, mirrors: sandbox.path("mirrors"), git: git, jobs: 1, mayPrompt: false, allowsShallow: true)
        #expect(try allowed.read(SyncRequest(), into: EmptyTarget()).historyCutoff == firstTime + 86400)
        try sandbox.shell("git -C shallow fetch -q --unshallow")
        #expect(try sandbox.rows("subject,additions", address) == ["One,10", "Two,1", "Three,1"])
    }

    @Test(arguments: [
        "file://ada:secret@localhost/srv/app.git", "https://ada:secret@localhost", "ssh://secret@localhost/",
    ])
    func credentialsStayOutOfIdentities(address: String) throws {
        let repo = try Repo()
        try repo.git("remote", "add", "origin", address)
        let mirror = MirrorSource(address, mirrors: repo.path, git: git, jobs: 1, mayPrompt: false)
        for identity in [try Clone(at: repo.path, git: git).identity, mirror.identity] {
            #expect(!identity.key.contains("secret") && !identity.fullName.contains("secret"))
        }
    }

    @Test func aLostExitStatusIsNoSuccess() throws {
        let process = try Subprocess(["true"], environment: Sandbox.environment)
        #expect(process.wait().succeeded)
        #expect(!process.wait().succeeded)
    }

    @Test func exitStatusesArriveThoughTheCallerIgnoresThem() throws {
        let repo = try Repo()
        try repo.addThree()
        #expect(try repo.sandbox.shell("trap '' CHLD; exec commitreport log").output.contains("Three"))
    }
}
