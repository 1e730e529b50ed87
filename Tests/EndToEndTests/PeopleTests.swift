import SQLite
import Testing

@testable import Support

@Suite struct PeopleTests {
    private let repo = try! Repo()
    private var sandbox: Sandbox { repo.sandbox }

    @Test func newcomersAndBotsAreKnownByAddress() throws {
        for author in [
            ada, "adaq <ADA@example.org>", "One <root@localhost>", "Two <root@localhost>",
            "Claude Marsh <cm@example.org>",
            "Claude <noreply@anthropic.com>", "Copilot <1+Copilot@users.noreply.github.com>",
        ] { try repo.commit("Work", by: author) }
        #expect(try sandbox.rows("author.name", "--where", "isFirst") == ["Ada Quill", "One", "Two", "Claude Marsh"])
        #expect(try sandbox.rows("author.name", "--where", "author.isBot") == ["Claude", "Copilot"])
        #expect(
            try sandbox.rows("author.name", "--where", "author.isBot", "--bots", "!Claude", "--bots", "one") == [
                "One", "Copilot",
            ])
    }

    @Test func aMistypedNameGetsASuggestionUnlessThatIsHidden() throws {
        try repo.addThree()
        try sandbox.write(
            "{bots: ['Ben Thisle', '!Ada Quill'], teams: {Core: ['Ben Tistle']}}", to: "commitreport.json")
        let warnings = try sandbox.run("log").errors
        #expect(warnings.contains("bots names 'ben thisle', which matches nobody. Did you mean 'Ben Thistle'?"))
        #expect(!warnings.contains("ada quill"))
        try sandbox.run("hide", "--author", "Ben Thistle")
        #expect(try !sandbox.run("log").errors.contains("Ben Thistle"))
    }

    @Test func aTeamGoesByTheCommitsDateAndOwnAddress() throws {
        try repo.commit("One", by: "Ada Quill <ada@old.example.org>")
        for author in [ada, ben, ben] { try repo.commit("Work", by: author) }
        try repo.commit("Earlier", by: cleo, at: "\(firstTime - 400 * 86400) +0000")
        try repo.commit("Last", by: ben, at: "\(firstTime + 9 * 86400) +0000")
        try sandbox.write("\(ada) <ada@old.example.org>", to: ".mailmap")
        try sandbox.write(
            """
            {teams: {Old: ['@old.example.org', {member: 'Ben Thistle', until: '2024-01-03'}],
             New: ['ada@example.org', 'Cleo Marsh', {member: 'Ben Thistle', since: '2024-01-04'}, 'Ada Qill']}}
            """, to: "commitreport.json")
        #expect(try sandbox.rows("author.team") == ["New", "Old", "New", "Old", "New", "New"])
        let digest = try sandbox.run(
            "build", "--team", "new", "--since", "2024", "--until", "2024", "--format", "markdown", "-o", "-")
        #expect(
            digest.output.contains("## No commits\n\nCleo Marsh\n")
                && digest.output.contains("| **All** | 3 | 0 | +3 |"))
        #expect(digest.errors.contains("'Ada Qill', which matches nobody. Did you mean 'Ada Quill'"))
        #expect(digest.errors.contains("commitreport.json:2: the team 'New'"))
        #expect(digest.output.contains("ends on 10 Jan 2024.\n\n## So far, against the whole of 2023"))
        try sandbox.run("build")
        #expect(try !sandbox.checkedSite().values.contains { $0.contains("old.example") })

        try sandbox.write("{teams: {A: ['Ben Thistle'], B: ['ben thistle']}}", to: "commitreport.json")
        #expect(try sandbox.attempt(["log"]).errors.contains("in the teams 'A' and 'B' at once"))
    }

    @Test func aDigestTellsMergingFromWriting() throws {
        let base = try repo.commit("Start")
        let side = try repo.commit("See https://example.org/u/ben@example.org", by: ben, parents: [base], on: "side")
        try repo.commit("Add a lid (#7)", parents: [base, side])
        func digest(_ options: String...) throws -> String {
            try sandbox.run(["build", "--format", "markdown", "-o", "-"] + options).output
        }
        #expect(try digest().contains("## Ada Quill (2, with 1 merge)\n\n- Add a lid (#7) (merge, "))
        #expect(try digest("--rows", "changes").contains("## Ben Thistle (1)\n\n- Add a lid"))
        #expect(try !digest("--columns", "subject").contains("ben@example"))
    }

    @Test func someoneWhoGoesOnUnderAnotherNameIsNotQuiet() throws {
        let early = [ada, ben].flatMap { Array(repeating: ("Work", $0, [String: String]()), count: 10) }
        try repo.importCommits(early)
        try repo.commit("Back", by: "adaq <ada@example.org>", at: "\(firstTime + 300 * 86400) +0000")
        try sandbox.write(
            "{{#circles}}{{heading}}:{{#people}}{{name}};{{/people}}{{/circles}}", to: "t/community.mustache")
        try sandbox.run("build", "--templates", "t")
        #expect(try sandbox.read("Output/site/community.html").hasPrefix("Gone quiet:Ben Thistle;"))
        #expect(try !sandbox.read("Output/site/community.html").contains("Ada"))
    }

    @Test func aFirstNameAloneJoinsNobody() throws {
        for author in [ada, ada, "sam <ada@example.org>", "Sam <sam@example.org>"] {
            try repo.commit("Work", by: author)
        }
        #expect(try sandbox.run("mailmap").lines == ["\(ada) sam <ada@example.org>"])
    }

    @Test func aForkHasTheLinesOfSharedCommitsToo() throws {
        let app = try Repo("app")
        try app.commit("Start", ["a": "1\n2\n"])
        try app.sandbox.shell("git clone -q app fork; git -C fork remote remove origin")
        let rows = try app.sandbox.rows("repository.name,survivingLines", "--rows", "ownership", "app", "fork")
        #expect(rows.sorted() == ["app,2", "fork,2"])
    }

    @Test(arguments: 1...(2 * Seeded.scale)) func periodsAndCommunityEqualARecount(seed: Int) throws {
        var random = Seeded(seed)
        // One commit every ten days from 2024 on.
        let names = (0..<110).map { "P\(random.number(0...(2 + $0 / 6)))" }
        try repo.importCommits(
            names.map { ("Work", "\($0) <\($0)@\($0.count == 2 ? "a" : "b").org>", [:]) }, step: 10 * 86400)
        try sandbox.write("{teams: {A: ['@a.org']}}", to: "commitreport.json")
        try sandbox.write(
            "{{#tables}}{{#rows}}{{name}}={{count}},{{countBefore}};{{/rows}}{{/tables}}", to: "t/period.mustache")
        try sandbox.write(
            "{{#years}}{{link.name}}={{peopleCount}},{{newcomerCount}},{{absenceFactor}},{{#stayed}}{{count}}/{{/stayed}};{{/years}}",
            to: "t/community.mustache")
        try sandbox.run("build", "--templates", "t")
        let years = [names[..<37], names[37..<74], names[74...]]
        let period = try sandbox.read("Output/site/periods/2025.html")
        for name in Set(years[0] + years[1]) {
            #expect(period.contains("\(name)=\(years[1].count { $0 == name }),\(years[0].count { $0 == name });"))
        }
        #expect(period.hasPrefix("A=\(years[1].count { $0.count == 2 }),\(years[0].count { $0.count == 2 });"))

        let newcomers = Set(years[1]).subtracting(years[0])
        let counts = Set(years[1]).map { name in years[1].count { $0 == name } }.sorted(by: >)
        let fewest = try #require((1...counts.count).first { counts.prefix($0).reduce(0, +) * 2 >= years[1].count })
        let expected =
            "2025=\(Set(years[1]).count),\(newcomers.count),\(fewest),\(newcomers.intersection(years[2]).count)//;"
        #expect(try sandbox.read("Output/site/community.html").contains(expected))
    }

    @Test func ownersFollowRenamesAndNights() throws {
        try repo.commit("Start", ["old.c": numberedLines(20), "package-lock.json": numberedLines(90, "lock")])
        try repo.commit("Move", ["old.c": nil, "src/new.c": numberedLines(20) + "more\n"], by: ben)
        try sandbox.run("sync")
        try repo.commit("Grow", ["src/new.c": numberedLines(18) + "more\nand\nmore again\n"], by: cleo)
        let expected = ["src/new.c,Ada Quill,18", "src/new.c,Ben Thistle,1", "src/new.c,Cleo Marsh,2"]
        let columns = "files.path,author.name,survivingLines"
        #expect(try sandbox.rows(columns, "--rows", "ownership", "--path", "src") == expected)
        #expect(
            try sandbox.rows(
                columns, "--rows", "ownership", "--path", "src", ".commitreport/store.sqlite", "--store", ":memory:")
                == expected)
        #expect(try sandbox.rows("survivingLines,author.survivingLines") == ["108,108", "1,1", "2,2"])
        let who = try sandbox.run("who")
        #expect(who.lines[1].split(separator: " ") == ["86%", "18", "1", "2024-01-01", "Ada", "Quill"])
        #expect(who.errors.contains("without 90 in generated files"))
        #expect(
            try sandbox.shell("mkdir -p src; cd src; touch new.c; commitreport who new.c").errors.contains(
                "in src/new.c"))
        #expect(!sandbox.exists("src/.commitreport"))
        for count in ["-2", "-n2"] { #expect(try sandbox.run("who", count).lines.count == 3) }
        #expect(try sandbox.attempt(["who", "scr"]).errors.contains("Did you mean 'src'"))
    }

    @Test func theDatabaseHasATableForEachKindOfRow() throws {
        try repo.addThree()
        try repo.commit("Four\n\nReviewed-by: \(ben)", by: "adaq <adaq@example.org>")
        try sandbox.write("\(ada) <adaq@example.org>", to: ".mailmap")
        try sandbox.write("author Cleo Marsh", to: "commitreport.hidden")
        try sandbox.run("build", "--output", "all.sqlite")
        let database = try Connection(path: sandbox.path("all.sqlite"))
        let tables: [SQL] = ["commits", "changes", "files", "credits", "authors", "ownership"]
        #expect(try tables.map { try database.int("SELECT count(*) FROM \($0)") } == [3, 3, 2, 1, 2, 2])
        #expect(try database.int("SELECT \"section.count\" FROM authors WHERE \"author.name\" = 'Ada Quill'") == 2)
        #expect(try !database.exists("SELECT 1 FROM pragma_foreign_key_check"))
        #expect(try sandbox.attempt(["log", "all.sqlite"]).errors.contains("not a store"))
    }
}
