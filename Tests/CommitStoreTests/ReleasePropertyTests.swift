import CommitStore
import Commits
import Fetching
import Testing

@testable import Support

/// Releases and changes on random histories, against their definitions written with sets.
@Suite struct ReleasePropertyTests {
    private struct Tag {
        let name: String
        let series: String
        /// Twice the minor version, and one more for a final release.
        let rank: Int
        let hash: ObjectID
        let time: Int
    }

    private var source = MemorySource()
    private var tags: [Tag] = []

    private func ancestors(of start: ObjectID?) -> Set<ObjectID> {
        var seen: Set<ObjectID> = []
        var pending = start.map { [$0] } ?? []
        while let hash = pending.popLast() {
            if seen.insert(hash).inserted { pending += source.commits[hash]?.parents ?? [] }
        }
        return seen
    }

    /// Adds commits, and merges of branches that have their own, and returns the new tip.
    private mutating func grow(from base: ObjectID, steps: Int, depth: Int, using random: inout Seeded) throws
        -> ObjectID
    {
        var line = [base]
        for _ in 0..<steps {
            let tip = line[line.count - 1]
            if depth < 2, random.chance(35) {
                let side = try grow(
                    from: random.pick(line), steps: random.number(1...3), depth: depth + 1, using: &random)
                let subject = random.chance(70) ? "Merge pull request #\(source.commits.count) from a/b" : "Merge b"
                line.append(try source.add(subject, parents: [tip, side]))
            } else {
                let file = FileChange(path: random.pick(["core/a", "b"]), additions: 1, deletions: 0)
                line.append(try source.add("Work", by: random.pick(["Ada", "Ben"]), files: [file], parents: [tip]))
            }
        }
        return line[line.count - 1]
    }

    private mutating func addTags(using random: inout Seeded) throws {
        for hash in source.commits.keys.sorted() where random.chance(20) {
            let series = random.pick(["", "", "core"])
            let rank = random.number(0...19)
            let name = "\(series.isEmpty ? "v" : "core@")1.\(rank / 2).0\(rank % 2 == 0 ? "-rc1" : "")"
            guard source.tags[name] == nil else { continue }
            source.tags[name] = hash
            let time = try #require(source.commits[hash]?.committer.time)
            tags.append(Tag(name: name, series: series, rank: rank, hash: hash, time: time))
        }
    }

    @Test(arguments: 1...(8 * Seeded.scale)) mutating func releasesHoldWhatNoEarlierOneDoes(seed: Int) throws {
        var random = Seeded(seed)
        let root = try source.add("Start", files: [FileChange(path: "core/a")])
        _ = try grow(from: root, steps: 30, depth: 0, using: &random)
        try addTags(using: &random)
        let store = try Store(path: Store.inMemory)
        try store.sync(source)
        try #require(tags.count > 3 && tags.contains { $0.series.isEmpty })

        let sha = CommitEntity.usual.field("sha")
        try store.deriveAndRead(Scope([source.identity])) { snapshot in
            let releases = try snapshot.releases()
            #expect(Set(releases.map(\.name)) == Set(tags.map(\.name)))
            for (tag, release) in zip(tags.sorted { $0.name < $1.name }, releases.sorted { $0.name < $1.name }) {
                let earlier = tags.filter {
                    $0.series == tag.series && $0.rank < tag.rank && $0.time < tag.time
                        && ($0.rank % 2 == 1 || tag.rank % 2 == 0)
                }
                var expected = earlier.reduce(ancestors(of: tag.hash)) { $0.subtracting(ancestors(of: $1.hash)) }
                let projection = Projection(of: CommitEntity.usual, fields: [sha])
                let records = try snapshot.records(of: projection, withIDs: snapshot.commits(in: release.id))
                var held = Set(records.compactMap { $0[sha].text.flatMap(ObjectID.init) })
                if !tag.series.isEmpty {
                    expected = expected.filter { source.commits[$0]?.changes?.files.first?.path == "core/a" }
                    held = held.filter { source.commits[$0]?.parents.count != 2 }
                }
                #expect(held == expected, "\(tag.name)")
            }
        }
    }

    @Test(arguments: 1...(8 * Seeded.scale)) mutating func aCommitBelongsToTheInnermostPullRequest(seed: Int) throws {
        var random = Seeded(seed)
        _ = try grow(from: source.add("Start"), steps: 20, depth: 0, using: &random)
        let store = try Store(path: Store.inMemory)
        try store.sync(source)
        let requests = source.history().compactMap { merge in
            Message(merge.message).pullRequest.map {
                (
                    number: $0.number,
                    brought: ancestors(of: merge.parents[1]).subtracting(ancestors(of: merge.parents[0]))
                )
            }
        }
        let request = FetchRequest(matching: try FetchPredicate("NOT isMerge"))
        let rows = try store.values(["sha", "change.pullRequest"], request, in: Scope([source.identity]))
        #expect(rows.contains { $0[1].integer != nil })
        for row in rows {
            let hash = try #require(row[0].text.flatMap(ObjectID.init))
            let innermost = requests.filter { $0.brought.contains(hash) }.min { $0.brought.count < $1.brought.count }
            #expect(row[1].integer == innermost?.number)
        }
    }
}
