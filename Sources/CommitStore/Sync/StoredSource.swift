import Ancestry
import Commits
import Diagnostics
import Platform
import SQLite

/// A repository in another store, such as one that a runner of a CI matrix has synced.
package struct StoredSource: CommitSource, OwnershipSource {
    private static let batchSize = 2000
    private static let firstFormatWithTagDates = 3
    private static let firstFormatWithOwnership = 3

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
            if try Schema.version(of: connection) >= Self.firstFormatWithTagDates {
                state.tagDates = try repository.tagDates()
            }
            let history = try StoredHistory(of: repository)
            let graph = history.graph
            let isWanted = graph.reachable(from: state.tips.values.flatMap { $0 } + request.extraTips)
            let wanted = history.commits.indices.filter { isWanted[$0] }
            try copy(wanted.map { (graph.hashes[$0], history.commits[$0].id) }, of: repository, into: target)
            state.historyCutoff = wanted.filter(graph.lacksParent).compactMap { graph.times[$0] }.min()

            let isTagged = graph.reachable(from: state.tags.values + request.requiredAncestry)
            let tagged = graph.nodes.filter { isTagged[$0] && !isWanted[$0] }.map { graph.hashes[$0] }
            state.ancestryOnlyCommits = try target.unknown(tagged).compactMap(history.ancestry)
            return state
        }
    }

    /// What the other store has, with the revisions that its own sync ignored.
    package func ownership(
        at tip: ObjectID, ignoring: IgnoredRevisions, after earlier: OwnershipStamp?,
        storedRuns: @Sendable (String) throws -> [LineRun]?
    ) throws -> OwnershipUpdate? {
        try Self.reading(path) { connection in
            guard try Schema.version(of: connection) >= Self.firstFormatWithOwnership,
                let stored = try StoredRepository(key: identity.key, in: connection).map(StoredOwnership.init),
                let stamp = try stored.stamp(), stamp.tip == tip, stamp != earlier
            else { return nil }
            return OwnershipUpdate(stamp: stamp, isWhole: true, files: try stored.files(), removedPaths: [])
        }
    }

    private func copy(
        _ commits: [(hash: ObjectID, id: CommitID)], of repository: StoredRepository, into target: any SyncTarget
    ) throws {
        let ids = Dictionary(commits) { first, _ in first }
        let versions = try repository.connection.dictionary(
            "SELECT id, reading FROM commits WHERE repository_id = \(repository.id)"
        ) { ($0.id() as CommitID, $0.int()) }
        for (value, group) in Dictionary(grouping: commits, by: { versions[$0.id] ?? 0 }) {
            let version = ImportVersion(value: value)
            // A provisional commit may have gained its files since the last import.
            let unread = version == .provisional ? group.map(\.hash) : try target.unread(group.map(\.hash), as: version)
            target.expect(unread.count)
            for start in stride(from: 0, to: unread.count, by: Self.batchSize) {
                let batch = unread[start...].prefix(Self.batchSize).compactMap { ids[$0] }
                try target.save(repository.connection.commits(withIDs: batch), as: version)
                target.advance(by: batch.count)
            }
        }
    }

    private static func reading<Result>(_ path: String, _ body: (Connection) throws -> Result) throws -> Result {
        guard Files.exists(path) else { throw Failure("there is no store at \(path)", remedy: "Check the path.") }
        let file = Files.resolve(path)
        // With a log beside it, the file alone is not the whole store.
        let isFrozen = !Files.isWritable(Files.parent(of: file)) && !Files.exists(file + "-wal")
        let connection = try Connection(path: path, access: isFrozen ? .frozen : .existing)
        // It is not ours to migrate, so only the sources' tables are read.
        return try connection.transaction(writing: false) {
            guard try Schema.version(of: connection) > 0 else { throw empty(path) }
            return try body(connection)
        }
    }

    private static func empty(_ path: String) -> Failure {
        Failure("\(path) holds no finished sync", remedy: "Run 'commitreport sync --store \(path)' first.")
    }
}
