import Foundation
import SQLite
import Testing

@testable import Support

/// What lasts from run to run: the user's own files, series of reports, and the store.
@Suite struct KeepingTests {
    private let repo = try! Repo()
    private var sandbox: Sandbox { repo.sandbox }

    init() throws { try repo.addThree() }

    /// The first page is about to be replaced, and the second to be deleted.
    @Test(
        arguments: ["index.html", "days/2024-01-03.html"], ["echo mine >", "sed -i s/Three/Threw/", "truncate -s 99"])
    func anEditedPageStopsTheRun(page: String, edit: String) throws {
        try sandbox.shell("commitreport build && \(edit) Output/site/\(page) && git reset -q --soft HEAD~")
        let before = try sandbox.files(in: "Output")
        let outcome = try sandbox.attempt(["build"])
        #expect(outcome.status == 1 && outcome.errors.contains("\(page) is in the way"), "\(outcome.errors)")
        #expect(try sandbox.files(in: "Output") == before)
        try sandbox.remove("Output/site/" + page)
        try sandbox.run("build")
    }

    @Test func aSiteWithoutChecksumsIsTakenOver() throws {
        try sandbox.run("build")
        let before = try sandbox.files(in: "Output")
        try sandbox.shell(
            #"cd Output/site; rm .commitreport-manifest; sed -i -E 's/(Written by commitreport\.) \w+/\1/' *.* */*.*"#)
        #expect(try sandbox.files(in: "Output")["site/index.html"] != before["site/index.html"])
        try sandbox.run("build")
        #expect(try sandbox.files(in: "Output") == before)
    }

    @Test(arguments: [
        ("a.csv", #"printf '\xef\xbb\xbfname,sum\r\n' > a.csv"#), ("a.jsonl", #"echo '{"a":1}' > a.jsonl"#),
        ("a.md", "commitreport --output a.md && echo Mine >> a.md"),
    ])
    func anOwnFileIsReplacedOnlyWithAFormat(name: String, making: String) throws {
        try sandbox.shell(making)
        let before = try sandbox.read(name)
        let outcome = try sandbox.attempt(["--output", name])
        #expect(outcome.status != 0 && outcome.errors.contains("--format"), "\(outcome.errors)")
        #expect(try sandbox.read(name) == before)
        try sandbox.run("--output", name, "--format", String(name.dropFirst("a.".count)))
        #expect(try sandbox.read(name) != before)
    }

    @Test func eachNamedSeriesGetsEveryCommit() throws {
        let series = ["last", "last:daily", "last:weekly"]
        for name in series { #expect(try sandbox.rows("subject", "--since", name) == ["One", "Two", "Three"]) }
        try repo.commit("Four")
        for name in series { #expect(try sandbox.rows("subject", "--since", name) == ["Four"]) }
        let dated = try sandbox.run("--since", "last:daily", "--columns", "sha", "--output", "2024-01-05.csv")
        #expect(dated.errors.contains("other columns"))
        #expect(try sandbox.read("2024-01-05.csv") == "\u{FEFF}sha\r\n")
    }

    @Test func anUpgradeParsesEveryMessageAgain() throws {
        try repo.commit("fix: four (#4)\n\nCo-authored-by: \(ben)")
        let columns = "subject,type,pullRequest,coauthors.name"
        let fresh = try sandbox.rows(columns)
        try Connection(path: sandbox.path(".commitreport/store.sqlite")).execute(
            """
            UPDATE commits SET subject = 'Misread', type = NULL, pull_request = 9; DELETE FROM credit;
            DELETE FROM entry_credit; UPDATE program SET identity = 'older'
            """)
        #expect(fresh.last == "fix: four (#4),fix,4,Ben Thistle")
        #expect(try sandbox.rows(columns) == fresh)
    }

    @Test func aStoreInAReadOnlyFolderIsASource() throws {
        try sandbox.run("sync", "--store", "kept/store.sqlite")
        // Root ignores permissions unless it gives up that capability.
        let unprivileged = getuid() == 0 ? "setpriv --bounding-set=-dac_override " : ""
        let outcome = try sandbox.shell(
            """
            chmod -R a-w kept; trap 'chmod -R u+w kept' EXIT
            \(unprivileged)commitreport log kept/store.sqlite --columns subject --group-by none
            """)
        #expect(outcome.lines == ["Subject", "Three", "Two", "One"], "\(outcome.errors)")
    }
}
