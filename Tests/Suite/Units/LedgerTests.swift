import CommitStore
import Commits
import Fetching
import Site
import Testing

/// A build that continues from the store's history and ledger must write what one that reads every commit would.
@Suite struct LedgerTests {
    private let sandbox = try! Sandbox()
    private let templates = try! TemplateSet()
    private var options = SiteOptions()
    private var request = FetchRequest(groupedBy: [SortKey("author")])
    private var zone = Zone.utc

    /// Returns whether it had to fetch the whole selection.
    @discardableResult private func build(_ folder: String, from store: Store, _ scope: Scope) throws -> Bool {
        let (plan, folder) = (try plan(request), try SiteFolder(at: sandbox.path(folder)) {})
        var fetchedAll = false
        _ = try store.read(scope, in: zone) { snapshot in
            try Site(plan: plan, options: options, templates: templates).update(folder, from: snapshot) {
                fetchedAll = true
                return try snapshot.fetch(plan)
            } progress: { _, _ in
            }
        }
        return fetchedAll
    }

    private func differences(from folder: String, _ sources: [MemorySource], _ scope: Scope) throws -> [String] {
        let fresh = try Store(path: Store.inMemory)
        try fresh.sync(sources, scope: scope)
        try build(folder, from: fresh, scope)
        let (nightly, whole) = (try sandbox.files(in: "nightly"), try sandbox.files(in: folder))
        return Set(nightly.keys).union(whole.keys).filter { nightly[$0] != whole[$0] }.sorted()
    }

    @Test(arguments: 1...(4 * Seeded.scale)) mutating func anyNightEqualsAWholeBuild(seed: Int) throws {
        var history = RandomHistory(seed: seed)
        let count = seed % 4 < 2 ? 1 : 2
        let scope = Scope(history.sources.prefix(count).map(\.identity))
        if seed % 2 == 1 {
            let filter = history.random.pick([
                "NOT isMerge", "NOT author.isBot", "fileCount != NIL AND day > '2024-03'",
            ])
            (request.predicate, options.selection) = (try FetchPredicate(filter), [filter])
            request.groupBy = [SortKey(history.random.pick(["author", "type", "month"]))]
            zone = try Zone(history.random.pick(["+14", "America/St_Johns"]))
            let unreleased = FetchRequest(
                matching: .all([request.predicate, try FetchPredicate("release.name == NIL")]))
            options.reports = [.init(title: "Next", plan: try plan(unreleased), template: nil)]
        }
        // Ada's page is about to be split by year, or has been.
        for _ in 0..<history.random.pick([1, 36, 45]) { try history.grow(history.random.number(0...count - 1), by: 20) }

        let store = try Store(path: sandbox.path("store"))
        var continuedCount = 0
        for night in 0..<16 {
            for _ in 0..<history.random.number(1...2) {
                try history.change(history.random.number(0...count - 1))
                try store.sync(Array(history.sources.prefix(count)), scope: scope)
            }
            if try !build("nightly", from: store, scope) { continuedCount += 1 }
            let reference = night < 15 ? "whole" : "from-nothing"
            try #require(
                try differences(from: reference, Array(history.sources.prefix(count)), scope) == [], "night \(night)")
        }
        #expect(continuedCount > 0)
    }
}
