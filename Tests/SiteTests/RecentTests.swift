import Commits
import Site
import Testing

@testable import Support

@Suite final class RecentTests {
    private static let day = 86400

    private var site = try! NightlySite()
    private var source = MemorySource()

    private func build() throws -> [String: String] {
        try site.sync([source])
        try site.build()
        return try site.sandbox.checkedSite("nightly")
    }

    @Test func aCommitFromTheFutureIsNotRecent() throws {
        for number in 0..<70 {
            if number == 60 { try source.add("Wrong clock", at: firstTime + 9000 * Self.day) }
            try source.add("Work \(number)", at: firstTime + number * Self.day)
        }
        let pages = try build()
        let overview = try #require(pages["index.html"])
        let feed = try #require(pages["feed.xml"])
        #expect(overview.contains("30 in the latest 30 days") && !overview.contains("Wrong clock"))
        #expect(try feed.captures("<updated>(.*)T").first == "2024-03-10" && !feed.contains("Wrong clock"))
    }

    @Test func theOverviewListsWholeDays() throws {
        for number in 0..<80 { try source.add("Work \(number)", at: firstTime + number / 10 * 20 * Self.day + number) }
        #expect(try build()["index.html"]?.captures(#">Work (\d+)<"#) == (60..<80).reversed().map(String.init))
    }

    @Test func whatAlsoLandedGoesOnInFurtherParts() throws {
        let base = try source.add("Base")
        var side = base
        for number in 0..<1600 { side = try source.add("Old", at: firstTime + number, parents: [side], on: "side") }
        try source.add("Merge", at: firstTime + 7 * Self.day, parents: [base, side])
        let parts = try build().filter { $0.key.hasPrefix("weeks/2024-W02") }.values
        #expect(try parts.count == 2 && parts.joined().captures(">(Old)<").count == 1600)
    }

    @Test func noTextReordersAPageOrBreaksTheFeed() throws {
        try source.add(
            "Odd \u{FFFF}\n\n\u{FFFE}", files: [FileChange(path: "a\u{202E}gpj.exe", additions: 1, deletions: 0)])
        let pages = try build().filter { !$0.key.hasSuffix(".js") }
        #expect(pages.filter { $1.unicodeScalars.contains { [0x202E, 0xFFFE, 0xFFFF].contains($0.value) } }.isEmpty)
        #expect(pages["days/2024-01-01.html"]?.contains("a\u{FFFD}gpj.exe") == true)
    }

    @Test(arguments: [("sidebar", "<aside><p>Mine</p>"), ("highlights", "<p>Mine</p>")])
    func theOverviewsAsideCanBeRestyled(name: String, text: String) throws {
        try site.sandbox.write(text, to: "t/\(name).mustache")
        site.templates = try TemplateSet(overriddenFrom: site.sandbox.path("t"))
        try source.add("One")
        let overview = try #require(try build()["index.html"])
        #expect(try overview.captures("(</?aside>|Mine|Top contributors)") == ["<aside>", "Mine", "</aside>"])
    }
}
