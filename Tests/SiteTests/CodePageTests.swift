import Foundation
import Testing

@testable import Support

@Suite struct CodePageTests {
    private let repo = try! Repo()
    private var sandbox: Sandbox { repo.sandbox }

    private func day(_ number: Int) -> String { "\(firstTime + number * 86400) +0000" }

    private func lines(_ count: Int, of word: String) -> String { (0..<count).map { "\(word) \($0)\n" }.joined() }

    private func words(of html: String?) -> String {
        (html ?? "").replacingOccurrences(of: "<", with: " <").visibleText.split(whereSeparator: \.isWhitespace)
            .joined(separator: " ")
    }

    /// What the page of a path says, or nothing if it has none.
    private func page(of path: String, in site: [String: String]) -> String {
        words(of: site.first { $0.key.hasPrefix("code/") && $0.value.contains("<title>\(path) · ") }?.value)
    }

    /// Ada wrote `old/` and most of `src/`, and left. Ben is still there, over a year later.
    @discardableResult private func addHistory() throws -> [String] {
        [
            try repo.commit(
                "Start", ["old/a.c": lines(200, of: "old"), "src/b.c": lines(60, of: "b"), "gone/c.c": "c\n"],
                at: day(0)),
            try repo.commit(
                "Grow", ["src/b.c": lines(60, of: "b") + lines(40, of: "more"), "gone/c.c": nil], by: ben, at: day(400)),
            try repo.commit("Lock", ["src/package-lock.json": lines(500, of: "lock")], by: ben, at: day(401)),
        ]
    }

    @Test(arguments: [
        ("src/", "Lines 100 in 1 text file, leaving out 1 generated"),
        ("src/", "Lines by quiet authors 60.0%"),
        ("src/", "Commits in the last year 2 of 3 in this report"),
        ("src/", "Ada Quill quiet since 1 Jan 2024 60.0% BT Ben Thistle 40.0%"),
        ("src/", "package-lock.json generated"),
        ("src/b.c", "Commits in the last year 1 of 2 in this report"),
        ("old/", "Commits in the last year 0 of 1 in this report"),
    ])
    func aPageTellsWhoKnowsAPlace(path: String, saying: String) throws {
        try addHistory()
        try sandbox.run("build")
        let text = page(of: path, in: try sandbox.checkedSite())
        #expect(text.contains(saying), "\(text)")
    }

    @Test func theFilesPageLeavesOutWhatIsGeneratedOrGone() throws {
        try addHistory()
        try sandbox.run("build")
        let site = try sandbox.checkedSite()
        let text = words(of: site["files.html"])
        for saying in [
            "300 lines in 2 text files on 5 Feb 2025, leaving out 1 generated", "src/: 100 lines, 40.0% recent",
            "Most lines by src/b.c 1 1 100 Ada Quill 60.0% quiet Age", "2025 40 13.3% 2024 260 86.7%",
            "Last change old/ 200 Ada Quill 100.0% quiet 1 Jan 2024 Code whose", "86.7% of all the lines",
            "Last change old/ 200 100.0% – 1 Jan 2024 Most changed",
        ] {
            #expect(text.contains(saying), "\(saying) in \(text)")
        }
        #expect(page(of: "gone/", in: site).isEmpty && page(of: "src/package-lock.json", in: site).isEmpty)
    }

    @Test func aCommitsFilesLeadToTheirPagesOrToASearch() throws {
        try repo.commit("Start", ["kept.c": "1\n", "a b/gone&.c": "2\n", "keys/ada@example.org": "3\n"])
        try sandbox.run("build")
        try repo.commit("Delete", ["a b/gone&.c": nil, "keys/ada@example.org": nil], at: day(3))
        try sandbox.run("build")
        let site = try sandbox.checkedSite()
        let links = try #require(site["days/2024-01-01.html"]).captures(#"<li><bdi><a href="../([^"]*)""#)
        #expect(links.first == "search.html?path=a%20b/gone%26.c")
        #expect(links.dropFirst().map { site[$0]?.contains("<title>kept.c · ") } == [true])
    }

    @Test func aFileTakesItsHistoryAlongWhenItIsRenamed() throws {
        try repo.commit("Write it", ["a/x": lines(20, of: "x")])
        try repo.commit("Move it", ["a/x": nil, "b/y": lines(20, of: "x")], by: ben)
        try repo.commit("Reuse the name", ["a/x": "other\n"], by: cleo)
        try sandbox.run("build")
        let site = try sandbox.checkedSite()
        #expect(page(of: "b/y", in: site).contains("Write it") && page(of: "b/", in: site).contains("Write it"))
        #expect(page(of: "a/x", in: site).contains("of 1 in this report"))
    }

    @Test func aProjectMergedIntoAFolderBringsItsCommits() throws {
        let start = try repo.commit("Start", ["main.c": "main\n"])
        let tool = try repo.commit(
            "Write the tool", ["tool.c": lines(20, of: "tool")], by: ben, parents: [], on: "tool")
        try repo.commit("Merge", ["tools/tool.c": lines(20, of: "tool")], parents: [start, tool])
        try sandbox.run("build")
        let site = try sandbox.checkedSite()
        for path in ["tools/", "tools/tool.c"] {
            #expect(page(of: path, in: site).contains("Write the tool"), "\(path)")
        }
    }

    @Test func linesOfCommitsThatAreLeftOutAreNobodys() throws {
        try addHistory()
        try sandbox.write("author Ada Quill", to: "commitreport.hidden")
        try sandbox.run("build")
        let site = try sandbox.checkedSite()
        #expect(page(of: "src/", in: site).contains("60 of these 100 lines come from commits that this report leaves"))
        #expect(site.filter { $0.value.contains("Quill") || $0.value.contains("old/") }.keys.sorted() == [])
    }

    @Test func aShallowCloneShowsWhatItsCommitsTell() throws {
        try addHistory()
        try sandbox.shell("git clone -q --depth 2 --branch main \"file://$PWD\" shallow")
        try sandbox.run("build", "shallow", "--allow-shallow")
        let site = try sandbox.checkedSite()
        let text = page(of: "src/", in: site)
        #expect(text.contains("Who owns these lines is unknown") && text.contains("by commits BT Ben Thistle"))
        #expect(!text.contains("Lines") && !words(of: site["files.html"]).contains("Age of the code"))
    }

    @Test func anyNameGetsAnAddressOfItsOwn() throws {
        let names = ["Doc/a", "doc/a", "doc/A", "日本/語", "<b>/\"&", "keys/eve@example.org", "con/..."]
        try repo.commit("Add", Dictionary(uniqueKeysWithValues: names.map { ($0, "text\n") }))
        try sandbox.run("build")
        let pages = try sandbox.checkedSite().filter { $0.key.hasPrefix("code/") }
        #expect(pages.count == names.count + 7)
        for (address, html) in pages {
            #expect(try address.captures(#"^code/([a-z0-9-]+)\.html$"#).count == 1)
            #expect(!(address + html).contains("example") && !html.contains("<b>/"), "\(address)")
        }
    }

    @Test func nightsEqualAFullBuildAsCodeAgesAndMoves() throws {
        try repo.commit("Start", ["a/x": lines(120, of: "x"), "b/y": lines(9, of: "y"), "c/z": "z\n"], at: day(0))
        let nights: [(day: Int, files: [String: String?])] = [
            (100, ["b/y": lines(12, of: "y")]), (366, ["top": "1\n"]), (466, ["top": "2\n"]),
            (467, ["a/x": nil, "d/x": lines(120, of: "x")]), (468, ["c/z": nil]), (469, ["c/new": "new\n"]),
        ]
        try sandbox.run("build", "--output", "nightly")
        for night in nights {
            try repo.commit("Work", night.files, by: ben, at: day(night.day))
            try sandbox.run("build", "--output", "nightly")
            try sandbox.run("build", "--output", "full-\(night.day)", "--store", ":memory:")
            let nightly = try sandbox.checkedSite("nightly")
            let full = try sandbox.files(in: "full-\(night.day)")
            #expect(Set(nightly.keys).union(full.keys).filter { nightly[$0] != full[$0] } == [], "day \(night.day)")
        }
    }
}
