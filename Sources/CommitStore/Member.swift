import Commits
import SQLite
import Text

/// A repository as one scope sees it: which commits are listed, by whom, and in which release.
final class Member {
    /// What is known of a member before its commits are read.
    struct Seat {
        let repository: StoredRepository
        let name: String
        /// Its place among the members, by name.
        let rank: Int
        let state: SourceState
        let tips: [ObjectID]
    }

    let repository: StoredRepository
    let rank: Int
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

    /// Of the whole history.
    convenience init(_ seat: Seat, graph: CommitGraph, scope: Scope, people: People) throws {
        let isReachable = graph.reachable(from: seat.tips)
        let tags = try seat.repository.tags().filter {
            seat.state.knowsAncestryOfTags || graph.node($1).map { isReachable[$0] } == true
        }
        try self.init(
            seat, graph: graph, isReachable: isReachable, tags: Releases.choose(from: tags, by: scope.releaseTags),
            after: [], scope: scope, people: people)
    }

    /// Of the commits in `graph`, and the release tags that come `after` those already derived.
    init(
        _ seat: Seat, graph: CommitGraph, isReachable: [Bool], tags: [String: ObjectID],
        after earlier: [Releases.Release], scope: Scope, people: People
    ) throws {
        (repository, name, rank, self.graph) = (seat.repository, seat.name, seat.rank, graph)
        let connection = repository.connection
        nameDigest = Digest(
            of: [name, repository.identity.publicKey, repository.identity.forge?.commitPrefix ?? ""]
                + scope.excludedPaths)
        depths = graph.depths()
        releases = Releases(tags: tags, after: earlier, graph: graph, depths: depths)
        aliases = try people.aliases(in: repository, mailmap: Mailmap(seat.state.mailmap, scope.mailmap))
        let commits = IDRangeFilter(graph.commitIDs)
        var credits: [Int: [Int32]] = [:]
        try connection.forEachRow("SELECT commit_id, identity_id FROM credit WHERE commit_id \(commits.condition)") {
            credits[$0.int(), default: []].append(Int32(clamping: $0.int()))
        }
        self.credits = credits

        let hiddenIDs = try ids(ofHashes: scope.hidden.hashes)
        for (index, node) in graph.nodes.enumerated() where isReachable[index] && node.isCommit {
            guard let author = aliases[node.authorIdentity] else {
                throw Connection.damaged(connection.path, "an author is missing")
            }
            isPartial = isPartial || graph.lacksParent(index)
            if !author.isHidden, !hiddenIDs.contains(node.id) { listed.append(index) }
        }
        try exclude(scope.excludedPaths, from: commits)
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

    /// Saves the releases, and adds `nodes` to the member's totals.
    func save(adding nodes: some Collection<Int>) throws {
        var digest = nameDigest
        digest.add(isPartial)
        digest.add(try releases.save(for: repository).value)
        let firstDate = nodes.lazy.compactMap { self.graph.nodes[$0].time }.min()
        try repository.connection.run(
            """
            INSERT INTO member VALUES (\(repository.id), \(name), \(repository.identity.forge?.commitPrefix),
                \(nodes.count), \(firstDate), \(isPartial), \(digest.value))
            ON CONFLICT DO UPDATE SET commit_count = commit_count + excluded.commit_count, digest = excluded.digest,
                first_date = coalesce(min(first_date, excluded.first_date), first_date, excluded.first_date)
            """)
    }

    private func ids(ofHashes prefixes: [String]) throws -> Set<Int> {
        Set(
            try prefixes.flatMap { prefix in
                try repository.connection.rows(
                    "SELECT id FROM commits WHERE repository_id = \(repository.id) AND sha BETWEEN \(prefix) AND \(prefix + "g")"
                ) { $0.int() }
            })
    }

    private func exclude(_ globs: [String], from commits: IDRangeFilter) throws {
        guard !globs.isEmpty else { return }
        let tests = globs.flatMap(Wildcard.patterns(forPath:)).map { "wildcard(fold(path, 0), \($0.folded()))" as SQL }
        try repository.connection.run(
            """
            INSERT OR IGNORE INTO excluded_path SELECT id FROM path
            WHERE id IN (SELECT path_id FROM file_change WHERE commit_id \(commits.condition))
            AND +repository_id = \(repository.id) AND 1 IN (\(tests.joined(by: ", ")))
            """)
        excluded = try repository.connection.dictionary(
            """
            SELECT commit_id, count(*), sum(additions), sum(deletions) FROM file_change
            WHERE commit_id \(commits.condition) AND path_id IN excluded_path GROUP BY commit_id
            """
        ) { ($0.int(), $0.changeSize()) }
    }
}
