import Platform
import SQLite
import Testing

@testable import CommitStore
@testable import Support

/// Each fixture is a dump of a store in one format. It holds `github:team/app` with three commits, the first two of
/// which a `--since last` CSV report has delivered.
@Suite struct StoreFormatTests {
    @Test(arguments: 1...Migrations.all.count) func opensWholeWithItsCursors(version: Int) throws {
        let sandbox = try Sandbox()
        let dump = try Files.text(at: "\(Sandbox.projectRoot)/Tests/CommitStoreTests/Fixtures/store-\(version).sql")
        try Connection(path: sandbox.path("old.sqlite")).execute(dump)
        let before = try Files.bytes(at: sandbox.path("old.sqlite"))
        #expect(try sandbox.rows("subject,additions", "old.sqlite") == ["One,2", "Two,0", "Three,1"])
        #expect(try Files.bytes(at: sandbox.path("old.sqlite")) == before, "a source is only read")
        func rows(_ columns: String, _ option: String) throws -> [String] {
            try sandbox.rows(
                columns, "github:team/app", "--api-url", "http://127.0.0.1", "--no-sync", "--store", "old.sqlite",
                option)
        }
        #expect(
            try rows("date,author.name,subject,body,coauthors.name,release.name,files.path,additions", "--quiet") == [
                "2024-01-01 12:00:00,Ada Quill,One,,,v1.0,a.txt,2",
                "2024-01-02 12:00:00,Ada Quill,Two,Co-authored-by: Cleo Marsh <cleo@example.org>,Cleo Marsh,v1.0,b.txt,0",
                "2024-01-03 12:00:00,Ben Thistle,Three,,,,.mailmap,1",
            ])
        #expect(try rows("subject", "--since=report-1") == ["One", "Two"])
        #expect(try rows("subject", "--since=sync-1") == ["Three"])
        #expect(try rows("subject", "--since=last") == ["Three"])
    }
}
