import Commits
import SQLite
import Testing

@testable import CommitStore
@testable import Support

/// A derivation that continues from the last one must leave what a whole pass would.
@Suite struct ExtensionTests {
    private let store = try! Store(path: Store.inMemory)

    /// The derived tables, with names in place of row ids.
    private func derived(in store: Store) throws -> Set<[SQLValue]> {
        let queries: [(columnCount: Int, sql: SQL)] = [
            (2, "SELECT digest, entry_sum FROM derivation"),
            (5, "SELECT name, commit_count, first_date, is_partial, digest FROM member"),
            (
                7,
                """
                SELECT name, commit_count, coauthored_count, additions, deletions, first_date, last_date FROM author
                """
            ),
            (
                4,
                """
                SELECT r.name, v.name, date, position FROM release v JOIN member r USING (repository_id)
                """
            ),
            (
                12,
                """
                SELECT sha, repository_rank, e.digest, a.name, k.name, v.name, e.date, depth, is_shared, ordinal,
                    e.additions, (SELECT group_concat(email) FROM coauthor WHERE commit_id = c.id)
                FROM entry e JOIN commits c ON c.id = e.commit_id JOIN author a ON a.id = author_id
                LEFT JOIN author k ON k.id = committer_id LEFT JOIN release v ON v.id = release_id
                """
            ),
        ]
        return try store.connection.use { connection in
            Set(
                try queries.flatMap { count, sql in
                    try connection.rows(sql) { row in (0..<count).map { _ in row.value() } }
                })
        }
    }

    @Test(arguments: 1...(6 * Seeded.scale)) func anyNightEqualsAWholePass(seed: Int) throws {
        var history = RandomHistory(seed: seed)
        var scope = Scope(history.sources.map(\.identity))
        scope.excludedPaths = history.random.pick([[], ["vendor"]])
        scope.releaseTags = history.random.pick([[], [], ["*"]])
        scope.hidden = HiddenList([.person([history.random.pick(["Nobody", "Ben"])])])
        for night in 0..<40 {
            for _ in 0..<history.random.number(1...2) { try history.change(history.random.number(0...1)) }
            try store.sync(history.sources, scope: scope)
            let fresh = try Store(path: Store.inMemory)
            try fresh.sync(history.sources, scope: scope)
            try #require(try derived(in: store).symmetricDifference(derived(in: fresh)) == [], "night \(night)")
        }
        #expect(try (2..<30).contains(store.passCount))
    }

    @Test func newCommitsLateMergesAndReleasesNeedNoWholePass() throws {
        var source = MemorySource()
        let base = try source.add("Base")
        source.tags = ["v1.0": base, "latest": base]
        let tip = try source.add("Tip", at: firstTime + 9000)
        try store.sync(source)
        let passCount = try store.passCount

        let late = try source.add("Late", at: firstTime + 10, parents: [base], on: "side")
        try source.add("Merge", by: "Ben", at: firstTime + 9999, parents: [tip, late])
        try store.sync(source)
        source.tags = ["v1.0": base, "v1.1": tip, "latest": tip]
        try store.sync(source)
        #expect(try store.passCount == passCount)
        let touched = try store.connection.use {
            try $0.rows(
                "SELECT t.token, subject, is_new FROM touch t JOIN commits ON id = commit_id ORDER BY 1, 2"
            ) { "\($0.int()) \($0.text()) \($0.flag() ? "added" : "changed")" }
        }
        #expect(touched == ["2 Late added", "2 Merge added", "2 Tip changed", "3 Tip changed"])
    }
}
