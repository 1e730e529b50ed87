import Commits
import Fetching
import Site
import Testing
import Text

@testable import Support

/// Nights whose changes reach pages far from the new commits, which random histories seldom bring.
@Suite final class FarReachTests {
    private var site = try! NightlySite()
    private var source = MemorySource()
    private var others: [MemorySource] = []

    @discardableResult private func add(
        _ message: String = "Work", by name: String = "Ada", on date: String, count: Int = 1,
        parents: [ObjectID]? = nil,
        branch: String = "main"
    ) throws -> ObjectID {
        let time = try #require(try TimeReader(zone: .utc, now: 0).span(of: date)).lowerBound + 43200
        let hashes = try (0..<count).map {
            try source.add(message, by: name, at: time + $0, parents: parents, on: branch)
        }
        return hashes[count - 1]
    }

    /// Enough for the overview, so that all else is out of its reach.
    @discardableResult private func addRecent() throws -> ObjectID { try add(by: "Zoe", on: "2030-06-20", count: 61) }

    private func expectNight(
        sourceLocation: SourceLocation = #_sourceLocation, _ change: () throws -> Void
    ) throws {
        try site.sync([source] + others)
        try site.build()
        try change()
        try site.sync([source] + others)
        try site.build()
        #expect(try site.differences() == [], sourceLocation: sourceLocation)
    }

    @Test func anOldMessageNamesANewCommit() throws {
        let later = try add(by: "Ben", on: "2030-06-21", branch: "side")
        try add("Picked from \(later)", on: "2020-01-10")
        try add(on: "2021-01-10")
        let tip = try addRecent()
        try expectNight { try add(on: "2030-06-22", parents: [tip, later]) }
    }

    @Test func aNewOldestWeekLetsTheThirdBeCompared() throws {
        try site.select("NOT isMerge")
        for date in ["2020-01-10", "2020-01-17"] { try add(on: date) }
        try addRecent()
        try expectNight { try add(by: "Ben", on: "2019-06-01") }
    }

    @Test func aReleaseIsListedInTheWeekOfACommitThatIsNotSelected() throws {
        try site.select("subject != 'Tag'")
        source.tags["v1.0"] = try add(on: "2019-01-10")
        try add(on: "2019-06-10")
        let tagged = try add("Tag", on: "2021-06-10")
        try add(on: "2020-01-10")
        for date in ["2020-02-10", "2020-03-10", "2021-06-11"] { try add(on: date) }
        try addRecent()
        try expectNight { source.tags["v1.1"] = tagged }
    }

    @Test func theLastMonthHoldsMoreThanTheLatestCommits() throws {
        try add(on: "2020-01-10")
        for date in ["2021-01-10", "2022-01-10", "2030-06-01"] { try add(by: "Ben", on: date) }
        try addRecent()
        try expectNight { try add(on: "2020-01-11") }
    }

    @Test func aLongHistoryGainsAYearBetweenOthers() throws {
        try add(on: "2015-03-10", count: 250)
        for date in ["2020-03-10", "2024-12-30"] { try add(on: date) }
        try add(on: "2025-06-10", count: 50)
        try addRecent()
        try expectNight { try add(on: "2017-03-10") }
    }

    @Test func aCalendarSpansThreeYears() throws {
        try add(on: "2025-12-30")
        try add(on: "2026-06-10", count: 301)
        for date in ["2026-07-10", "2026-08-10"] { try add(by: "Ben", on: date) }
        try addRecent()
        try expectNight { try add(on: "2027-01-02") }
    }

    @Test func aCommitSharedByRepositoriesIsListedOnce() throws {
        try add(on: "2020-01-10")
        let shared = try add(on: "2020-01-11")
        var fork = source
        fork.identity = RepositoryIdentity(key: "example.org/team/zoo", fullName: "team/zoo", forge: nil)
        others = [fork]
        try addRecent()
        try expectNight { try others[0].add("After \(shared)", by: "Ben", at: 1_950_000_000) }
    }

    @Test func aCreditInOneRepositoryLeavesAnothersPage() throws {
        try site.sandbox.write("{{#contributors}}{{coauthoredCount}};{{/contributors}}", to: "t/repository.mustache")
        site.templates = try TemplateSet(overriddenFrom: site.sandbox.path("t"))
        others = [MemorySource(identity: RepositoryIdentity(key: "example.org/lib", fullName: "lib", forge: nil))]
        try others[0].add("Work", by: "Ben Thistle")
        try add(on: "2020-01-10")
        try expectNight { try add("Work\n\nCo-authored-by: \(ben)", on: "2020-01-11") }
    }

    @Test func excludedPathsAreTypedInAnotherOrder() throws {
        site.scope.excludedPaths = ["a", "b"].map(PathPattern.init)
        try add(on: "2020-01-10")
        try expectNight {
            site.scope.excludedPaths = ["b", "a", "b"].map(PathPattern.init)
            try add(on: "2020-01-11")
        }
    }

    @Test func aReportNeedsFewerParts() throws {
        let few = FetchRequest(matching: try FetchPredicate("author.commitCount <= 1501"))
        site.options.reports = [.init(title: "Few", query: try query(few), template: nil)]
        try add(on: "2020-01-10", count: 1501)
        try expectNight { try add(on: "2020-01-11") }
    }

    @Test func theFirstReleaseChangesEveryPage() throws {
        site.scope.series.patterns = ["v*"]
        let first = try add(on: "2019-01-10")
        for date in ["2020-01-10", "2021-01-10"] { try add(on: date) }
        try addRecent()
        try expectNight { source.tags["v1.0"] = first }
    }

    @Test func anOldCommitterGetsAPage() throws {
        try site.select("subject == 'Work'")
        let old = try add(on: "2019-01-10")
        let bens = try add("Other", by: "Ben", on: "2019-01-10")
        let committer = try #require(source.commits[bens]?.committer)
        source.commits[old]?.committer = committer
        try addRecent()
        try expectNight { try add(by: "Ben", on: "2030-06-20") }
    }

    @Test(arguments: ["author.commitCount < 2", "ANY coauthors.coauthoredCount < 2"])
    func aFilterOnTotalsDropsAnOldCommit(predicate: String) throws {
        try site.select(predicate)
        try add("Work\n\nCo-authored-by: \(ben)", on: "2019-01-10")
        try add("Work\n\nCo-authored-by: \(cleo)", by: "Dara", on: "2019-01-11")
        try expectNight { try add("Work\n\nCo-authored-by: \(ben)", on: "2020-01-10") }
    }

    @Test func anOldPageIsMissing() throws {
        try add(on: "2019-01-10")
        try addRecent()
        try expectNight {
            try site.sandbox.remove("nightly/days/2019-01-10.html")
            try addRecent()
        }
    }

    @Test func theFirstVersionUnmakesOtherReleases() throws {
        source.tags["alpha"] = try add(on: "2019-01-10")
        try expectNight { source.tags["v1.0"] = try add(on: "2020-01-10") }
    }

    @Test func aKnownTagComesWithinReach() throws {
        source.knowsAncestryOfTags = false
        let base = try add(on: "2019-01-10")
        source.tags = ["v1.0": base, "v1.1": try add(on: "2019-02-10", parents: [base], branch: "side")]
        try expectNight { source.branches["main"] = source.tags["v1.1"] }
    }

    @Test func aNewCommitIsInAKnownRelease() throws {
        let base = try add(on: "2019-01-10")
        let fix = try add(on: "2019-02-10", parents: [base], branch: "side")
        source.tags = ["v1.0": base, "v1.1": try add(on: "2019-03-10", branch: "side")]
        try expectNight { source.branches["main"] = fix }
    }

    @Test func aHiddenCommitInAnOldReleaseIsTagged() throws {
        site.scope.hidden = HiddenList([.person(["Ben"])])
        let skewed = try add(by: "Ben", on: "2021-01-10")
        let released = try add(on: "2019-01-10")
        source.tags["v1.0"] = released
        try expectNight {
            try add(on: "2022-01-10", parents: [released, skewed])
            source.tags["v1.1"] = skewed
        }
    }

    @Test func aPartialHistoryGrows() throws {
        let unknown = try add(on: "2019-01-10")
        try add(on: "2019-01-11")
        source.commits[unknown] = nil
        try expectNight { try add("More", on: "2019-01-12") }
    }
}
