import Bytes
import Commits
import SQLite

/// A repository as one scope sees it: which commits are listed, by whom, and in which release.
final class Member {
    let repository: StoredRepository
    let graph: CommitGraph
    let depths: [Int32]
    /// The nodes that are reachable and not hidden.
    private(set) var listed: [Int] = []
    private let name: String
    private let nameDigest: Digest
    private var isPartial = false
    private let aliases: IDTable<Alias>
    private let credits: [Int: [Int32]]
    private var excluded: [Int: ChangeSize] = [:]
    private let releases: Releases

    init(
        _ repository: StoredRepository, named name: String, in state: SourceState, scope: Scope,
        graph loaded: CommitGraph?, people: People
    )
        throws
    {
        let connection = repository.connection
        self.repository = repository
        self.name = name
        nameDigest = Digest(
            of: [name, repository.identity.publicKey, repository.identity.forge?.commitPrefix ?? ""]
                + scope.excludedPaths)
        graph = try loaded ?? CommitGraph(repositoryID: repository.id, upTo: repository.publishedID, in: connection)
        depths = graph.depths()
        aliases = try people.aliases(in: repository, mailmap: Mailmap(state.mailmap, scope.mailmap))
        credits = people.credits

        let graph = graph
        let isReachable = graph.reachable(
            from: state.tips.values.flatMap { $0 } + (scope.extraTips[repository.identity.key] ?? []))
        let tags = try repository.tags().filter {
            state.knowsAncestryOfTags || graph.node($1).map { isReachable[$0] } == true
        }
        releases = Releases(tags: tags, patterns: scope.releaseTags, graph: graph, depths: depths)
        let hiddenIDs = try ids(ofHashes: scope.hidden.hashes)
        for (index, node) in graph.nodes.enumerated() where isReachable[index] && node.isCommit {
            guard let author = aliases[node.authorIdentity] else {
                throw Connection.damaged(connection.path, "an author is missing")
            }
            isPartial = isPartial || graph.lacksParent(index)
            if !author.isHidden, !hiddenIDs.contains(node.id) { listed.append(index) }
        }
        try exclude(scope.excludedPaths)
    }

    func author(of node: Int) -> Person { aliases[graph.nodes[node].authorIdentity]?.person ?? Person(name: "") }

    /// Nil unless the committer is also an author or a co-author.
    func committerID(of node: Int) -> Int? {
        aliases[graph.nodes[node].committerIdentity].flatMap { $0.isHidden || $0.person.id == 0 ? nil : $0.person.id }
    }

    /// Each credited person once, without the author.
    func coauthors(of node: Int) -> [Alias] {
        guard let credited = credits[graph.nodes[node].id] else { return [] }
        var seen: Set = [ObjectIdentifier(author(of: node))]
        return credited.compactMap { aliases[$0] }.filter {
            !$0.isHidden && seen.insert(ObjectIdentifier($0.person)).inserted
        }
    }

    func release(of node: Int) -> Releases.Release? { releases.containing(node) }

    func size(of node: Int) -> ChangeSize {
        let (id, size) = (graph.nodes[node].id, graph.nodes[node].size)
        return excluded[id].map(size.subtracting) ?? size
    }

    /// Of all that can be shown of the commit but its ordinal. It holds no row id, so it is the same in every store.
    func digest(of index: Int) -> Digest {
        let node = graph.nodes[index]
        var digest = nameDigest
        digest.add(node.digest)
        digest.add(node.time)
        digest.add(Int(depths[index]) << 16 | Int(node.hourOfWeek ?? 255) << 1 | (graph.isMerge(index) ? 1 : 0))
        digest.add(node.size.fileCount)
        digest.add(node.size.additions)
        digest.add(node.size.deletions)
        digest.add(aliases[node.authorIdentity]?.digest)
        digest.add(aliases[node.committerIdentity]?.digest)
        digest.add(committerID(of: index) == nil)
        digest.add(release(of: index)?.nameDigest)
        for coauthor in coauthors(of: index) { digest.add(coauthor.digest) }
        return digest
    }

    /// Saves the members and their releases, and returns a digest of them.
    static func save(_ members: [Member], in connection: Connection) throws -> Digest {
        var digest = Digest()
        for member in members {
            let firstDate = member.listed.lazy.compactMap { member.graph.nodes[$0].time }.min()
            try connection.run(
                """
                INSERT INTO member VALUES (\(member.repository.id), \(member.name),
                    \(member.repository.identity.forge?.commitPrefix), \(member.listed.count), \(firstDate),
                    \(member.isPartial))
                """)
            digest.add(member.nameDigest.value)
            digest.add(member.isPartial)
            digest.add(try member.releases.save(for: member.repository).value)
        }
        try connection.run("DELETE FROM release WHERE repository_id NOT IN (SELECT repository_id FROM member)")
        return digest
    }

    private func ids(ofHashes prefixes: [String]) throws -> Set<Int> {
        Set(
            try prefixes.flatMap { prefix in
                try repository.connection.rows(
                    "SELECT id FROM commits WHERE repository_id = \(repository.id) AND sha BETWEEN \(prefix) AND \(prefix + "g")"
                ) { $0.int() }
            })
    }

    private func exclude(_ globs: [String]) throws {
        guard !globs.isEmpty else { return }
        let tests = globs.flatMap(Wildcard.patterns(forPath:)).map { "wildcard(fold(path, 0), \($0.folded()))" as SQL }
        try repository.connection.run(
            """
            INSERT INTO excluded_path SELECT id FROM path
            WHERE repository_id = \(repository.id) AND 1 IN (\(tests.joined(by: ", ")))
            """)
        excluded = try repository.connection.dictionary(
            """
            SELECT c.id, count(*), sum(f.additions), sum(f.deletions)
            FROM commits c JOIN file_change f ON f.commit_id = c.id
            WHERE c.repository_id = \(repository.id) AND f.path_id IN excluded_path GROUP BY c.id
            """
        ) { ($0.int(), $0.changeSize()) }
    }
}
