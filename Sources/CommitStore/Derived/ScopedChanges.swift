import Ancestry
import Commits

/// What derivation knows of a repository's changes, beyond which commits they have.
struct ScopedChanges {
    /// A number must be this far below that of the pull request that landed it, and under half of it, to be a stranger's.
    private static let leastGapOfStrayNumber = 1000

    private(set) var leads = ChangeLeads()
    /// For each merged pull request, the first commit of whoever wrote most of it.
    private var mainCommits: [CommitGraph.Node: CommitGraph.Node] = [:]
    private var cherryPicks = CherryPicks()
    private var isOwnHistory: [Bool] = []

    init() {}

    init(in repository: ScopedRepository) throws {
        let graph = repository.graph
        let commits = repository.commits
        let releases = repository.releases
        // Another project's history has a root of its own, and nothing in it descends from this one's first parents.
        isOwnHistory = graph.nodes.map { repository.landing.mergedBy($0) == nil || graph.lacksParent($0) }
        for node in repository.generations.parentsFirst where !isOwnHistory[node] {
            isOwnHistory[node] = graph.parents(of: node).contains { isOwnHistory[$0] }
        }
        let strays = Set(repository.listed.filter { Self.hasStrayNumber($0, in: repository) })
        for node in strays { isOwnHistory[node] = false }
        leads = ChangeLeads(
            of: repository.listed, in: graph, landing: repository.landing,
            pullRequest: { node in commits[node].pullRequest.flatMap { strays.contains(node) ? nil : Int($0) } },
            release: { releases.containing($0)?.nameDigest })

        for (merge, members) in leads.members {
            let depths = repository.generations.depths
            let ordered = members.sorted { (depths[$0], graph.hashes[$0]) < (depths[$1], graph.hashes[$1]) }
            let names = ordered.map { repository.alias(of: commits[$0].author)?.person.name }
            let counts = Dictionary(names.map { ($0, 1) }, uniquingKeysWith: +)
            let most = counts.values.max()
            mainCommits[merge] = names.firstIndex { counts[$0] == most }.map { ordered[$0] }
        }
        cherryPicks = try CherryPicks(in: repository)
    }

    /// The commit whose author is the change's. A cherry-pick is the work of whoever wrote the original.
    func mainCommit(of node: CommitGraph.Node) -> CommitGraph.Node {
        let own = mainCommits[node] ?? node
        return cherryPicks.originals[own].map { mainCommits[$0] ?? $0 } ?? own
    }

    func isForeign(_ node: CommitGraph.Node) -> Bool { !isOwnHistory[node] }

    func isBackported(_ node: CommitGraph.Node) -> Bool {
        let shipped = cherryPicks.shippedEarlier
        return !shipped.isEmpty && (shipped.contains(node) || leads.members[node]?.allSatisfy(shipped.contains) == true)
    }

    /// Numbers rise with time. So `(#12)` on a commit that #9000 brought in is a fork's pull request, or an old issue.
    private static func hasStrayNumber(_ node: CommitGraph.Node, in repository: ScopedRepository) -> Bool {
        guard let own = repository.commits[node].pullRequest.map(Int.init),
            let landing = repository.landing.landedBy(node),
            let current = repository.commits[landing].pullRequest.map(Int.init)
        else { return false }
        return own * 2 < current && current - own > leastGapOfStrayNumber
    }
}
