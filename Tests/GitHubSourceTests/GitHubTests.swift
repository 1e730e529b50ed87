import CommitStore
import Diagnostics
import Foundation
import GitHubSource
import Platform
import Testing

@testable import Support

@Suite struct GitHubTests {
    private static let columns =
        "sha,date,authorDate,author.name,author.email,author.commitCount,ordinal,subject,isMerge,release.name,url"
    private static let token = ["GITHUB_TOKEN": "ghp_secret"]

    private let repo = try! Repo()
    private let api: FakeGitHub
    private var sandbox: Sandbox { repo.sandbox }

    init() throws {
        try repo.importCommits(
            (0..<35).map {
                (
                    "Work \($0)", [ada, ben, "aq <aq@example.org>"][$0 % 3],
                    ["f": numberedLines($0), ".mailmap": "\(ada) <aq@example.org>\n"]
                )
            }, step: 86400)
        try repo.git("remote", "add", "origin", "https://github.com/team/app.git")
        for number in 0..<12 { try repo.git("tag", "v1.\(number)", "main~\(30 - 2 * number)") }
        api = try FakeGitHub(serving: repo)
    }

    private func export(_ arguments: String..., columns: String = columns) throws -> Outcome {
        try sandbox.attempt(
            ["build", "--format", "csv", "--output", "-", "--columns", columns] + api.arguments + arguments,
            environment: Self.token)
    }

    private func expectSameAsGit(_ option: String = "--quiet", sourceLocation: SourceLocation = #_sourceLocation) throws
    {
        let (viaAPI, viaGit) = (
            try export(option),
            try sandbox.run(
                "--format", "csv", "--output", "-", "--columns", Self.columns, "--store", ":memory:", option)
        )
        #expect(viaAPI.lines == viaGit.lines, "\(viaAPI.errors)", sourceLocation: sourceLocation)
    }

    @Test func followsLateMergesAndForcePushesAndAsksLittleOnAQuietNight() throws {
        try expectSameAsGit()
        api.server.takeRequests()
        try expectSameAsGit()
        let quiet = api.server.takeRequests()
        #expect(quiet.map { Files.name(of: $0.path) } == ["commits", "tags", "tags"])
        #expect(
            quiet.allSatisfy {
                $0.headers["if-none-match"] != nil && $0.headers["authorization"] == "Bearer ghp_secret"
            })

        let old = try repo.commit(
            "Old work", by: cleo, at: "\(firstTime + 9) +0000", parents: [repo.git("rev-parse", "main~34")], on: "side")
        try expectSameAsGit("--all-branches")
        try repo.commit("Merge", at: "\(firstTime + 40 * 86400) +0000", parents: [repo.git("rev-parse", "main"), old])
        try expectSameAsGit()
        try repo.commit("Rewritten", at: "\(firstTime + 41 * 86400) +0000", parents: [repo.git("rev-parse", "main~4")])
        try expectSameAsGit()
        try expectSameAsGit("--since=v1.9")
        #expect(try sandbox.shell("grep -r ghp_secret .commitreport").status == 1)
    }

    @Test func aDatedSyncFetchesOnlyItsPeriodAndALaterOneFillsIn() throws {
        try sandbox.run(["build", "--since", "2024-01-20"] + api.arguments)
        #expect(api.server.takeRequests().count { $0.path.hasSuffix("commits") } == 2)
        let site = try sandbox.checkedSite("Output/filtered/site").values.joined()
        #expect(
            site.contains("It begins on 20 Jan 2024") && !site.contains("first-time contributor")
                && site.contains("unknown: the source gave no line counts"))
        #expect(try export("--since", "2024-01-21").lines.count == 1 + 15)
        #expect(api.server.takeRequests().count { $0.path.hasSuffix("commits") } == 1)
        try repo.commit("Rewritten", at: "\(firstTime + 41 * 86400) +0000", parents: [repo.git("rev-parse", "main~2")])
        #expect(try export("--since", "2024-01-21").lines.count == 1 + 14)
        try expectSameAsGit()
    }

    @Test func detailsAreUnknownUntilAskedForAndResume() throws {
        try repo.commit(
            "Wide", Dictionary(uniqueKeysWithValues: (0..<23).map { ("w\($0)", "1\n") }),
            at: "\(firstTime + 40 * 86400) +0000")
        #expect(try export("--limit", "1", columns: "subject,fileCount,additions").lines.last == "Wide,,")
        #expect(try export("--path", "f").errors.contains("--details"))
        api.inject(at: 7..<99) { $0 = .init(429, headers: ["retry-after": "900"]) }
        #expect(try export("--details", "--since", "2024-02-02").status == 75)
        api.inject(nil)
        api.server.takeRequests()
        #expect(
            try export(
                "--details", "--since", "2024-02-02", "--group-by", "none", columns: "fileCount,additions,files.@count"
            ).lines.dropFirst() == ["23,23,23", "1,1,1", "1,1,1", "1,1,1"])
        #expect(api.server.takeRequests().count { $0.path.contains("commits/") } == 2)
    }

    @Test(arguments: [
        (403, ["x-ratelimit-remaining": "0", "x-ratelimit-reset": "4102444800"], "limit", "2100-01-01 00:00:01 UTC"),
        (403, [:], "You have exceeded a secondary rate limit", "--max-wait"),
        (429, ["retry-after": "60"], "", "clone URL"),
    ])
    func aRateLimitKeepsWhatArrivedAndTheNextRunFinishes(
        status: Int, headers: [String: String], message: String, saying: String
    ) throws {
        api.inject(at: 2..<99) { $0 = .init(status, json: ["message": message], headers: headers) }
        let outcome = try sandbox.attempt(["build", "--max-wait", "5"] + api.arguments)
        #expect(
            outcome.status == 75 && outcome.errors.contains(saying) && !sandbox.exists("Output"), "\(outcome.errors)")
        api.inject(nil)
        api.server.takeRequests()
        try expectSameAsGit()
        #expect(api.server.takeRequests().count { $0.path.hasSuffix("commits") } == 3)
    }

    @Test(arguments: ["limit", "5xx", "cut", "garbage"]) func passingFaultsAreRetried(kind: String) throws {
        api.inject(at: 1..<2) { response in
            switch kind {
            case "limit": response = .init(403, headers: ["retry-after": "1"])
            case "5xx": response = .init(502)
            case "cut": response.isCutOff = true
            default: response.body = Data("[{\"sha\": \"nonsense\"}]".utf8)
            }
        }
        try expectSameAsGit()
    }

    @Test(arguments: [422, 502]) func aCommitThatCannotBeDiffedIsNamedAndPassed(status: Int) throws {
        let hash = try repo.git("rev-parse", "main~1")
        api.inject { request, right in request.path.hasSuffix("commits/" + hash) ? .init(status) : right }
        let outcome = try export(
            "--details", "--since", "2024-02-02", "--group-by", "none", columns: "subject,additions")
        #expect(outcome.lines.dropFirst() == ["Work 34,1", "Work 33,", "Work 32,1"])
        #expect(outcome.status == 0 && outcome.errors.contains("cannot list the files of \(hash)"))
    }

    @Test func aTagThatTheStoreLacksIsRefused() throws {
        let outcome = try export("--where", "date > 'v9.9'")
        #expect(outcome.status != 0 && outcome.errors.contains("v9.9") && outcome.lines == [])
    }

    @Test(arguments: ["[A][B]", "[A]\r\n[]\r\n[B]\r\n", "[[A],[B]]", "A\nB\n"])
    func savedPagesMayFollowOneAnother(layout: String) throws {
        func item(_ digit: String) -> String {
            "{sha: '\(String(repeating: digit, count: 40))', parents: [], commit: {message: '][\(digit)'}}"
        }
        try sandbox.write(layout.replacing("A", with: item("1")).replacing("B", with: item("2")), to: "saved.json")
        #expect(try sandbox.rows("subject", "saved.json").sorted() == ["][1", "][2"])
    }

    @Test func timeOutsAreRetriedAndRetriesAreBounded() throws {
        var patience = GitHubAPI.Patience()
        (patience.timeout, patience.firstRetryDelay) = (3, 0)
        let source = try GitHubSource(
            "team/app", api: GitHubAPI(address: api.server.origin, token: nil, patience: patience) { _ in })
        let store = try Store(path: Store.inMemory)
        api.inject(at: 0..<99) { $0 = .init(503) }
        #expect(#expect(throws: Failure.self) { try store.sync(source) }?.kind == .temporary)
        #expect(api.server.takeRequests().count == 5)
        api.inject(at: 0..<1) { $0.delay = 60 }
        #expect(try store.sync(source).map(\.added) == [35])
        #expect(
            api.server.takeRequests().prefix(2).map(\.target)
                == Array(repeating: "/repos/team/app/commits?per_page=100", count: 2))
    }

    @Test(arguments: ["location", "link"]) func theTokenGoesNowhereElse(header: String) throws {
        let other = try LoopbackServer { _ in .init(json: [String]()) }
        let origin = other.origin
        api.inject(at: 0..<99) {
            $0 = .init(
                header == "link" ? 200 : 302, json: [String](),
                headers: [header: header == "link" ? "<\(origin)/x>; rel=\"next\"" : origin + "/x"])
        }
        let outcome = try export()
        #expect(outcome.status == 1 && outcome.errors.contains("was not followed"))
        #expect(other.takeRequests().isEmpty)
        api.inject { request, _ in .init(401, json: ["message": "Bad \(request.headers["authorization"] ?? "")"]) }
        #expect(try export().errors.contains("401: Bad Bearer ***"))
    }

    @Test func renamedMissingAndEmptyRepositories() throws {
        #expect(try sandbox.rows("sha", "github:team/old-name", "--api-url", api.server.origin).count == 35)
        #expect(
            try sandbox.attempt(["sync", "github:team/typo", "--api-url", api.server.origin]).errors.contains(
                "private repository"))
        let empty = try FakeGitHub(serving: Repo("empty", in: sandbox))
        #expect(try sandbox.run(["log"] + empty.arguments).errors.contains("No commits"))
    }

    @Test func aMissingFieldIsUnknown() throws {
        let hash = String(repeating: "A", count: 40)
        try sandbox.write(
            "\u{FEFF}[[{sha: '\(hash)', parents: [], commit: {message: 'Odd', author: null, committer: {name: 'Ben', date: 'soon'}}},],]\r\n",
            to: "saved.json")
        #expect(
            try sandbox.rows("sha,subject,date,author.name,committer.name,additions", "saved.json") == [
                hash.lowercased() + ",Odd,,,Ben,"
            ])
        for digit in ["1", "2"] {
            let url = "https://github.com/team/app/commit/1"
            let item =
                "{sha: '\(String(repeating: digit, count: 40))', html_url: '\(url)', parents: [], commit: {message: 'Page \(digit)'}}"
            try sandbox.write("[\(item)]", to: "page\(digit).json")
        }
        #expect(try sandbox.rows("subject", "page1.json", "page2.json") == ["Page 1", "Page 2"])
        try sandbox.write("[{sha: '\(hash)', parents: [], commit: {}}]", to: "saved.json")
        #expect(try sandbox.attempt(["build", "saved.json"]).errors.contains("[0].commit.message is missing"))
    }
}

@Suite(.enabled(if: Sandbox.hasSharedData, Sandbox.noSharedData)) struct RecordedGitHubTests {
    private let sandbox = try! Sandbox()

    private static func recording(_ name: String, at origin: String = "") throws -> LoopbackServer.Response {
        let data = Data(try Files.bytes(at: "\(Sandbox.sharedData)/github/\(name).json"))
        let exchange = try #require(try JSONSerialization.jsonObject(with: data) as? [String: Any])
        let headers = (exchange["headers"] as? [String: String] ?? [:]).mapValues {
            $0.replacing("https://api.github.com", with: origin)
        }
        return .init(
            exchange["status"] as? Int ?? 0,
            json: exchange["body"] as? [Any] ?? exchange["body"] as? [String: Any] ?? [:], headers: headers)
    }

    /// The recorded listing is filtered by path, so the parents that it names are reported as older than the period.
    @Test func replaysPagedListingsAndTags() throws {
        let server = try LoopbackServer { request in
            let page = request.query("page") ?? "1"
            if request.path.hasSuffix("tags") {
                return try Self.recording("hub4j/tags-page\(page)", at: request.origin)
            }
            guard request.path.hasSuffix("commits") else { return try Self.recording("pygithub/404-repository") }
            var response = try Self.recording("hub4j/list-page\(page)", at: request.origin)
            if request.query("sha") != nil { response = try Self.recording("hub4j/list-page2", at: request.origin) }
            return response
        }
        try sandbox.run(
            "sync", "github:jenkinsci/jenkins", "--api-url", server.origin, "--since", "2008-01-30T09:00:10Z")
        #expect(server.takeRequests().filter { $0.path.hasSuffix("tags") }.map { $0.query("page") } == [nil, "2", "3"])
        #expect(
            try sandbox.rows(
                "sha,author.name,date", "github:jenkinsci/jenkins", "--api-url", server.origin, "--no-sync"
            ).last == "1cccddb22e305397151b2b7b87b4b47d74ca337b,kohsuke,2008-01-30 09:00:09")
    }

    @Test func replaysACommitWithThreePagesOfFiles() throws {
        let server = try LoopbackServer { request in
            if request.path.hasSuffix("tags") { return try Self.recording("hub4j/tags-empty") }
            guard request.path.contains("commits") else { return try Self.recording("pygithub/404-repository") }
            let page = try Self.recording(
                "hub4j/commit-691-files-page\(request.query("page") ?? "1")", at: request.origin)
            guard request.path.hasSuffix("commits") else { return page }
            let listed = (try JSONSerialization.jsonObject(with: page.body) as? [String: Any])?.filter {
                $0.key != "files" && $0.key != "stats"
            }
            return .init(json: request.query("sha") == nil ? [listed ?? [:]] : [])
        }
        #expect(
            try sandbox.rows(
                "fileCount,files.@count", "github:hub4j-test-org/CommitTest", "--api-url", server.origin, "--details",
                "--since", "2001") == ["691,691"])
    }

    @Test(arguments: [
        ("401-bad-credentials", 1, "valid token"), ("404-repository", 1, "Check the owner"),
        ("403-primary-limit", 75, "GITHUB_TOKEN"), ("403-secondary-limit", 75, "Run again after"),
    ])
    func replaysRefusals(name: String, status: Int32, saying: String) throws {
        let server = try LoopbackServer { _ in try Self.recording("pygithub/" + name) }
        let outcome = try sandbox.attempt(
            ["build", "github:team/app", "--max-wait", "0"], environment: ["GITHUB_API_URL": server.origin])
        #expect(outcome.status == status && outcome.errors.contains(saying), "\(outcome.errors)")
    }

    @Test(arguments: [
        (["hub4j/list-page1", "hub4j/list-page2", "hub4j/list-page3"], 266), (["hub4j/list-empty-message"], 1),
        (["hub4j/list-linked-authors"], 30),
        (["octokit/list-unfiltered"], 30), (["pygithub/list-2026"], 2),
    ])
    func readsSavedResponses(names: [String], count: Int) throws {
        let pages = try names.map { String(decoding: try Self.recording($0).body, as: UTF8.self) }
        try sandbox.write(pages.count == 1 ? pages[0] : "[\(pages.joined(separator: ","))]", to: "saved.json")
        #expect(try sandbox.rows("sha", "saved.json").count == count)
        try sandbox.run("build", "saved.json")
        try sandbox.checkedSite()
    }
}
