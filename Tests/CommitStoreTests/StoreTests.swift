import Commits
import Diagnostics
import Fetching
import Platform
import SQLite
import Testing

@testable import CommitStore
@testable import Support

@Suite struct StoreTests {
    private var source = MemorySource()
    private let store = try! Store(path: Store.inMemory)
    private var scope: Scope { Scope([source.identity]) }
    private let oneFile = [FileChange(path: "a", additions: 2, deletions: 1)]

    private func count(_ table: SQL) throws -> Int? {
        try store.connection.use { try $0.int("SELECT count(*) FROM \(table)") }
    }

    private func commitCounts(in snapshot: Snapshot) throws -> [Int?] {
        try snapshot.people().map { $0.fields[PersonEntity.entity.field("commitCount")].integer }
    }

    @Test mutating func aSecondSyncChangesNothing() throws {
        source.tags["v1.0"] = try source.add("One", files: oneFile)
        try store.sync(source)
        let changes = { [store] in try store.connection.use { try $0.int("SELECT total_changes()") } }
        let before = try changes()
        #expect(try store.sync(source).isEmpty)
        #expect(try store.texts("subject", in: scope) == ["One"])
        #expect(try changes() == before)
    }

    @Test mutating func anUnfinishedImportIsInvisibleAndResumes() throws {
        try source.add("One")
        try store.sync(source)
        let two = try source.add("Two")
        _ = try store.importCommits(from: source, SyncRequest())
        #expect(try store.texts("subject", in: scope) == ["One"])
        #expect(try Importer(of: source.identity, into: store).unread([two], as: ImportVersion(value: 1)).isEmpty)
        #expect(try store.sync(source).map(\.added) == [1])
    }

    @Test mutating func aBatchThatFailsLeavesNothingForTheNext() throws {
        let file = FileChange(path: "b", additions: 1, deletions: 0)
        let hashes = [
            try source.add("Refused", by: "Ben", files: [file]), try source.add("Kept", by: "Ben", files: [file]),
        ]
        let importer = try Importer(of: source.identity, into: store)
        try store.connection.use {
            try $0.execute("CREATE TEMP TRIGGER full BEFORE INSERT ON message BEGIN SELECT RAISE(ABORT, 'full'); END")
        }
        #expect(throws: Failure.self) {
            try importer.save(source.commits[hashes[0]].map { [$0] } ?? [], as: ImportVersion(value: 1))
        }
        try store.connection.use { try $0.execute("DROP TRIGGER full") }
        try importer.save(source.commits[hashes[1]].map { [$0] } ?? [], as: ImportVersion(value: 1))
        #expect(try ["commits", "message", "file_change", "identity", "path"].map(count) == [1, 1, 1, 1, 1])
    }

    @Test mutating func newDataWinsButNeverReplacesKnownByUnknown() throws {
        let hash = try source.add("Old", files: oneFile)
        try store.sync(source)
        var listed = try #require(source.commits[hash])
        (listed.message, listed.changes, listed.committer) = (
            "New", nil, Signature(Identity(name: "", email: ""), time: nil, offset: nil)
        )
        try Importer(of: source.identity, into: store).save([listed], as: .provisional)
        #expect(
            try store.values(["subject", "additions", "date", "committer.name"], in: scope) == [
                [.text("New"), .integer(2), .integer(firstTime), .text("Ada")]
            ])
    }

    @Test mutating func cascadeTakesEverythingButHistoryWithARepository() throws {
        source.tags["v1.0"] = try source.add("One abcdef1\n\nCo-authored-by: Ben <b@x>", files: oneFile)
        try store.sync(source)
        let tables: [SQL] = [
            "commits", "message", "file_change", "credit", "mention", "path", "identity", "tag", "tip", "entry",
            "entry_credit", "release", "author",
        ]
        #expect(try tables.map(count).allSatisfy { $0 ?? 0 > 0 })
        #expect(try store.remove(source.identity) == 1)
        #expect(try tables.map(count) == tables.map { _ in 0 })
        #expect(
            try store.history().map { "\($0.token) \($0.subject) +\($0.added) -\($0.removed)" } == [
                "sync-1 example.org/team/app +1 -0", "sync-2 example.org/team/app +0 -1",
            ])
    }

    @Test mutating func nullifyLeavesTheCommitsOfAVanishedTag() throws {
        source.tags["v1.0"] = try source.add("One")
        try store.sync(source)
        #expect(try store.texts("release.name", in: scope) == ["v1.0"])
        try store.connection.use { try $0.run("DELETE FROM release") }
        #expect(try count("entry WHERE release_id IS NULL") == 1)
        source.tags = [:]
        try store.sync(source)
        #expect(try store.texts("release.name", in: scope) == ["nil"])
    }

    @Test mutating func denyKeepsAnAuthorWhoHasCommits() throws {
        try source.add("One")
        try store.sync(source)
        #expect(throws: Failure.self) { try store.connection.use { try $0.run("DELETE FROM author") } }
        #expect(try count("author") == 1)
    }

    @Test mutating func aRewriteLeavesNoTraceOfWhatItRemoved() throws {
        let base = try source.add("One")
        try source.add("Leak", by: "Ben", files: [FileChange(path: "secret")])
        try store.sync(source)
        source.branches["main"] = base
        #expect(try store.sync(source).map(\.removed.count) == [1])
        #expect(try ["commits", "path", "identity", "author"].map(count) == [1, 0, 1, 1])
    }

    @Test mutating func anotherBranchIsNotARewrite() throws {
        let base = try source.add("Base")
        try source.add("Main")
        try source.add("Side", parents: [base], on: "side")
        var side = scope
        side.branch = .named("side")
        try store.sync(source)
        #expect(try store.sync(source, scope: side).map { [$0.added, $0.removed.count] } == [[1, 0]])
        #expect(try store.sync(source).isEmpty)
        #expect(try store.texts("subject", in: scope) == ["Base", "Main"])
        #expect(try store.texts("subject", in: side) == ["Base", "Side"])
    }

    @Test mutating func aReadSeesOneSnapshotWhileAnotherConnectionSyncs() throws {
        let sandbox = try Sandbox()
        let (reader, writer) = (try Store(path: sandbox.path("store")), try Store(path: sandbox.path("store")))
        try source.add("One")
        try writer.sync(source)
        try source.add("Two")
        try reader.deriveAndRead(scope) { [self] snapshot in
            let earlyTwin = try snapshot.openSecondReader()
            #expect(earlyTwin !== snapshot)
            try writer.sync(source)
            #expect(
                try [earlyTwin, snapshot.openSecondReader()].map { try commitCounts(in: $0) } == [[1], [1]])
            #expect(try snapshot.fetch(plan(FetchRequest())).ids.count == 1)
            #expect(try commitCounts(in: snapshot) == [1])
        }
        #expect(try reader.texts("subject", in: scope) == ["One", "Two"])
    }

    @Test mutating func pruningBoundsTheLogButNeverPassesACursor() throws {
        try source.add("One")
        try store.sync(source)
        try store.complete(store.beginReport(key: "nightly"), holding: [])
        let outcome = SyncOutcome(repository: source.identity, added: 1, removed: [])
        try store.write { connection in
            for _ in 0..<History.keptTransactions + 50 { try History(connection).record([outcome]) }
        }
        #expect(try store.history().first?.token == .transaction(1))
        try store.complete(store.beginReport(key: "nightly"), holding: [])
        _ = try store.write { try History($0).record([outcome]) }
        #expect(try count("history") == History.keptTransactions)
    }

    @Test func eachMigrationIsOneTransaction() throws {
        let connection = try Connection(path: ":memory:")
        try Schema.migrate(connection)
        #expect(throws: Failure.self) {
            try Schema.migrate(
                connection, through: Migrations.all + ["CREATE TABLE kept (a)", "CREATE TABLE lost (a); nonsense"])
        }
        #expect(try connection.int("PRAGMA user_version") == Migrations.all.count + 1)
        #expect(
            try connection.rows("SELECT name FROM sqlite_schema WHERE name IN ('kept', 'lost')") { $0.text() } == [
                "kept"
            ])
    }
}
