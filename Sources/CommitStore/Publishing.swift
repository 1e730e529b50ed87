import Commits
import SQLite

/// A source whose commits have all been imported.
package struct FinishedImport: Sendable {
    let identity: RepositoryIdentity
    let request: SyncRequest
    let state: SourceState
    let graph: GraphPreload
}

package struct SyncOutcome: Sendable {
    package let repository: RepositoryIdentity
    package let added: Int
    package let removed: [ObjectID]
}

extension Store {
    package func importCommits(
        from source: any CommitSource, _ request: SyncRequest, progress: @escaping Importer.Progress = { _, _ in }
    ) throws -> FinishedImport {
        let importer = try Importer(of: source.identity, into: self, progress: progress)
        let state = try source.read(request, into: importer)
        return FinishedImport(identity: source.identity, request: request, state: state, graph: importer.graph)
    }

    /// In one transaction: moves the branches, removes what was rewritten away, logs the change and brings the derived
    /// attributes up to date. Returns an outcome for each repository that changed.
    @discardableResult package func publish(_ imports: [FinishedImport], for scope: Scope) throws -> [SyncOutcome] {
        try write { connection in
            var changes: [Int: Derivation.Change] = [:]
            let outcomes = try imports.compactMap { finished -> SyncOutcome? in
                let publication = try Publication(finished, in: connection)
                guard try publication.changesAnything() else { return nil }
                let (outcome, change) = try publication.run()
                changes[publication.repository.id] = change
                return outcome
            }
            guard !outcomes.isEmpty else { return [] }
            let token = try History(connection).record(outcomes)
            let derivation = try Derivation(scope, changes: changes, in: connection)
            if try !imports.allSatisfy({ $0.request.branch == scope.branch }) || !derivation.extend(as: token) {
                try derivation.run()
            }
            return outcomes
        }
    }
}

/// Makes one import part of its repository.
private struct Publication {
    private static let extraTipPrefix = "at "

    let repository: StoredRepository
    private let connection: Connection
    private let finished: FinishedImport
    private let old: SourceState
    private let oldSelection: SourceState?
    private var state: SourceState { finished.state }

    init(_ finished: FinishedImport, in connection: Connection) throws {
        self.connection = connection
        self.finished = finished
        repository = try StoredRepository(finished.identity, in: connection)
        old = try repository.references()
        oldSelection = try repository.state(for: finished.request.branch)
    }

    /// Branches that were not asked for keep their commits, because reporting on another branch is not a rewrite.
    private var tips: [String: [ObjectID]] {
        let tagged = Set(state.tags.values)
        var tips = old.tips.filter { branch, hashes in
            branch.hasPrefix(Self.extraTipPrefix)
                ? hashes.contains(where: tagged.contains) : state.branchNames?.contains(branch) ?? true
        }
        for hash in finished.request.extraTips { tips[Self.extraTipPrefix + hash.description] = [hash] }
        return tips.merging(state.tips) { old, new in
            // Beyond a horizon, the old list also holds tips that `run` kept.
            state.historyCutoff != nil && old.starts(with: new) ? old : new
        }
    }

    private var unpublished: SQL {
        "FROM commits WHERE id > \(repository.publishedID) AND +repository_id = \(repository.id)"
    }

    private var changesMoreThanReferences: Bool {
        guard let oldSelection else { return true }
        return !state.ancestryOnlyCommits.isEmpty || finished.identity != repository.identity
            || (state.mailmap, state.hiddenList, state.knowsAncestryOfTags) != (
                oldSelection.mailmap, oldSelection.hiddenList, oldSelection.knowsAncestryOfTags
            )
    }

    func changesAnything() throws -> Bool {
        guard let oldSelection, Set(oldSelection.tips.keys) == Set(state.tips.keys) else { return true }
        return try tips != old.tips || state.tags != old.tags || changesMoreThanReferences
            || !connection.exists(
                "SELECT 1 FROM selection WHERE repository_id = \(repository.id) AND label = \(finished.request.branch.label)"
            )
            || connection.exists("SELECT 1 \(unpublished)")
    }

    /// A branch's last tips. A checkout may call the same branch `main`, `origin/main` or just `HEAD`.
    private func formerTips(of branch: String) -> [ObjectID] {
        func isSame(_ other: String) -> Bool {
            [branch, other].contains("HEAD") || other.split(separator: "/").last == branch.split(separator: "/").last
        }
        return old.tips[branch] ?? oldSelection?.tips.filter { isSame($0.key) }.flatMap(\.value) ?? []
    }

    func run() throws -> (SyncOutcome, Derivation.Change) {
        if let growth = try growth() { return (try publish(tips, removed: []), .growth(growth)) }
        try save(state.ancestryOnlyCommits)
        let graph = try CommitGraph(completing: finished.graph.take(in: connection), in: connection)
        var tips = tips
        if let horizon = state.historyCutoff {
            for (branch, new) in state.tips {
                tips[branch] = new + graph.tipsBeyondGap(from: new, formerly: formerTips(of: branch), horizon: horizon)
            }
        }
        let removed = try removeCommits(unreachableFrom: tips.values.flatMap { $0 }, in: graph)
        return (try publish(tips, removed: removed), .other(graph))
    }

    /// Nil unless the imported commits alone show that every stored commit is still on a branch.
    private func growth() throws -> Growth? {
        // Every published commit is settled here, at a depth that does not matter.
        guard let oldSelection, !changesMoreThanReferences, state.historyCutoff == nil,
            let graph = try CommitGraph(
                repositoryID: repository.id, from: tips.values.flatMap { $0 }, formerly: old.tips.values.flatMap { $0 },
                settledDepth: "CASE WHEN c.id <= \(repository.publishedID) THEN 1 END", in: connection),
            try graph.nodes.count(where: \.isCommit) == connection.int("SELECT count(*) \(unpublished)")
        else { return nil }
        return Growth(
            formerTips: oldSelection.tips.values.flatMap { $0 }, formerTags: old.tags,
            formerLastID: repository.publishedID)
    }

    private func publish(_ tips: [String: [ObjectID]], removed: [ObjectID]) throws -> SyncOutcome {
        try saveReferences(tips)

        // The importer guessed the token, which is right unless another sync finished in between.
        let token = try History(connection).nextToken()
        try connection.run(
            "UPDATE commits SET token = \(token) WHERE id IN (SELECT id \(unpublished) AND token <> \(token))")
        let added = try connection.int("SELECT count(*) \(unpublished)") ?? 0
        let identity = finished.identity
        try connection.run(
            """
            UPDATE repository SET full_name = \(identity.fullName), forge_kind = \(identity.forge?.kind.rawValue),
                forge_url = \(identity.forge?.url),
                published_id = max(published_id, coalesce((SELECT max(id) FROM commits), 0))
            WHERE id = \(repository.id)
            """)
        return SyncOutcome(repository: identity, added: added, removed: removed)
    }

    private func removeCommits(unreachableFrom tips: [ObjectID], in graph: CommitGraph) throws -> [ObjectID] {
        let isKept = graph.reachable(from: tips)
        let gone = graph.nodes.indices.filter { !isKept[$0] && graph.nodes[$0].isCommit }
        guard !gone.isEmpty else { return [] }
        // What a tag or a waypoint still leads through becomes a waypoint itself.
        let waypoints = graph.nodes.lazy.filter { !$0.isCommit }.map(\.hash)
        let isAncestorOfTag = graph.reachable(from: state.tags.values + finished.request.requiredAncestry + waypoints)
        try connection.run(
            """
            INSERT OR REPLACE INTO waypoint SELECT repository_id, sha, parents, commit_time FROM commits
            WHERE id IN \(.list(of: gone.filter { isAncestorOfTag[$0] }.map { graph.nodes[$0].id }))
            """)
        try connection.run(
            "DELETE FROM commits WHERE id IN \(.list(of: gone.map { graph.nodes[$0].id }))")
        try connection.run(
            """
            DELETE FROM identity WHERE repository_id = \(repository.id) AND id NOT IN (
                SELECT author_identity FROM commits UNION ALL SELECT committer_identity FROM commits
                UNION ALL SELECT identity_id FROM credit)
            """)
        try connection.run(
            """
            DELETE FROM path WHERE repository_id = \(repository.id) AND id NOT IN (
                SELECT path_id FROM file_change
                UNION ALL SELECT previous_path_id FROM file_change WHERE previous_path_id IS NOT NULL)
            """)
        return gone.map { graph.nodes[$0] }.filter { $0.id <= repository.publishedID }.map(\.hash)
    }

    private func save(_ waypoints: [AncestryOnlyCommit]) throws {
        let rows = Inserter("INSERT OR REPLACE INTO waypoint", in: connection)
        for waypoint in waypoints.sorted(by: { $0.hash < $1.hash }) {
            try rows.add(repository.id, waypoint.hash, waypoint.parents.stored, waypoint.time)
        }
        try rows.flush()
    }

    private func saveReferences(_ tips: [String: [ObjectID]]) throws {
        func replace(_ table: SQL, with rows: [String: String]) throws {
            try connection.run("DELETE FROM \(table) WHERE repository_id = \(repository.id)")
            let insert = try connection.prepare("INSERT INTO \(table) VALUES (?, ?, ?)")
            for (name, value) in rows { try insert.run(repository.id, name, value) }
        }
        try replace("tip", with: tips.mapValues(\.stored))
        if state.tags != old.tags { try replace("tag", with: state.tags.mapValues(\.description)) }
        let branches = state.tips.keys.sorted().joined(separator: "\n")
        try connection.run(
            """
            INSERT OR REPLACE INTO selection VALUES (\(repository.id), \(finished.request.branch.label), \(branches),
                \(state.mailmap), \(state.hiddenList), \(state.knowsAncestryOfTags))
            """)
    }
}
