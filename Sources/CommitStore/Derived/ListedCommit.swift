import Ancestry
import Commits
import Text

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

    var isFirst: Bool { repository.isFirst[node] }
    /// A position among the scope's teams.
    var team: Int? { repository.alias(of: stored.author)?.team(at: date) }
    /// The merge of the pull request that it is part of.
    var request: StoredCommit? {
        repository.changes.leads.lead(of: node).flatMap { $0 == node ? nil : repository.commits[$0] }
    }
    /// For the lead of a change: the commit whose author is the change's.
    var mainCommit: StoredCommit? {
        repository.changes.leads.lead(of: node) == node
            ? repository.commits[repository.changes.mainCommit(of: node)] : nil
    }
    /// For a merge, whether that holds for all the commits that it leads.
    var isPackageOnly: Bool {
        repository.changes.leads.members[node]?.allSatisfy(repository.releases.isPackageOnly)
            ?? repository.releases.isPackageOnly(node)
    }
    /// Of what release notes show of the other commits of the change that it leads.
    var digestOfChange: Int? {
        let main = repository.changes.mainCommit(of: node)
        guard main != node else { return nil }
        return ((repository.changes.leads.members[node] ?? []) + [main]).reduce(0) { sum, member in
            var digest = Digest()
            digest.add(repository.commits[member].digest)
            digest.add(repository.alias(of: repository.commits[member].author)?.digest)
            digest.add(repository.isFirst[member])
            return sum &+ digest.value
        }
    }
    /// Nil if they are hidden.
    var committer: Alias? { repository.alias(of: stored.committer).flatMap { $0.isHidden ? nil : $0 } }
}
