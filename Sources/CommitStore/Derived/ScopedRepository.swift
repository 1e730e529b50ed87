import Ancestry
import Commits
import Fetching
import SQLite
import Text

/// A repository as one scope sees it: which commits are listed, by whom, and in which release.
final class ScopedRepository {
    let inputs: RepositoryInputs
    let graph: CommitGraph
    let commits: [StoredCommit]
    let generations: Generations
    let landing: Landing
    let releases: Releases
    /// Of what every commit of it shows of the repository.
    let nameDigest: Digest
    /// The reachable commits, apart by whether they are shown.
    private(set) var listed: [CommitGraph.Node] = []
    private(set) var hidden: [CommitGraph.Node] = []
    private var isPartial = false
    private let aliases: IDTable<Tables.Identity, Alias>
    private var credits = IDTable<FetchedRow, [(role: String, identity: IdentityID)]>()
    private var excluded = IDTable<FetchedRow, ChangeSize>()

    var id: RepositoryID { inputs.stored.id }
    var rank: Int { inputs.rank }
    private var connection: Connection { inputs.stored.connection }

    init(_ inputs: RepositoryInputs, scope: Scope, people: People, hiddenCommits: HiddenCommits) throws {
        self.inputs = inputs
        graph = inputs.history.graph
        commits = inputs.history.commits
        generations = Generations(of: graph)
        landing = Landing(on: inputs.tips, in: graph)
        aliases = people.aliases
        nameDigest = Digest(
            of: [inputs.name, inputs.identity.publicKey, inputs.identity.forge?.commitPrefix ?? ""]
                + Set(scope.excludedPaths.map(\.text)).sorted())
        let tags = try inputs.stored.tags().filter { [graph, landing] in
            inputs.state.knowsAncestryOfTags || graph.node($1).flatMap(landing.landedBy) != nil
        }
        releases = Releases(
            tags: Releases.choose(from: tags, by: scope.releaseTags), graph: graph, depths: generations.depths)

        for node in commits.indices where landing.landedBy(node) != nil {
            guard let author = aliases[commits[node].author] else {
                throw Connection.damaged(connection.path, "an author is missing")
            }
            isPartial = isPartial || graph.lacksParent(node)
            if author.isHidden || hiddenCommits.contains(commits[node].id) {
                hidden.append(node)
            } else {
                listed.append(node)
            }
        }
        let own = IDRangeFilter(commits.map(\.id))
        try connection.forEachRow("SELECT commit_id, role, identity_id FROM credit WHERE commit_id \(own.condition)") {
            row in
            let id: CommitID = row.id()
            credits[id] = (credits[id] ?? []) + [(row.text(), row.id())]
        }
        try exclude(scope.excludedPaths, from: own)
    }

    func alias(of identity: IdentityID) -> Alias? { aliases[identity] }

    /// Each person once for each role, without the hidden. Authors are not their own co-authors.
    func credits(of node: CommitGraph.Node) -> [(role: String, alias: Alias)] {
        var kept: [(role: String, alias: Alias)] = []
        for (role, identity) in credits[commits[node].id] ?? [] {
            guard let alias = aliases[identity], !alias.isHidden else { continue }
            let isAuthor = role == Credit.coauthorRole && alias.person === aliases[commits[node].author]?.person
            let isRepeated = kept.contains { $0.role == role && $0.alias.isSamePerson(as: alias) }
            if !isAuthor, !isRepeated { kept.append((role, alias)) }
        }
        return kept
    }

    /// Without the excluded files.
    func size(of node: CommitGraph.Node) -> ChangeSize {
        excluded[commits[node].id].map(commits[node].size.subtracting) ?? commits[node].size
    }

    /// Saves the repository's row and its releases, and returns a digest of them.
    func save() throws -> Digest {
        let forge = inputs.identity.forge
        let tip = inputs.tips.first.flatMap(graph.node).flatMap { graph.isAncestryOnly[$0] ? nil : $0 }
        let tipDate = inputs.tips.compactMap(graph.node).compactMap { graph.times[$0] }.max()
        try connection.insert(
            into: "member",
            [
                "repository_id": id, "name": inputs.name, "forge_kind": forge?.kind.rawValue, "forge_url": forge?.url,
                "commit_prefix": forge?.commitPrefix, "commit_count": listed.count,
                "first_date": listed.lazy.compactMap { self.graph.times[$0] }.min(), "tip_date": tipDate,
                "tip_id": tip.map { commits[$0].id }, "is_partial": isPartial,
            ])
        var digest = nameDigest
        digest.add(isPartial)
        digest.add(tipDate)
        digest.add(try releases.save(for: inputs.stored).value)
        return digest
    }

    private func exclude(_ patterns: [PathPattern], from own: IDRangeFilter) throws {
        guard !patterns.isEmpty else { return }
        let rows = Inserter(into: "excluded_path", columns: ["path_id"], in: connection)
        for (id, path) in try inputs.stored.paths() where patterns.contains(where: { $0.matches(path) }) {
            try rows.add(id)
        }
        try rows.flush()
        try connection.forEachRow(
            """
            SELECT commit_id, count(*), sum(additions), sum(deletions) FROM file_change
            WHERE commit_id \(own.condition) AND path_id IN excluded_path GROUP BY commit_id
            """
        ) { row in
            let id: CommitID = row.id()
            excluded[id] = row.changeSize()
        }
    }
}
