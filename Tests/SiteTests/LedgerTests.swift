import CSQLite
import Commits
import Fetching
import Site
import Testing

@testable import CommitStore
@testable import SQLite
@testable import Support

/// A build that continues from the store's history and ledger must write what one that reads every commit would.
@Suite struct LedgerTests {
    @Test(arguments: 1...(4 * Seeded.scale)) func anyNightEqualsAWholeBuild(seed: Int) throws {
        var (history, site) = (RandomHistory(seed: seed), try NightlySite())
        let count = seed % 4 < 2 ? 1 : 2
        if seed % 2 == 1 {
            try site.select(
                history.random.pick(["NOT isMerge", "NOT author.isBot", "fileCount != NIL AND day > '2024-03'"]))
            site.request.groupBy = [SortKey(history.random.pick(["author", "type", "month"]))]
            site.zone = try Zone(history.random.pick(["+14", "America/St_Johns"]))
            let unreleased = FetchRequest(
                matching: .all([site.request.predicate, try FetchPredicate("release.name == NIL")]))
            site.options.reports = [.init(title: "Next", plan: try plan(unreleased), template: nil)]
        }
        // Ada's page is about to be split by year, or has been.
        for _ in 0..<history.random.pick([1, 36, 45]) { try history.grow(history.random.number(0...count - 1), by: 20) }

        var continuedCount = 0
        for night in 0..<12 {
            for _ in 0..<history.random.number(1...2) {
                try history.change(history.random.number(0...count - 1))
                try site.sync(Array(history.sources.prefix(count)))
            }
            if try site.build() == .continued { continuedCount += 1 }
            // Rendering every page every night would take too long.
            try #require(try site.differences(fromWholeBuildIn: night < 11 ? "kept" : "empty") == [], "night \(night)")
        }
        #expect(continuedCount > 0)
    }

    @Test func aBusyStoreDoesWithoutTheLedger() throws {
        var (source, site) = (MemorySource(), try NightlySite())
        try source.add("One")
        try site.sync([source])
        try Connection(path: site.store.path).transaction { _ = try site.build() }
        try source.add("Two")
        try site.sync([source])
        #expect(try site.build() == .whole && site.differences() == [])
    }

    @Test func aRunDoesNotContinueALedgerThatAnotherHasReplaced() throws {
        var (source, site) = (MemorySource(), try NightlySite())
        try source.add("One")
        try site.sync([source])
        let (first, second) = (Ledger.Label(state: 1, selection: 0), Ledger.Label(state: 2, selection: 0))
        func replace(in store: Store) throws {
            try store.read(site.scope) { try $0.keep(Ledger(), files: [], folders: [], as: first, after: 1) }
        }
        try replace(in: site.store)
        try site.store.read(site.scope) { snapshot in
            let ledger = try #require(try snapshot.ledger(first))
            try replace(in: Store(path: site.store.path))
            try snapshot.keep(ledger, files: [], folders: [], as: second, after: 1)
        }
        #expect(
            try site.store.read(site.scope) { try [$0.ledger(first) != nil, $0.ledger(second) != nil] } == [
                true, false,
            ])
    }

    /// It counts the instructions that SQLite runs, which do not vary with the machine.
    @Test(arguments: [false, true]) func aNightReadsNoMoreOfALongHistory(bringsRelease: Bool) throws {
        let counts = try [400, 4000].map { oldCount in
            var (source, last): (_, ObjectID?) = (MemorySource(), nil)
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
            var site = try NightlySite()
            site.scope.excludedPaths = ["vendor"]
            try site.sync([source])
            try site.build()

            try add(5, daysAgo: 10)
            if bringsRelease { source.tags["v4.0"] = last }
            let imported = try site.store.importCommits(from: source, SyncRequest())
            return try site.store.countingInstructions {
                try site.store.publish([imported], for: site.scope)
                try site.build()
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
