import CSQLite
import Commits
import Fetching
import Site
import Testing

@testable import CommitStore
@testable import SQLite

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

    /// It counts the instructions that SQLite runs, which do not vary with the machine.
    @Test(arguments: [false, true]) func aNightReadsNoMoreOfALongHistory(bringsRelease: Bool) throws {
        let counts = try [400, 4000].map { oldCount in
            var (source, last): (_, CommitHash?) = (MemorySource(), nil)
            func add(_ count: Int, daysAgo: Int) throws {
                for number in 0..<count {
                    let files = ["src/\(number % 9)", "vendor/a"].map {
                        FileChange(path: $0, additions: 1, deletions: 0)
                    }
                    last = try source.add(
                        "After \(last?.description ?? "")\n\nCo-authored-by: \(number % 2 == 0 ? ben : cleo)",
                        at: firstTime - (daysAgo + 20 - number * 20 / count) * 86400, files: files)
                }
            }
            try add(oldCount, daysAgo: 2000)
            source.tags["v1.0"] = last
            try add(250, daysAgo: 800)
            source.tags["v2.0"] = last
            try add(100, daysAgo: 400)
            source.tags["v3.0"] = last
            try add(100, daysAgo: 60)
            var scope = Scope([source.identity])
            scope.excludedPaths = ["vendor"]
            let store = try Store(path: sandbox.path("store-\(oldCount)"))
            try store.sync(source, scope: scope)
            try build("site-\(oldCount)", from: store, scope)

            try add(5, daysAgo: 10)
            if bringsRelease { source.tags["v4.0"] = last }
            let imported = try store.importCommits(from: source, SyncRequest())
            return try store.countingInstructions {
                try store.publish([imported], for: scope)
                try build("site-\(oldCount)", from: store, scope)
            }
        }
        #expect(counts[0] > 1000 && counts[1] - counts[0] < 1000, "\(counts)")
    }
}

extension Store {
    fileprivate func countingInstructions(_ work: () throws -> Void) throws -> Int {
        var count = 0
        try withUnsafeMutablePointer(to: &count) { counter in
            let handle = connection.use(\.handle)
            sqlite3_progress_handler(
                handle, 1,
                {
                    $0?.assumingMemoryBound(to: Int.self).pointee += 1
                    return 0
                }, counter)
            defer { sqlite3_progress_handler(handle, 0, nil, nil) }
            try work()
        }
        return count
    }
}
