import Foundation
import Platform
import SQLite
import Testing

@testable import Support

@Suite struct CommandLineTests {
    private let repo = try! Repo()
    private var sandbox: Sandbox { repo.sandbox }

    @Test(arguments: [
        ("biuld", 2, "Did you mean 'build'?"), ("--fromat csv", 2, "Did you mean '--format'?"),
        ("--group-by company", 2, "author.team, "), ("--oneline", 2, "--oneline\nSee 'commitreport --help'"),
        ("--format cvs", 2, "Did you mean 'csv'?"),
        ("--since", 2, "needs a value"), ("--since soon", 2, "not a date"),
        ("--since 01/02/2026", 2, "1 Feb 2026 or 2 Jan 2026"),
        ("--since 2024-01", 2, "date:2024-01 or tag:2024-01"), ("--since 2025 --until 2024", 2, "before --since"),
        ("--since last --limit 3", 2, "--limit"),
        ("--timezone Berlin", 2, "Europe/Berlin"), ("--limit many", 2, "whole number"),
        ("--where mesage==1", 2, "^^^^^^"),
        ("--sort dat", 2, "Did you mean 'date'?"), ("--sort files.path", 2, "many values"),
        ("--format csv --columns sha,autor.name", 2, "'author.name'?"),
        ("--rows sections --columns sha", 2, "no single 'sha'"), ("--output -", 2, "--format csv"),
        ("--output .", 2, "published with the site"),
        ("--branch mian", 2, "Did you mean 'main'?"), ("sync --format csv", 2, "has no option --format"),
        ("build /", 1, "not a git repository"),
        ("build ./nowhere", 1, "no folder"), ("--no-sync", 1, "no store"),
        ("--templates nowhere", 2, "init --templates"), ("--mailmap nowhere", 1, "cannot open"),
        ("github:team/app --api-url http://example.invalid", 2, "not HTTPS"), ("init --ci github", 2, "--source-url"),
        ("init --ci github --revision v1 --source-url /srv/tool", 2, "a runner cannot clone"),
        ("init --ci github --revision v1 --source-url file:///srv/tool", 2, "a runner cannot clone"),
        ("init --ci gitlab --revision v1 --source-url ssh://git@example.org/tool", 2, "a runner cannot clone"),
        ("init --ci gitlab --revision v1 --source-url git@github.com:a/b.git", 2, "such as https://github.com/a/b."),
        ("hide", 2, "nothing to hide"), ("log v1..v2", 2, "--since v1 --until v2"), ("--output a.xlsx", 2, ".csv"),
    ])
    func badInputNamesCauseAndRemedyAndWritesNothing(arguments: String, status: Int32, saying: String) throws {
        try repo.git("tag", "2024-01", repo.commit("Work"))
        let outcome = try sandbox.attempt(arguments.split(separator: " ").map(String.init))
        #expect(outcome.status == status)
        #expect(outcome.errors.hasPrefix("error: ") && outcome.errors.contains(saying), "\(outcome.errors)")
        #expect(Files.names(in: sandbox.root) == [".git"])
    }

    @Test func missingGitIsNamed() throws {
        let outcome = try sandbox.attempt(["build"], environment: ["PATH": "/nonexistent"])
        #expect(outcome.status == 1 && outcome.errors.contains("git is not installed"))
    }

    @Test(arguments: [
        ("", "damaged"), ("CREATE TABLE notes (a)", "another program's"),
        ("PRAGMA application_id = 1668117104; PRAGMA user_version = 99", "Upgrade"),
    ])
    func aFileThatIsNotOurStoreIsLeftUntouched(script: String, saying: String) throws {
        try script.isEmpty
            ? sandbox.write(numberedLines(200), to: "other") : Connection(path: sandbox.path("other")).execute(script)
        let before = try Files.bytes(at: sandbox.path("other"))
        let outcome = try sandbox.attempt(["build", "--store", "other"])
        #expect(outcome.status == 1 && outcome.errors.contains(saying), "\(outcome.errors)")
        #expect(try Files.bytes(at: sandbox.path("other")) == before)
        #expect(Files.names(in: sandbox.root) == [".git", "other"])
    }

    @Test func theDefaultExportsAreExact() throws {
        try repo.git("remote", "add", "origin", "https://me:hunter2@github.com/team/app.git")
        let hash = try repo.commit("=SUM(1), \"x\"\n\nBody", ["a": "1\n2\n"], by: "Zoë <z@example.org>")
        try sandbox.run("--format=CSV,json,md", "--timezone", "Asia/Kolkata")
        let url = "https://github.com/team/app/commit/" + hash
        #expect(
            try sandbox.read("Output/commits.csv")
                == "\u{FEFF}repository.name,sha,date,author.name,author.email,author.commitCount,section.count,subject,fileCount,additions,deletions,url,isMerge,author.isBot\r\n"
                + "app,\(hash),2024-01-01 17:30:00,Zoë,z@example.org,1,1,\"'=SUM(1), \"\"x\"\"\",1,2,0,\(url),false,false\r\n"
        )
        #expect(
            try sandbox.read("Output/commits.md")
                == "# team/app\n\n1 commit.\n\n## Zoë (1)\n\n- \\=SUM(1), \"x\" (2024-01-01, [`\(hash.prefix(8))`](\(url)))\n"
        )
        #expect(
            try sandbox.run(
                "--format", "json", "--output", "-", "--columns",
                "date,author.name,isMerge,type,files.path,author.commitCount,files.@count"
            ).lines == [
                #"{"formatVersion":1,"sections":["#, #"{"name":"Zoë","count":1,"commits":["#,
                #"{"date":"2024-01-01T12:00:00Z","author":{"name":"Zoë","commitCount":1},"isMerge":false,"type":null,"files":[{"path":"a"}],"files.@count":1}"#,
                "]}", "]}",
            ])
        #expect(try sandbox.shell("grep -r hunter2 Output .commitreport").status == 1)
        #expect(try repo.git("status", "--short", "--untracked-files=all", "Output", ".commitreport") == "")
    }

    @Test func shapesOfOneFetchAgree() throws {
        try repo.commit("fix: a", ["src/a": "1\n", "vendor/b": "1\n2\n"], by: "ben <b@example.org>")
        try repo.commit("b", ["src/a": "2\n"], by: cleo)
        try repo.commit("Fix c", ["doc": "1\n"], by: "ben <b@example.org>", at: "\(firstTime + 8 * 86400) +0000")
        try repo.commit("Bump", by: "dependabot[bot] <bot@example.org>", at: "\(firstTime + 9 * 86400) +0000")
        #expect(
            try sandbox.run(
                "--rows", "sections", "--group-by", "author,week", "--output", "-", "--format", "csv", "--delimiter",
                ";", "--no-bots"
            ).lines == [
                "author.name;week;section.count;section.fileCount;section.additions;section.deletions",
                "ben;2024-W02;1;1;1;0", "ben;2024-W01;1;2;3;0", "Cleo Marsh;2024-W01;1;1;1;1",
            ])
        #expect(
            try sandbox.rows(
                "author.name,section.count", "--rows", "authors", "--sort", "section.count:desc", "--limit", "1") == [
                    "ben,2"
                ])
        #expect(
            try sandbox.rows("section.name,subject", "--group-by", "author:desc", "--sort", "date", "--limit", "2") == [
                "Cleo Marsh,b", "ben,fix: a",
            ])
        #expect(
            try sandbox.rows("subject,author.commitCount", "--grep", "FIX", "--path", "./src/", "--author", "BEN") == [
                "fix: a,2"
            ])
        #expect(try sandbox.rows("files.path", "--rows", "files", "--path", "**/b") == ["vendor/b"])
        #expect(
            try sandbox.rows(
                "fileCount,additions,files.path,author.additions", "--exclude-path", "vendor", "--limit", "1") == [
                    "1,1,src/a,2"
                ])
        #expect(
            try sandbox.run("log", "--since", "2024-01-09", "--no-bots").lines.map { $0.suffix(14) } == [
                "ben (1 commit)", "4-01-09  Fix c",
            ])
        #expect(try sandbox.attempt(["log", "--author", "Celo"]).errors.contains("Did you mean 'Cleo Marsh'"))
        #expect(try sandbox.run("log", "--debug-sql", "--grep", "needle").errors.contains("'needle'"))
    }

    @Test func tagsSelectByAncestryEvenOffTheBranch() throws {
        let base = try repo.commit("Base")
        let old = try repo.commit("Old work", parents: [base], on: "side")
        let first = try repo.commit("First")
        try repo.commit("Prepare 1.2", parents: [first], on: "release-1.2")
        try sandbox.shell("GIT_COMMITTER_DATE=2024-01-04T13:00Z git tag -a -m Release v1.2 release-1.2")
        let merge = try repo.commit("Merge", parents: [first, old])
        try repo.git("tag", "v1.3", repo.commit("Prepare 1.3", parents: [merge], on: "release-1.3"))
        try repo.git("tag", "nightly", repo.commit("Next"))
        #expect(
            try sandbox.rows("subject,release.name") == [
                "Base,v1.2", "Old work,v1.3", "First,v1.2", "Merge,v1.3", "Next,",
            ])
        for source in [".", "file://" + repo.path] {
            #expect(
                try sandbox.rows("sha", source, "--since", "v1.2", "--until", "v1.3", "--store", ":memory:").joined(
                    separator: "\n") == repo.git("rev-list", "--reverse", "v1.2..v1.3"))
        }
        #expect(try sandbox.rows("subject", "--where", "date > 'v1.3'") == ["Next"])
        #expect(try sandbox.rows("release.name", "--tags", "night*", "--since", merge.uppercased()) == ["nightly"])
    }

    @Test func aFilteredReportNeverReplacesTheFullOne() throws {
        try repo.addThree()
        try sandbox.write("{output: 'public'}", to: "commitreport.json")
        try sandbox.run("build")
        let full = try sandbox.files(in: "public")
        try sandbox.run("build", "--since", "2030")
        try sandbox.run("build", "--format", "csv")
        try sandbox.run("build", "--output", "my sheets/a b.CSV")
        #expect(try sandbox.files(in: "public") == full)
        #expect(try sandbox.checkedSite("Output/filtered/site")["index.html"]?.contains("since 1 Jan 2030") == true)
        #expect(try sandbox.read("my sheets/a b.CSV") == sandbox.read("Output/commits.csv"))
    }

    @Test func sinceLastSurvivesAFailedWriteAndRepeats() throws {
        let nightly = ["build", "--since", "last", "--format", "csv", "--columns", "subject"]
        try repo.commit("One")
        #expect(try sandbox.run(nightly).errors.contains("holds everything"))
        try repo.commit("Two")
        try sandbox.run("sync")
        #expect(try sandbox.attempt(nightly + ["--output", "/dev/full"]).status == 1)
        try repo.commit("Three", by: ben)
        let repeating = try #require(try sandbox.run(nightly).errors.captures("To repeat it: (.*)").first)
        try sandbox.run(nightly)
        let reports = try sandbox.files(in: "Output/filtered")
        #expect(
            try (1...3).map { try sandbox.read("Output/filtered/report-\($0)/commits.csv") }
                == ["One\r\n", "Two\r\nThree\r\n", ""].map { "\u{FEFF}subject\r\n" + $0 })
        try sandbox.remove("Output/filtered/report-2")
        try sandbox.shell(repeating)
        #expect(try sandbox.files(in: "Output/filtered") == reports)
        #expect(try sandbox.rows("subject", "--since", "sync-2") == ["Three"])
        #expect(
            try sandbox.run("history").lines.map { $0.prefix { $0 != " " } } == [
                "token", "sync-1", "report-1", "sync-2", "sync-3", "report-2", "report-3",
            ])
    }

    @Test func whatIsHiddenIsInNoOutputEvenWithoutTheStore() throws {
        try repo.commit("Base")
        let secret = try repo.commit("Leak hunter2", ["secret.txt": "x\n"])
        try repo.commit("Private", by: ben)
        try repo.git("tag", "v1.0", repo.commit("After", by: cleo))
        let everything = ["build", "--format", "html,csv,json,jsonl,markdown"]
        try sandbox.run(everything)
        let before = try sandbox.files(in: "Output")
        try sandbox.run("hide", String(secret.prefix(8)).uppercased(), "--author", "ben thistle")
        for _ in 0..<2 {
            try sandbox.run(everything)
            #expect(
                try sandbox.shell(
                    "grep -rliE 'hunter2|secret.txt|thistle|\(secret.prefix(7))' Output; find Output -name '*thistle*'"
                ).lines == [])
            #expect(try sandbox.rows("subject,author.commitCount,release.name") == ["Base,1,v1.0", "After,1,v1.0"])
            try sandbox.checkedSite()
            try sandbox.remove(".commitreport")
        }
        try sandbox.run("unhide", secret, "--author", "Ben Thistle")
        try sandbox.run(everything)
        #expect(try sandbox.files(in: "Output") == before)
    }

    @Test func aHiddenPersonLosesTheirCreditsInTheSite() throws {
        try repo.commit("Pair\n\nCo-authored-by: \(ben)\nReviewed-by: \(ben)\nTested-by: \(cleo)")
        try sandbox.run("build")
        try sandbox.run("hide", "--author", "Ben Thistle")
        try sandbox.run("build")
        let site = try sandbox.checkedSite().values.joined()
        #expect(!site.contains("Thistle") && site.contains("Cleo Marsh"))
        #expect(try sandbox.rows("coauthors.@count") == ["0"])
    }

    @Test func anExtensionAloneNeverReplacesSomeoneElsesFile() throws {
        try repo.commit("Work")
        try sandbox.write("# Notes\n\nMine.\n", to: "README.md")
        #expect(try sandbox.attempt(["--output", "README.md"]).errors.contains("--format markdown"))
        #expect(try sandbox.read("README.md") == "# Notes\n\nMine.\n")
        for name in ["a.md", "a.csv", "a.json", "a.jsonl"] { for _ in 0..<2 { try sandbox.run("--output", name) } }
    }

    @Test func aSubfolderUsesTheProjectsConfig() throws {
        try repo.addThree()
        try sandbox.write("{limit: 1, columns: 'subject'}", to: "commitreport.json")
        #expect(try sandbox.shell("mkdir sub; cd sub; commitreport log").lines == ["Subject", "Three"])
    }

    @Test(arguments: [
        ("{titel: 'x'}", "Did you mean 'title'?"), ("{'api-url': 'https://example.invalid'}", "cannot set 'api-url'"),
        ("{intro: '../notes.md'}", "outside"),
        ("{mailmap: '.git/config'}", "inside .git"), ("{output: 'link/site'}", "outside"),
        ("{\n// it's [\nreports: [{\ntitle: 'a'\nlimit: 1,\n}],\n}", "commitreport.json:5: this is not valid JSON"),
        ("{title: ['a', 'b']}", "wrong kind"),
        ("{reports: [{grep: 'x'}]}", "no title"), ("{reports: [{title: 'A', where: 'x =='}]}", "the report 'A'"),
        ("[]", "wrong shape"), ("{path: 'a',\n\"path\" /* again */ : 'b'}", "json:2: the key 'path' is given twice"),
        ("{reports: [{title: 'A'}, {title: 'B', grep: 'x', 'grep': 'y'}]}", "the key 'grep' is given twice"),
    ])
    func aConfigIsChecked(config: String, saying: String) throws {
        try sandbox.write(config, to: "commitreport.json")
        try sandbox.shell("ln -s .. link")
        let outcome = try sandbox.attempt(["build"])
        #expect(outcome.status == 2 && outcome.errors.contains(saying), "\(outcome.errors)")
    }

    @Test func aConfigIsReadAsPeopleSaveItAndFlagsWin() throws {
        try Repo("app", in: sandbox).addThree()
        try sandbox.write(
            "\u{FEFF}{\r\n // limit: 3\r\n title: 'limit: \\' limit:',\r\n \"sources\": [\"../app/\",],\r\n limit: 2, 'no-merges': true,\r\n}\r\n",
            to: "settings/c.json")
        #expect(try sandbox.rows("subject", "--config", "settings/c.json") == ["One", "Two"])
        #expect(try sandbox.rows("subject", "--config", "settings/c.json", "--limit", "1") == ["One"])
    }

    @Test func initWritesWorkingFilesAndNeverOverwrites() throws {
        try repo.addThree()
        try sandbox.run("build", "--output", "plain")
        try sandbox.run("init")
        try sandbox.run("init", "--templates")
        try sandbox.run("build", "--templates", "commitreport-templates")
        #expect(try sandbox.files(in: "Output/site") == sandbox.files(in: "plain"))
        try sandbox.write("{}", to: "commitreport.json")
        #expect(try sandbox.attempt(["init"]).status == 1)
        #expect(try sandbox.read("commitreport.json") == "{}")
    }
}
