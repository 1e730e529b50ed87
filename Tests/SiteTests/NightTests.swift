import Commits
import Fetching
import Site
import Testing

@testable import Support

/// A kept store and folder must give the site that a fresh store writes into an empty folder.
@Suite struct NightTests {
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
            site.options.reports = [.init(title: "Next", query: try query(unreleased), template: nil)]
        }
        // Ada's page is about to be split by year, or has been.
        for _ in 0..<history.random.pick([1, 36, 45]) { try history.grow(history.random.number(0...count - 1), by: 20) }

        for night in 0..<12 {
            for _ in 0..<history.random.number(1...2) {
                try history.change(history.random.number(0...count - 1))
                try site.sync(Array(history.sources.prefix(count)))
            }
            try site.build()
            // Rendering every page every night would take too long.
            try #require(try site.differences(fromWholeBuildIn: night < 11 ? "kept" : "empty") == [], "night \(night)")
        }
    }
}
