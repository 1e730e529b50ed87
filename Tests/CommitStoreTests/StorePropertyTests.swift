import CommitStore
import Commits
import Fetching
import SQLite
import Testing
import Text

@testable import Support

@Suite struct StorePropertyTests {
    private static let names = ["Ada", "Ben", "Cléo", "Dara"]

    /// A night's work: new commits, a late merge of an old branch, a force-push, or a rewritten commit coming back.
    private func change(_ source: inout MemorySource, using random: inout Seeded) throws {
        let known = source.commits.keys.sorted()
        func add(parents: [ObjectID]? = nil, on branch: String = "main") throws {
            let files = (0..<random.number(0...2)).map {
                FileChange(
                    path: "\(random.pick(["src", "vendor"]))/\($0)", additions: random.number(0...9), deletions: 1)
            }
            let credit = random.chance(30) ? random.pick(Self.names) : nil
            try source.add(
                "Work" + (credit.map { "\n\nCo-authored-by: \($0) <\($0.lowercased())@example.org>" } ?? ""),
                by: random.pick(Self.names),
                at: firstTime + random.number(0...9999) * 1000 + source.commits.count, files: files, parents: parents,
                on: branch)
        }
        switch known.isEmpty ? 0 : random.number(0...5) {
        case 0, 1: for _ in 0..<random.number(1...3) { try add() }
        case 2: try add(parents: [random.pick(known)], on: "side")
        case 3: try add(parents: Set(source.branches.values).sorted())
        case 4: try add(parents: [random.pick(known)])
        default: source.branches["main"] = random.pick(known)
        }
    }

    @Test(arguments: 1...(4 * Seeded.scale)) func derivedAttributesEqualARecount(seed: Int) throws {
        var (random, source) = (Seeded(seed), MemorySource())
        let store = try Store(path: Store.inMemory)
        var scope = Scope([source.identity])
        var renamed: (from: String, to: String)?
        for _ in 0..<30 {
            try change(&source, using: &random)
            if random.chance(25) {
                renamed = random.chance(70) ? (random.pick(Self.names), random.pick(["Ada", "Émile"])) : nil
            }
            source.mailmap = renamed.map { "\($0.to) <\($0.from.lowercased())@example.org>" } ?? ""
            try store.sync(source, scope: scope)
            if random.chance(25) {
                scope.hidden = HiddenList([
                    .commit(random.pick(source.commits.keys.sorted()).description),
                    .person([random.pick(["Émile", "Nobody"])]),
                ])
            }
            if random.chance(20) { scope.excludedPaths = random.pick([[], [PathPattern("vendor")]]) }

            func person(_ identity: Identity) -> String {
                identity.name == renamed?.from ? renamed?.to ?? "" : identity.name
            }
            func added(_ commit: Commit) -> Int {
                (commit.changes?.files ?? []).filter { scope.excludedPaths.isEmpty || $0.path.hasPrefix("src") }
                    .compactMap(\.additions).reduce(0, +)
            }
            let listed = source.history().filter {
                !scope.hidden.hashes.contains($0.hash.description)
                    && !scope.hidden.people.contains(person($0.author.identity))
            }
            .sorted { $0.author.time ?? 0 < $1.author.time ?? 0 }
            let expected = listed.map { commit -> [SQLValue] in
                let name = person(commit.author.identity)
                let own = listed.filter { person($0.author.identity) == name }
                let credited = listed.count {
                    person($0.author.identity) != name
                        && Message($0.message).credits.map(\.identity).map(person).contains(name)
                }
                let numbers = [
                    own.count, credited, own.map(added).reduce(0, +), own.first?.author.time, own.last?.author.time,
                    own.firstIndex(of: commit)?.advanced(by: 1), added(commit),
                ]
                return [.text(name), .text(name.lowercased()), .text(name.lowercased().replacing("é", with: "e"))]
                    + numbers.map(\.sqlValue)
            }
            let keyPaths = [
                "name", "lowercaseName", "canonicalName", "commitCount", "coauthoredCount", "additions", "firstDate",
                "lastDate",
            ].map { "author." + $0 }
            #expect(
                try store.values(
                    keyPaths + ["ordinal", "additions"], FetchRequest(sortedBy: [SortKey("date")]), in: scope)
                    == expected)
        }
    }

    @Test(arguments: 1...(4 * Seeded.scale)) func sinceLastDeliversEachCommitExactlyOnce(seed: Int) throws {
        var (random, source) = (Seeded(seed), MemorySource())
        let store = try Store(path: Store.inMemory)
        let scope = Scope([source.identity])
        var delivered: Set<String> = []
        for _ in 0..<40 {
            try change(&source, using: &random)
            var synced = scope
            if source.branches["side"] != nil, random.chance(20) { synced.branch = .named("side") }
            try store.sync(source, scope: synced)
            guard synced.branch == .head, random.chance(60) else { continue }

            let report = try store.beginReport(key: "nightly")
            let held = try store.texts("sha", matching: report.predicate, in: scope)
            #expect(held.sorted() == source.history().map(\.hash.description).filter { !delivered.contains($0) })
            // Otherwise the run failed while writing.
            guard random.chance(75) else { continue }
            try store.complete(
                report,
                holding: store.deriveAndRead(scope) { try $0.fetch(plan(FetchRequest(matching: report.predicate))).ids }
            )
            delivered.formUnion(held)
            #expect(try store.texts("sha", matching: store.predicate(for: .report(report.number)), in: scope) == held)
        }
        #expect(delivered.count > 5)
    }
}
