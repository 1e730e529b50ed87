import Commits
import Diagnostics
import Foundation

/// Fetches commits until no parent is missing. Ancestry decides, never a date or the first known commit, since a merge
/// can bring in commits older than both.
struct AncestryWalk {
    /// A page of the ancestors of `start`: the first, or the one at `next`.
    typealias Listing = (_ start: ObjectID, _ next: URL?) throws -> (commits: [Commit], next: URL?)

    let target: any SyncTarget
    /// Listings leave out commits before this time.
    let earliest: Int?
    private(set) var parents: [ObjectID: [ObjectID]]
    /// Missing commits that are known to be before `earliest`.
    var older: Set<ObjectID> = []

    init(target: any SyncTarget, earliest: Int?, parents: [ObjectID: [ObjectID]]) {
        self.target = target
        self.earliest = earliest
        self.parents = parents
    }

    /// Returns whether any of them was new.
    mutating func save(_ commits: [Commit]) throws -> Bool {
        let new = commits.filter { parents[$0.hash] == nil }
        try target.save(new, as: .provisional)
        target.advance(by: new.count)
        for commit in new {
            parents[commit.hash] = commit.parents
            if let earliest, let time = commit.committer.time, time < earliest { older.formUnion(commit.parents) }
        }
        return !new.isEmpty
    }

    mutating func fetchAncestors(of tips: [ObjectID], list: Listing) throws {
        var visited: Set<ObjectID> = []
        var gaps = missing(from: tips, visited: &visited)
        while let start = gaps.first {
            var next: URL?
            var listedParents: Set = [start]
            var isUseful: Bool
            repeat {
                let page = try list(start, next)
                isUseful = try save(page.commits)
                listedParents.formUnion(page.commits.flatMap(\.parents))
                next = page.next
                if next == nil, earliest != nil { older.formUnion(listedParents) }
                gaps = missing(from: gaps, visited: &visited)
            } while next != nil && isUseful && !gaps.isEmpty
            guard !gaps.contains(start) else {
                throw Failure("the API does not list commit \(start)", remedy: "Run again later, or use a clone URL.")
            }
        }
    }

    private func missing(from starts: [ObjectID], visited: inout Set<ObjectID>) -> [ObjectID] {
        var pending = Array(starts.reversed())
        var gaps: [ObjectID] = []
        var isListed: Set<ObjectID> = []
        while let hash = pending.popLast() {
            if let known = parents[hash] {
                if visited.insert(hash).inserted { pending += known.reversed() }
            } else if !older.contains(hash), isListed.insert(hash).inserted {
                gaps.append(hash)
            }
        }
        return gaps
    }
}
