import Ancestry
import Commits
import SQLite
import Text

/// What derivation knows of a repository's changes, beyond which commits they have.
struct ScopedChanges {
    private(set) var leads = ChangeLeads()
    /// For each merged pull request, the first commit of whoever wrote most of it.
    private var mainCommits: [CommitGraph.Node: CommitGraph.Node] = [:]
    /// The commits that an earlier release shipped as a cherry-pick.
    private var backported: Set<CommitGraph.Node> = []
    private var isOwnHistory: [Bool] = []

    init() {}

    init(in repository: ScopedRepository) throws {
        let graph = repository.graph
        let commits = repository.commits
        let releases = repository.releases
        leads = ChangeLeads(
            of: repository.listed, in: graph, landing: repository.landing,
            pullRequest: { commits[$0].pullRequest.map { Int($0) } }, release: { releases.containing($0)?.nameDigest })

        // Another project's history has a root of its own, and nothing in it descends from this one's first parents.
        isOwnHistory = graph.nodes.map { repository.landing.mergedBy($0) == nil || graph.lacksParent($0) }
        for node in repository.generations.parentsFirst where !isOwnHistory[node] {
            isOwnHistory[node] = graph.parents(of: node).contains { isOwnHistory[$0] }
        }
        for (merge, members) in leads.members {
            let depths = repository.generations.depths
            let ordered = members.sorted { (depths[$0], graph.hashes[$0]) < (depths[$1], graph.hashes[$1]) }
            let names = ordered.map { repository.alias(of: commits[$0].author)?.person.name }
            let counts = Dictionary(names.map { ($0, 1) }, uniquingKeysWith: +)
            let most = counts.values.max()
            mainCommits[merge] = names.firstIndex { counts[$0] == most }.map { ordered[$0] }
        }
        try findBackports(in: repository)
    }

    func mainCommit(of node: CommitGraph.Node) -> CommitGraph.Node { mainCommits[node] ?? node }

    func isForeign(_ node: CommitGraph.Node) -> Bool { !isOwnHistory[node] }

    func isBackported(_ node: CommitGraph.Node) -> Bool {
        guard !backported.isEmpty else { return false }
        return leads.members[node]?.allSatisfy(backported.contains) ?? backported.contains(node)
    }

    /// A cherry-pick keeps its author, its author date and its title.
    private mutating func findBackports(in repository: ScopedRepository) throws {
        let commits = repository.commits
        let releases = repository.releases
        var firstAtTime: [Int: CommitGraph.Node] = Dictionary(minimumCapacity: repository.listed.count)
        var namesakes: [CommitGraph.Node: [CommitGraph.Node]] = [:]
        for node in repository.listed where !repository.graph.isMerge(node) {
            guard let key = commits[node].authorTime.map({ $0 &* 31 &+ commits[node].author.number << 40 }) else {
                continue
            }
            if let first = firstAtTime[key] {
                namesakes[first, default: [first]].append(node)
            } else {
                firstAtTime[key] = node
            }
        }
        let spread = namesakes.values.filter { nodes in
            nodes.contains { releases.containing($0) !== releases.containing(nodes[0]) }
        }
        let titles = try repository.inputs.stored.connection.dictionary(
            "SELECT id, subject FROM commits WHERE id IN \(.list(of: spread.joined().map { commits[$0].id }))"
        ) { ($0.id() as CommitID, Headline($0.text()).title) }
        for copies in spread.flatMap({ Dictionary(grouping: $0) { titles[commits[$0].id] }.values }) {
            let shipped = copies.compactMap(releases.containing).filter(\.contents.tag.isFinal)
            for node in copies {
                let own = releases.containing(node)
                if shipped.contains(where: { own.map($0.isEarlier) ?? true }) { backported.insert(node) }
            }
        }
    }
}
