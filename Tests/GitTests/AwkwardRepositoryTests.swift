import Foundation
import Platform
import Testing

@testable import Support

/// Repositories that history tools get wrong. Each also goes through every format, and its site's links are checked.
@Suite struct AwkwardRepositoryTests {
    private let repo = try! Repo()
    private var sandbox: Sandbox { repo.sandbox }

    private func expect(
        _ columns: String, _ expected: [String], source: String = ".", option: String = "--quiet",
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        #expect(try sandbox.rows(columns, source, option) == expected, sourceLocation: sourceLocation)
        try sandbox.run("build", source, option, "--format", "html,csv,json,jsonl,markdown")
        let site = try sandbox.checkedSite(sourceLocation: sourceLocation)
        let json =
            try JSONSerialization.jsonObject(with: Data(sandbox.read("Output/commits.json").utf8)) as? [String: Any]
        let counts = [
            (json?["sections"] as? [[String: Any]])?.compactMap { ($0["commits"] as? [Any])?.count }.reduce(0, +),
            try sandbox.read("Output/commits.jsonl").utf8.count { $0 == 10 },
            try sandbox.read("Output/commits.md").captures("\n(- )").count,
            try site.values.joined().captures("(<article )").count,
        ]
        #expect(counts == counts.map { _ in expected.count }, sourceLocation: sourceLocation)
        #expect(try site.values.joined().captures(#"(\w@example\.org)"#) == [], sourceLocation: sourceLocation)
    }

    private func clone(_ options: String...) throws -> Repo {
        let origin = try Repo("origin", in: sandbox)
        try origin.git("config", "uploadpack.allowFilter", "true")
        try origin.addThree()
        try repo.git(["clone", "--quiet"] + options + ["file://" + origin.path, "clone"])
        return origin
    }

    @Test func everyFormOfMailmapLineEvenWhenAddedLater() throws {
        for author in [
            "ada <ada@example.org>", "Ada Quill <ada@old.example.org>", "AQ <AQ@Example.org>",
            "root <shared@example.org>",
        ] { try repo.commit("Work", by: author) }
        #expect(try sandbox.rows("author.commitCount") == ["1", "1", "1", "1"])
        try repo.commit(
            "Map",
            [
                ".mailmap":
                    "\(ada)\n<ada@example.org> <ada@old.example.org>\n\(ada) <aq@example.org>\n\(ada) root <shared@example.org>\n"
            ])
        try expect(
            "author.name,author.email,author.commitCount", Array(repeating: "Ada Quill,ada@example.org,5", count: 5))
        try sandbox.write("\u{FEFF}Someone Else <aq@example.org>\r\n", to: ".mailmap")
        #expect(try sandbox.rows("author.name")[2] == "Someone Else")
    }

    @Test func lookalikeAndEmptyIdentities() throws {
        for author in [
            "Ren\u{E9}e <r@example.org>", "Rene\u{301}e <o@example.org>", "ren\u{E9}e <r@example.org>",
            " <n@example.org>", "Ben <>", "Cleo <>", " <>",
        ] { try repo.commit("Work", by: author) }
        try expect("author.name,author.commitCount", ["Renée,2", "Renée,2", "renée,1", ",2", "Ben,1", "Cleo,1", ",2"])
    }

    @Test func namesThatMakePoorCellsAndFileNames() throws {
        let plain = [
            "Cleo | Marsh & Co", "OFFICE\\dara", "build/../x[bot]", "森野 葉", "川辺 灯", "نور", "🦉", "Sam", "sam", "index",
            String(repeating: "長", count: 100), "eli@example.org",
        ]
        let quoted = [
            "Quill, Ada": "\"Quill, Ada\"", "Ben \"Burr\" T": "\"Ben \"\"Burr\"\" T\"", "Eli\tO'R": "\"Eli\tO'R\"",
            "--local": "\"'--local\"", "=fen=": "\"'=fen=\"",
        ].sorted { $0.key < $1.key }
        for name in plain + quoted.map(\.key) { try repo.commit("Work", by: "\(name) <user@example.org>") }
        try expect("author.name", plain + quoted.map(\.value))
        #expect(try sandbox.files(in: "Output/site/authors").count == 1 + plain.count + quoted.count)
        #expect(
            try sandbox.objects().map { ($0["author"] as? [String: Any])?["name"] as? String } == plain
                + quoted.map(\.key))
    }

    @Test func coauthorsAreCreditedOnceEach() throws {
        try repo.commit(
            "Pair\n\nCo-authored-by: \(ben)\nCO-AUTHORED-BY: cm <cm@example.org>\nCo-Authored-By: \(ada)\nCo-authored-by: \(cleo)",
            [".mailmap": "\(cleo) <cm@example.org>\n"])
        try expect(
            "author.commitCount,coauthors.name,coauthors.commitCount", ["1,\"Ben Thistle; Cleo Marsh\",\"0; 0\""])
    }

    @Test func declaredAndUndeclaredEncodings() throws {
        try repo.commit("Caf\u{F7E9}", by: "Zo\u{F7EB} <z@example.org>", header: "encoding ISO-8859-1\n")
        try repo.commit("\u{F795}\\\u{F78E}\u{F7A6}", header: "encoding Shift_JIS\n")
        try repo.commit("Caf\u{F7E9}", header: "encoding no-such-charset\n")
        try repo.commit("Naïve \u{F7E9}")
        try repo.git("config", "i18n.logOutputEncoding", "ISO-8859-1")
        try expect(
            "author.name,subject", ["Zoë,Café", "Ada Quill,表示", "Ada Quill,Caf\u{FFFD}", "Ada Quill,Naïve \u{FFFD}"])
    }

    @Test func oddMessagesAreUnaltered() throws {
        let messages = [
            "", "No newline", "Windows\r\n\r\nLone\rreturn\r\n", "Two\nlines\n",
            "\u{1E} \u{1} \u{C} \u{2028} \"q\" \u{1B}[1mbold\n", "<script>\u{338}alert(1)</script>\n\n<!-- open\n```",
            "Squash\n\ncommit \(String(repeating: "1", count: 40))\n\n:100644 100644 a b M\n",
            "Long\n\n" + numberedLines(10000),
        ]
        for message in messages { try repo.commit(message, ending: "") }
        try expect("ordinal", (1...8).map(String.init))
        #expect(try sandbox.objects().map { ($0["message"] as? String)?.bytes } == messages.map(\.bytes))
        #expect(try !sandbox.run("log").output.contains("\u{1B}"))
        #expect(try !sandbox.files(in: "Output/site/days").values.joined().contains("<script"))
    }

    @Test func oddDatesAreKeptOrUnknown() throws {
        for date in [
            "1704018600 +1400", "1704051000 -0030", "1704110400 +9900", "1704196800 +053000", "0 +0000",
            "4102444800 +0000", "1704283200", "-86400 +0000", "1704110400000 +0000", "99999999999999999999 +0000",
        ] {
            try repo.commit("Work", at: date)
        }
        let dates = [
            "1970-01-01 00:00:00", "2023-12-31 10:30:00", "2023-12-31 19:30:00", "2024-01-01 12:00:00",
            "2024-01-02 12:00:00", "2100-01-01 00:00:00",
        ]
        try expect("subject,date", (dates + ["", "", "", ""]).map { "Work," + $0 })
        #expect(
            try sandbox.rows("day", "--since", "2024-01-01", "--until", "2024-01-01", "--timezone", "+14") == [
                "2024-01-01", "2024-01-01",
            ])
    }

    @Test func theCommitterDateFiltersAndBoundsAreInclusive() throws {
        try repo.commit("Before", at: "1709251199 +0000")
        try repo.commit("Midnight", at: "1709251200 +0000")
        try repo.commit("Same second", at: "1709251200 +0000")
        try repo.commit("Rebased", at: "\(firstTime) +0000", committed: "1709337599 +0000")
        try repo.commit("Skewed", at: "1600000000 +0000")
        #expect(
            try sandbox.rows("subject", "--since", "2024-03-01", "--until", "2024-03-01") == [
                "Midnight", "Same second", "Rebased",
            ])
    }

    @Test func renamesOddPathsAndBinaries() throws {
        let odd = [
            "new\nline", "a\ttab", "a \"quote\"", "{a => b}", " padded ", "-dash", ":colon", "README", "readme",
            "caf\u{E9}2", "cafe\u{301}", "caf\u{F7E9}",
        ]
        try repo.commit("Odd", Dictionary(uniqueKeysWithValues: odd.map { ($0, "text\n") }))
        try repo.commit(
            "Add",
            ["old/a": numberedLines(20, "a"), "b": numberedLines(20, "b"), "logo.png": "PNG\0\u{1}", "open": "a\nb"])
        try repo.commit("Move", ["old/a": nil, "b": nil, "new/a": numberedLines(20, "a"), "c": numberedLines(21, "b")])
        try expect("fileCount,additions,deletions", ["12,12,0", "4,42,0", "2,1,0"])
        #expect(
            try sandbox.rows(
                "files.path,files.previousPath,files.additions", "--rows", "files", "--where", "ordinal > 1")
                == ["b,,20", "logo.png,,", "old/a,,20", "open,,2", "c,b,1", "new/a,old/a,0"])
    }

    @Test func attributesAndSettingsChangeNoCount() throws {
        let lines = (0..<1000).map { "line \($0)\n" }
        try repo.commit(
            "Add",
            [
                "a.lock": lines.joined(), "old": numberedLines(20), "order": "a\nx\nx\nx\nb\n",
                "lib": "submodule " + String(repeating: "1", count: 40),
            ])
        try repo.commit(
            "Move", ["old": nil, "new": numberedLines(20)],
            header: "gpgsig -----BEGIN SSH SIGNATURE-----\n eA==\n -----END SSH SIGNATURE-----\n")
        try repo.commit("Swap", ["order": "b\nx\nx\nx\na\n", "lib": "submodule " + String(repeating: "2", count: 40)])
        try repo.commit("Reverse", ["a.lock": lines.reversed().joined()])
        try repo.commit(
            "Hide",
            [
                ".gitattributes": "* -diff\n",
                ".gitmodules": "[submodule \"lib\"]\n\tpath = lib\n\turl = ../lib\n\tignore = all\n",
            ])
        try repo.git("reset", "--hard")
        try sandbox.write("* binary\n", to: ".git/info/attributes")
        for setting in [
            "log.showRoot=false", "log.showSignature=true", "diff.renames=false", "diff.algorithm=patience",
            "diff.ignoreSubmodules=all", "color.ui=always", "log.date=relative", "diff.orderFile=missing",
            "core.bigFileThreshold=1",
        ] {
            try repo.git(["config"] + setting.split(separator: "=").map(String.init))
        }
        try expect("fileCount,additions,deletions", ["4,1026,0", "1,0,0", "2,3,3", "1,999,999", "2,5,0"])
    }

    @Test func mergesCountForNothingAndLateOnesArrive() throws {
        let base = try repo.commit("Base", ["a": "a\n"])
        let side = try repo.commit("Side", ["b": "b\n"], parents: [base], on: "side")
        let other = try repo.commit("Other", ["c": "c\n"], on: "other")
        let trunk = try repo.commit("Trunk", ["d": "d\n"])
        #expect(try sandbox.rows("subject") == ["Base", "Trunk"])
        try repo.commit("Merge", ["b": "b\n", "c": "c\n"], parents: [trunk, side, other])
        try expect(
            "subject,isMerge,additions",
            ["Base,false,1", "Side,false,1", "Other,false,1", "Trunk,false,1", "Merge,true,0"])
    }

    @Test func aForcePushRemovesEvenAfterTheOldTipIsPruned() throws {
        let hashes = try repo.addThree()
        try sandbox.run("build")
        try repo.commit("Squashed", ["a.txt": numberedLines(12)], parents: [hashes[0]])
        try repo.git("reflog", "expire", "--expire=now", "--all")
        try repo.git("gc", "--quiet", "--prune=now")
        try expect("subject", ["One", "Squashed"])
        #expect(try !sandbox.files(in: "Output/site").values.joined().contains("Thistle"))
    }

    @Test func replaceRefsAreFollowedAsTheyComeAndGo() throws {
        let archive = try repo.commit("Archive", ["a": "1\n"], on: "archive")
        let root = try repo.commit("Fresh", ["a": "1\n2\n"])
        #expect(try sandbox.rows("subject,additions") == ["Fresh,2"])
        try repo.git("replace", "--graft", root, archive)
        try expect("subject,additions", ["Archive,1", "Fresh,1"])
        try repo.git("replace", "--delete", root)
        try expect("subject,additions", ["Fresh,2"])
    }

    @Test func stashesAndNotesAreNotBranches() throws {
        try repo.commit("Work", ["a": "1\n"])
        try sandbox.shell("git reset -q --hard && git notes add -m Fine && echo 2 > a && git stash")
        try repo.commit("Side", on: "side")
        try expect("subject", ["Work", "Side"], option: "--all-branches")
    }

    @Test func anEmptyRepositoryAndAMissingHead() throws {
        try expect("sha", [])
        #expect(try sandbox.read("Output/site/index.html").contains("No commits"))
        try repo.commit("Work")
        try repo.git("symbolic-ref", "HEAD", "refs/heads/master")
        try expect("subject", ["Work"])
        try repo.commit("Other", on: "other")
        #expect(try sandbox.attempt(["build"]).errors.contains("one of: main, other"))
    }

    @Test func detachedBareAndLinkedCheckouts() throws {
        _ = try clone()
        try sandbox.shell(
            "git clone -q --bare origin bare.git && cd clone && git worktree add -q --detach ../linked && git checkout -q --detach && git branch -qd main && mkdir sub"
        )
        for source in ["clone", "clone/sub/", "clone/.git", "bare.git", "linked"] {
            try expect("subject", ["One", "Two", "Three"], source: source)
        }
        #expect(
            try sandbox.run(["log", "clone"], environment: ["GIT_DIR": sandbox.path(".git")]).output.contains("Three"))
    }

    @Test func detachedCheckoutsOfTwoBranchesAreNoRewrite() throws {
        let hashes = try repo.addThree()
        try repo.commit("Side", parents: [hashes[0]], on: "side")
        let log = try sandbox.shell(
            "for b in main side main; do git update-ref --no-deref HEAD $b; commitreport sync; done"
        ).errors
        #expect(try log.captures(": (.*)") == ["3 new commits", "1 new commit"])
    }

    @Test func ancestryOffTheBranchSurvivesARewrite() throws {
        let hashes = try repo.addThree()
        let side = try repo.commit("Side", parents: [hashes[1]], on: "side")
        #expect(try sandbox.rows("subject", "--since", side) == ["Three"])
        try repo.commit("Rewritten", parents: [hashes[0]])
        try sandbox.run("sync")
        #expect(try sandbox.rows("subject", "--since", side) == ["Rewritten"])
        #expect(try sandbox.attempt(["log", "--no-sync", "--until", side]).errors.contains("lacks commits"))
        try sandbox.write("{reports: [{title: 'Side', until: '\(side)'}]}", to: "commitreport.json")
        try expect("subject", ["One", "Rewritten"])
    }

    @Test func aShallowCloneIsRefusedThenPartialThenDeepened() throws {
        _ = try clone("--depth=2")
        let refusal = try sandbox.attempt(["build", "clone"])
        #expect(
            refusal.status == 1 && refusal.errors.contains("git fetch --unshallow") && !sandbox.exists(".commitreport"))
        try expect("subject,additions,ordinal", ["Two,,", "Three,1,"], source: "clone", option: "--allow-shallow")
        #expect(try sandbox.read("Output/site/index.html").contains("It begins on 2 Jan 2024"))
        #expect(try !sandbox.files(in: "Output/site").values.joined().contains("first commit<"))
        try repo.git("-C", "clone", "fetch", "--quiet", "--unshallow")
        try expect("subject,additions", ["One,10", "Two,1", "Three,1"], source: "clone")
    }

    @Test func aShallowCloneKeepsOlderStoredCommits() throws {
        let origin = try clone()
        try sandbox.run("sync", "clone")
        for subject in ["Four", "Five"] { try origin.commit(subject) }
        try sandbox.shell(
            "rm -rf clone && git clone -q --depth=1 file://$PWD/origin clone && git -C clone checkout -q --detach && git -C clone branch -qD main"
        )
        try expect("subject", ["One", "Two", "Three", "Five"], source: "clone", option: "--allow-shallow")
    }

    @Test(arguments: [("blob:none", "1,,a.txt"), ("tree:0", ",,"), ("blob:limit=1m", nil)])
    func aPartialCloneIsNeverFetchedInto(filter: String, row: String?) throws {
        _ = try clone("--filter=" + filter)
        let packs = Files.names(in: sandbox.path("clone/.git/objects/pack"))
        try expect(
            "fileCount,additions,files.path", row.map { [$0, $0, $0] } ?? ["1,10,a.txt", "1,1,a.txt", "1,1,a.txt"],
            source: "clone")
        #expect(Files.names(in: sandbox.path("clone/.git/objects/pack")) == packs)
    }

    @Test func sha256Objects() throws {
        let hashes = try Repo("long", in: sandbox, options: ["--object-format=sha256"]).addThree()
        try expect("sha,additions", zip(hashes, [10, 1, 1]).map { "\($0),\($1)" }, source: "long")
        #expect(try sandbox.rows("sha", "file://" + sandbox.path("long"), "--store", ":memory:") == hashes)
    }

    @Test(.enabled("needs git 2.45 or later") { try Sandbox().shell("git init --ref-format=reftable").status == 0 })
    func reftableReferences() throws {
        let table = try Repo("table", in: sandbox, options: ["--ref-format=reftable"])
        try table.git("tag", "v1.0", table.addThree()[1])
        try expect("subject,release.name", ["One,v1.0", "Two,v1.0", "Three,"], source: "table")
    }

    @Test func aForeignOwnerGetsGitsAdvice() throws {
        try repo.commit("Work")
        let outcome = try sandbox.attempt(["build"], environment: ["GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"])
        #expect(outcome.status == 1 && outcome.errors.contains("safe.directory"))
    }
}
