import Commits
import Testing

@testable import GitSource
@testable import Support

@Suite struct RevisionListTests {
    private func list(_ repo: Repo, tips: [String], others: [String] = []) throws -> RevisionList {
        try RevisionList(
            tips: Set(tips.compactMap(ObjectID.init)), others: Set(others.compactMap(ObjectID.init)), without: [],
            git: Git(environment: Sandbox.environment).in(repo.path))
    }

    @Test func commitsThatATagReachesFirstStillBelongToTheBranch() throws {
        let repo = try Repo()
        let shared = try repo.addThree()
        let tagged = try repo.commit("Backport", parents: [shared[2]], on: "stable")
        let tip = try repo.commit("Made with a slow clock", at: "1000000000 +0000")
        let list = try list(repo, tips: [tip], others: [tagged])
        try list.read()
        #expect(list.commits.map(\.description) == [tip] + shared.reversed())
        #expect(
            list.ancestryOnlyCommits.values.map { [$0.hash] + $0.parents }.joined().map(\.description) == [
                tagged, shared[2],
            ])
    }

    @Test(arguments: [0, 19_000]) func dealsEachUnreadCommitOnce(storedCount: Int) throws {
        let repo = try Repo()
        try repo.importCommits((0..<21_000).map { ("\($0)", ada, [:]) })
        let all = try repo.git("rev-list", "HEAD").split(separator: "\n").compactMap { ObjectID(String($0)) }
        let stored = Set(all.prefix(storedCount))
        var queue = ChunkQueue(try list(repo, tips: [all[0].description]), jobs: 2) {
            $0.filter { !stored.contains($0) }
        }
        var chunks = [try #require(try queue.next())]
        #expect(storedCount > 0 || !queue.list.isFinished)
        while let chunk = try queue.next() { chunks.append(chunk) }
        #expect(Array(chunks.joined()) == Array(all.dropFirst(storedCount)))
    }
}
