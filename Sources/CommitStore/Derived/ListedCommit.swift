import Ancestry
import Commits

/// A commit that reports show, with all that derivation knows of it. `DerivedColumn` reads it.
struct ListedCommit {
    let repository: ScopedRepository
    let node: CommitGraph.Node
    /// For a commit that repositories share, as the first of them maps it.
    let author: Alias
    let isShared: Bool
    /// 1 for its author's first.
    let ordinal: Int

    var stored: StoredCommit { repository.commits[node] }
    var hash: ObjectID { repository.graph.hashes[node] }
    var date: Int? { repository.graph.times[node] }
    var depth: Int { Int(repository.generations.depths[node]) }
    var size: ChangeSize { repository.size(of: node) }
    var isMerge: Bool { repository.graph.isMerge(node) }
    var isFirstParent: Bool { repository.landing.mergedBy(node) == nil }
    var landedDate: Int? { repository.landing.landedBy(node).flatMap { repository.graph.times[$0] } }
    var release: Releases.Release? { repository.releases.containing(node) }

    /// Nil if they are hidden.
    var committer: Alias? { repository.alias(of: stored.committer).flatMap { $0.isHidden ? nil : $0 } }
}
