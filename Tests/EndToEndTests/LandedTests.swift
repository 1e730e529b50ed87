import Foundation
import SQLite
import Testing

@testable import Support

@Suite struct LandedTests {
    private static let week = 7 * 86400

    private let repo = try! Repo()
    private var sandbox: Sandbox { repo.sandbox }

    @Test func workThatIsMergedLateIsListedOutsideTheTotals() throws {
        let base = try repo.commit("Base")
        let side = try repo.commit("Old work", by: ben, parents: [base], on: "side")
        try sandbox.run("build")
        try repo.commit("Merge", at: "\(firstTime + 2 * Self.week) +0000", parents: [base, side])
        #expect(try sandbox.rows("subject", "--first-parent") == ["Base", "Merge"])
        #expect(try sandbox.rows("subject", "--since", "2024-W03") == ["Merge"])
        #expect(
            try sandbox.rows("subject", "--since", "2024-W03", "--date", "landed").sorted() == ["Merge", "Old work"])
        try sandbox.run("build")
        let site = try sandbox.checkedSite()
        let parts = try #require(site["weeks/2024-W03.html"]).visibleText.split(separator: "Also landed")
        #expect(parts.map { $0.contains("Old work") } == [false, true])
        #expect(parts[0].contains("Commits1") && site["weeks/2024-W01.html"]?.contains("Also landed") == false)
    }

    /// The history grows from eight weeks ago until now, and each sync is dated back into its week once it is reported.
    @Test(arguments: 1...(2 * Seeded.scale)) func noCommitIsMissingFromEveryDigest(seed: Int) throws {
        var random = Seeded(seed)
        let now = Int(Date().timeIntervalSince1970)
        var time = now - 8 * Self.week + 3600
        func commit(on branch: String, merging other: String? = nil) throws {
            time += random.number(1...3600)
            let parents = try other.map { try [branch, $0].map { try repo.git("rev-parse", $0) } }
            try repo.commit("Work \(time)", at: "\(time) +0000", parents: parents, on: branch)
        }
        try commit(on: "main")
        let branches = ["one", "two", "three"]
        for branch in branches { try repo.git("branch", branch) }
        var listed: Set<String> = []
        for weeksAgo in (1...8).reversed() {
            for _ in 0..<random.number(1...3) {
                let branch = random.pick(branches)
                try commit(on: branch)
                switch random.number(0...4) {
                case 0: try commit(on: "main", merging: branch)
                case 1:
                    try commit(on: branch, merging: "main")
                    try repo.git("update-ref", "refs/heads/main", branch)
                default: try commit(on: "main")
                }
            }
            let digest = try sandbox.run(
                "--format", "markdown", "--output", "-", "--since", "\(weeksAgo * 7 * 24)h")
            listed.formUnion(try digest.output.captures(#"(Work \d+)"#))
            try Connection(path: sandbox.path(".commitreport/store.sqlite"))
                .run("UPDATE history SET time = min(time, \(time))")
            time = now - (weeksAgo - 1) * Self.week + 3600
        }
        let all = try repo.git("log", "--format=%s", "main").split(separator: "\n").map(String.init)
        #expect(Set(all).subtracting(listed) == [])
    }
}
