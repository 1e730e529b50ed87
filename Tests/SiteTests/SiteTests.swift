import Foundation
import Platform
import Testing

@testable import Support

@Suite struct SiteTests {
    private let repo = try! Repo()
    private var sandbox: Sandbox { repo.sandbox }

    @Test func aDayShowsEachCommitWholeAndLinked() throws {
        try repo.git("remote", "add", "origin", "git@gitlab.com:team/app.git")
        let first = try repo.commit("Start")
        let second = try repo.commit(
            "Undo \(first.prefix(9)) for #4\n\nAsk eve@example.org.\n\nSigned-off-by: \(ada)", ["src/a.c": "1\n2\n"])
        try repo.git("tag", "v1.0")
        try sandbox.run("build")
        let page = try #require(try sandbox.checkedSite()["days/2024-01-02.html"])
        for text in [
            "Ada Quill (their commit no. 2) on 2 Jan 2024 at 12:00", "Ask eve@….", "Signed-off-byAda Quill\n",
            "src/a.c+2−0", "v1.0",
        ] { #expect(page.visibleText.contains(text), "\(text)") }
        for link in [
            "../days/2024-01-01.html#\(first)", "https://gitlab.com/team/app/-/issues/4",
            "https://gitlab.com/team/app/-/commit/\(second)",
        ] {
            #expect(page.contains("href=\"\(link)\""), "\(link)")
        }
        try sandbox.run("build", "--show-emails", "--plain-messages")
        #expect(
            try sandbox.read("Output/site/days/2024-01-02.html").contains(
                "<pre class=\"plain\">Ask eve@example.org.\n\nSigned-off-by: Ada Quill &lt;ada@example.org&gt;</pre>"))
    }

    @Test func aSecondBuildTouchesNoFileAndANightOnlyAFew() throws {
        try repo.importCommits((0..<40).map { ("Work \($0)", $0 < 20 ? ada : ben, ["a": "\($0)\n"]) }, step: 86400)
        let everything = ["build", "--format", "html,csv,json"]
        let listing = { try sandbox.shell("find Output -type f -printf '%p %i %T@\n'").lines.sorted() }
        try sandbox.run(everything)
        let before = try listing()
        try sandbox.run(everything)
        try sandbox.remove(".commitreport")
        try sandbox.run(everything)
        #expect(try listing() == before)
        try repo.commit("New", by: cleo, at: "\(firstTime + 40 * 86400) +0000")
        let written = try sandbox.run("build").errors.captures(#"Wrote \S+: (\d+) of"#).compactMap { Int($0) }
        #expect(written.count == 1 && written[0] <= 26)
        #expect(
            Set(try listing().map { $0.prefix { $0 != " " } }).isSuperset(of: before.map { $0.prefix { $0 != " " } }))
    }

    @Test(arguments: 1...(3 * Seeded.scale)) func aNightlyBuildEqualsAFullOne(seed: Int) throws {
        var random = Seeded(seed)
        let other = try Repo("other", in: sandbox)
        try other.commit("Elsewhere", by: cleo)
        var (hashes, options): (_, [String]) = (try repo.addThree(), [])
        try sandbox.write("<li>{{subject}} {{author.commitCount}}</li>\n", to: "totals/commit-line.mustache")
        try sandbox.write("<p>edited</p>\n", to: "edited/foot.mustache")
        let choices = [
            [], [], ["--timezone", "+14"], ["--no-merges"], ["--group-by", "month", "--sort", "additions"],
            ["--exclude-path", "src"], ["--plain-messages"],
            ["--templates", "totals"], ["--templates", "edited"], ["--since", "2024-01-10"], [".", "other"],
            ["--all-branches"], ["--limit", "6"], ["--since", hashes[0]],
        ]
        try sandbox.shell("cp \"$1\" newer && echo >> newer", [Sandbox.binary])
        var (upgrades, program) = (Seeded(-seed), "commitreport")
        func build(_ arguments: [String]) throws {
            let outcome = try sandbox.shell("\(program) build \"$@\"", arguments + options)
            try #require(outcome.status == 0, "\(arguments + options): \(outcome.errors)")
        }
        for night in 0..<14 {
            if upgrades.chance(20) { program = program == "commitreport" ? "./newer" : "commitreport" }
            for _ in 0..<random.number(1...3) {
                let date = "\(firstTime + random.number(0...30) * 43200) +0100"
                switch random.number(0...10) {
                case 10:
                    try repo.git(
                        "config", "remote.origin.url",
                        random.pick(["git@server:app.git", "https://github.com/team/app"]))
                case 0...3:
                    let message =
                        "Work on \(random.pick(hashes).prefix(8))"
                        + random.pick(["", "\n\nCo-authored-by: Dara <d@example.org>"])
                    hashes.append(
                        try repo.commit(
                            message, ["\(random.pick(["src", "doc"]))/a": numberedLines(random.number(1...9))],
                            by: random.pick([ada, ben, "x[bot] <x@example.org>"]), at: date))
                case 4:
                    hashes.append(
                        try repo.commit(
                            "Merge", at: date,
                            parents: [
                                repo.git("rev-parse", "main"),
                                repo.commit("Side", by: cleo, at: date, parents: [random.pick(hashes)], on: "side"),
                            ]))
                case 5:
                    hashes.append(try repo.commit("Rewrite", at: date, parents: [random.pick(Array(hashes.suffix(4)))]))
                case 6: try repo.git("tag", "--force", "v1.\(random.number(0...2))", random.pick(hashes))
                case 7:
                    try sandbox.write(
                        random.pick(["", "\(ada) <ben@example.org>", "Dara <cleo@example.org>"]), to: ".mailmap")
                case 8:
                    try sandbox.write(
                        random.pick(["", random.pick(hashes), "author Ben Thistle"]), to: "commitreport.hidden")
                default: options = random.pick(choices)
                }
            }
            try build(["--output", "nightly"])
            try build(["--output", "full-\(night)", "--store", ":memory:", "--jobs", "1"])
            let (nightly, full) = (try sandbox.files(in: "nightly"), try sandbox.files(in: "full-\(night)"))
            #expect(
                Set(nightly.keys).union(full.keys).filter { nightly[$0] != full[$0] } == [],
                "night \(night) of \(program) with \(options)")
        }
        try sandbox.checkedSite("nightly")
    }

    @Test func anotherBuildOfTheProgramRendersEverythingAgain() throws {
        try repo.addThree()
        try sandbox.run("build")
        let pages = { try sandbox.files(in: "Output/site").filter { !$0.key.hasPrefix(".") } }
        let before = try pages()
        let counts = try sandbox.shell("cp \"$1\" newer && echo >> newer && ./newer build", [Sandbox.binary]).errors
        #expect(try counts.captures(#"site: (\d+) of \1 files"#).count == 1, "\(counts)")
        #expect(try pages() == before)
    }

    @Test func longDaysListsAndCommitsAreCut() throws {
        let wide = Dictionary(uniqueKeysWithValues: (0..<150).map { ("f\($0)", "x\n") })
        try repo.importCommits([("Wide", ada, wide)] + (0..<1600).map { ("Import \($0)", ada, [:]) }, step: 1)
        try sandbox.run("build")
        let site = try sandbox.checkedSite()
        #expect(try site["days/2024-01-01.html"]?.captures(#"<li id="(\w{40})""#).count == 1601)
        #expect(site["days/2024-01-01.2.html"]?.contains("and 50 more files") == true)
        #expect(site["weeks/2024-W01.2.html"] != nil && site.keys.contains { $0.hasSuffix(".2024.2.html") })
    }

    @Test func ownPagesKeepCommitTextAsText() throws {
        try repo.commit("fix: *a* <b> [c](https://example.org)")
        try repo.commit("Other")
        try sandbox.write("\u{FEFF}Hello **there**\r\n", to: "intro.md")
        try sandbox.write(
            "{{count}} found\n\n{{#commits}}\n- [{{subject}}]({{root}}{{path}})\n{{/commits}}\n", to: "fixes.md")
        try sandbox.write(
            "{intro: 'intro.md', reports: [{title: 'Fixes', where: \"type == 'fix'\", template: 'fixes.md'}, {title: 'All', 'group-by': 'day'}]}",
            to: "commitreport.json")
        try sandbox.run("build")
        let site = try sandbox.checkedSite()
        #expect(site["index.html"]?.contains("<p>Hello <strong>there</strong></p>") == true)
        let report = try #require(site["reports/fixes.html"])
        #expect(report.contains("1 found") && report.contains("\">fix: *a* &lt;b&gt; [c](https://example.org)</a>"))
    }

    @Test(arguments: [
        ("day.mustache", "\n{{#commits}}{{subjcet}}{{/commits}}", "t/day.mustache:2"),
        ("overveiw.mustache", "", "'overview.mustache'?"), ("foot.mustache", "{{> foot}}", "includes itself"),
    ])
    func aWrongTemplateStopsTheRun(name: String, text: String, saying: String) throws {
        try sandbox.write(text, to: "t/" + name)
        let outcome = try sandbox.attempt(["build", "--templates", "t"])
        #expect(
            outcome.status == 2 && outcome.errors.contains(saying) && !sandbox.exists("Output"), "\(outcome.errors)")
    }

    @Test func aSearchScriptForAnotherIndexIsSetAside() throws {
        try repo.addThree()
        try sandbox.run("init", "--templates", "t")
        try sandbox.write(try sandbox.read("t/search.js") + "// Ours", to: "t/search.js")
        try sandbox.run("build", "--templates", "t")
        #expect(try sandbox.read("Output/site/search.js").contains("// Ours"))
        try sandbox.write("// Ours, from an earlier version", to: "t/search.js")
        #expect(try sandbox.run("build", "--templates", "t").errors.contains("t/search.js cannot read"))
        #expect(try sandbox.read("Output/site/search.js").contains("searchPart"))
    }

    @Test func watchingRebuildsOnACommitAndATemplateEdit() throws {
        try repo.commit("One")
        try sandbox.write("", to: "t/foot.mustache")
        let outcome = try sandbox.shell(
            """
            commitreport build --watch --templates t & trap "kill $!" EXIT
            await() { for _ in $(seq 600); do grep -qs "$1" Output/site/index.html && return; sleep 0.1; done; exit 1; }
            await One; git commit -q --allow-empty -m Second; await Second; echo Edited > t/foot.mustache; await Edited
            """)
        #expect(outcome.status == 0, "\(outcome.errors)")
    }
}
