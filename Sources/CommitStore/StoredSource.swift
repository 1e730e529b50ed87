import Commits
import Diagnostics
import Platform
import SQLite

/// A repository in another store, such as one that a runner of a CI matrix has synced.
package struct StoredSource: CommitSource {
    package let identity: RepositoryIdentity
    private let path: String

    /// The repositories that the store at `path` has finished syncing.
    package static func all(at path: String) throws -> [StoredSource] {
        let sources = try reading(path) { connection in
            try StoredRepository.all(where: "id IN (SELECT repository_id FROM selection)", in: connection).map {
                StoredSource(identity: $0.identity, path: path)
            }
        }
        guard !sources.isEmpty else { throw empty(path) }
        return sources
    }

    package func read(_ request: SyncRequest, into target: any SyncTarget) throws -> SourceState {
        try Self.reading(path) { connection in
            guard let repository = try StoredRepository(key: identity.key, in: connection),
                var state = try repository.state(for: request.branch)
            else {
                throw Failure(
                    "\(path) holds no sync of \(identity.name) at \(request.branch.label)",
                    remedy: "Give the sync that writes it the same --branch or --all-branches.")
            }
            state.tags = try repository.tags()
            let graph = try CommitGraph(repositoryID: repository.id, upTo: repository.publishedID, in: connection)
            let isWanted = graph.reachable(from: state.tips.values.flatMap { $0 } + request.extraTips)
            let wanted = graph.nodes.indices.filter { isWanted[$0] && graph.nodes[$0].isCommit }
            try copy(wanted.map { graph.nodes[$0] }, of: repository, into: target)
            state.historyCutoff = wanted.filter(graph.lacksParent).compactMap { graph.nodes[$0].time }.min()

            let isTagged = graph.reachable(from: state.tags.values + request.requiredAncestry)
            let tagged = graph.nodes.indices.filter { isTagged[$0] && !isWanted[$0] }.map { graph.nodes[$0].hash }
            state.ancestryOnlyCommits = try target.unknown(tagged).compactMap(graph.waypoint)
            return state
        }
    }

    private func copy(_ nodes: [CommitGraph.Node], of repository: StoredRepository, into target: any SyncTarget) throws
    {
        let rows = try CommitRows(repositoryID: repository.id, in: repository.connection)
        let ids = Dictionary(nodes.map { ($0.hash, $0.id) }) { first, _ in first }
        for (value, hashes) in try Dictionary(
            grouping: nodes.map(\.hash), by: { try rows.find($0)?.reading.value ?? 0 })
        {
            // A provisional commit may have gained its files since the last import.
            let reading = ImportVersion(value: value)
            let unread = reading == .provisional ? hashes : try target.unread(hashes, as: reading)
            target.expect(unread.count)
            for start in stride(from: 0, to: unread.count, by: 2000) {
                let batch = unread[start...].prefix(2000).compactMap { ids[$0] }
                try target.save(rows.commits(withIDs: batch), as: reading)
                target.advance(by: batch.count)
            }
        }
    }

    private static func reading<Result>(_ path: String, _ body: (Connection) throws -> Result) throws -> Result {
        guard Files.exists(path) else { throw Failure("there is no store at \(path)", remedy: "Check the path.") }
        let connection = try Connection(path: path, creating: false)
        guard try Schema.version(of: connection) > 0 else { throw empty(path) }
        // It is not ours to migrate, and every format has the same source tables.
        return try connection.transaction(writing: false) { try body(connection) }
    }

    private static func empty(_ path: String) -> Failure {
        Failure("\(path) holds no finished sync", remedy: "Run 'commitreport sync --store \(path)' first.")
    }
}
