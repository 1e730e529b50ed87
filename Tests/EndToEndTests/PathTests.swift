import Testing

@testable import Support

@Suite struct PathTests {
    private let repo = try! Repo()
    private var sandbox: Sandbox { repo.sandbox }

    init() throws {
        try repo.commit("Start", ["src/old.c": numberedLines(20), "docs/a.md": numberedLines(5, "text")])
        try repo.commit("Rename", ["src/old.c": nil, "src/new.c": numberedLines(21)], by: ben)
        try repo.commit(
            "Grow", ["src/new.c": numberedLines(23), "src/b.c": "1\n", "docs/a.md": numberedLines(9, "text")])
    }

    @Test(arguments: [
        ("--path docs", ["Start,1,5", "Grow,1,4"]), ("--path src/new.c", ["Rename,1,1", "Grow,1,2"]),
        ("--path src/new.c --follow", ["Start,1,20", "Rename,1,1", "Grow,1,2"]),
        ("--path docs,src/b.c", ["Start,1,5", "Grow,2,5"]), ("--path {docs/a.md,src/b.c}", ["Start,1,5", "Grow,2,5"]),
        ("--exclude-path docs,src/b.c", ["Start,1,20", "Rename,1,1", "Grow,1,2"]),
    ])
    func aPathLimitsFilesAndLines(options: String, expected: [String]) throws {
        let log = "--format csv --output - --group-by none --sort date --columns subject,fileCount,additions "
        let outcome = try sandbox.run((log + options).split(separator: " ").map(String.init))
        #expect(Array(outcome.lines.dropFirst()) == expected)
    }

    @Test func aDotIsTheCurrentFolder() throws {
        let outcome = try sandbox.shell(
            "mkdir docs; cd docs; commitreport log --path . --columns subject --group-by none")
        #expect(outcome.lines == ["Subject", "Grow", "Start"])
    }

    @Test(arguments: [
        ("--path", "dosc", "Did you mean 'docs'?"), ("--exclude-path", "b.c", "Did you mean 'src/b.c'?"),
        ("--path", "src\\b.c", "Did you mean 'src/b.c'?"), ("--path", ":!docs", "--exclude-path"),
        ("--path", "docs,scr", "'scr' matches no file"), ("--path", "src/new.c", "--follow adds them"),
    ])
    func whatAPathMissesIsSaid(option: String, pattern: String, saying: String) throws {
        let errors = try sandbox.run("log", option, pattern).errors
        #expect(errors.contains(saying), "\(errors)")
    }

    @Test func aSectionOfFilesCountsEachCommitOnceAndOnlyItsOwnLines() throws {
        let columns = "section.name,section.count,section.authorCount,section.additions"
        #expect(
            try sandbox.rows(columns, "--rows", "sections", "--group-by", "files.folder", "--sort", "section.count")
                == ["docs,2,1,9", "src,3,2,24"])
    }
}
