import Ancestry
import Commits
import SQLite

/// A source whose commits have all been imported.
package struct FinishedImport: Sendable {
    let identity: RepositoryIdentity
    let request: SyncRequest
    let state: SourceState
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
        return FinishedImport(identity: source.identity, request: request, state: state)
    }

    /// In one transaction: moves the branches, removes what was rewritten away, logs the change and brings the derived
    /// attributes up to date. Returns an outcome for each repository that changed.
    @discardableResult package func publish(_ imports: [FinishedImport], for scope: Scope, at time: Int) throws
        -> [SyncOutcome]
    {
        try write { connection in
            var histories: [RepositoryID: StoredHistory] = [:]
            var outcomes: [SyncOutcome] = []
            for finished in imports {
                let publication = try Publication(finished, in: connection)
                guard try publication.changesAnything() else { continue }
                let (outcome, history) = try publication.run()
                outcomes.append(outcome)
                histories[publication.repository.id] = history
            }
            guard !outcomes.isEmpty else { return [] }
            try History(connection).record(outcomes, at: time)
            try Derivation(scope, histories: histories, in: connection).run()
            return outcomes
        }
    }
}

/// Makes one import part of its repository.
private struct Publication {
    /// A tip that is no branch, such as that of `--until v1.2`, is stored under the name `at HASH`.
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
            // A source with only recent history cannot reach older commits, so further tips were stored to keep them.
            state.historyCutoff != nil && old.starts(with: new) ? old : new
        }
    }

    private var unpublished: SQL {
        "FROM commits WHERE id > \(repository.publishedID) AND +repository_id = \(repository.id)"
    }

    private var changesTags: Bool { state.tags != old.tags || state.tagDates != old.tagDates }

    private var changesMoreThanReferences: Bool {
        guard let oldSelection else { return true }
        return !state.ancestryOnlyCommits.isEmpty || finished.identity != repository.identity
            || (state.mailmap, state.hiddenList, state.knowsAncestryOfTags) != (
                oldSelection.mailmap, oldSelection.hiddenList, oldSelection.knowsAncestryOfTags
            )
    }

    func changesAnything() throws -> Bool {
        guard let oldSelection, Set(oldSelection.tips.keys) == Set(state.tips.keys) else { return true }
        return try tips != old.tips || changesTags || changesMoreThanReferences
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

    /// Returns the history too, unless commits were removed from it.
    func run() throws -> (SyncOutcome, StoredHistory?) {
        try save(state.ancestryOnlyCommits)
        let history = try StoredHistory(of: repository, includesUnpublished: true)
        var tips = tips
        if let cutoff = state.historyCutoff {
            for (branch, new) in state.tips {
                tips[branch] =
                    new + history.graph.tipsBeyondGap(from: new, formerly: formerTips(of: branch), cutoff: cutoff)
            }
        }
        let isKept = history.graph.reachable(from: tips.values.flatMap { $0 })
        let gone = history.commits.indices.filter { !isKept[$0] }
        try remove(gone, from: history)
        let removed = gone.filter { history.commits[$0].id <= repository.publishedID }.map { history.graph.hashes[$0] }
        return (try publish(tips, removed: removed), gone.isEmpty ? history : nil)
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

    private func remove(_ gone: [CommitGraph.Node], from history: StoredHistory) throws {
        guard !gone.isEmpty else { return }
        // The ancestry of whatever a tag, or other kept ancestry, still leads through is kept too.
        let graph = history.graph
        let kept = graph.nodes.filter { graph.isAncestryOnly[$0] }.map { graph.hashes[$0] }
        let isStillNeeded = graph.reachable(from: state.tags.values + finished.request.requiredAncestry + kept)
        try save(gone.filter { isStillNeeded[$0] }.compactMap { history.ancestry(of: graph.hashes[$0]) })
        try connection.run("DELETE FROM commits WHERE id IN \(.list(of: gone.map { history.commits[$0].id }))")
        try repository.deleteUnusedRows()
    }

    private func save(_ commits: [AncestryOnlyCommit]) throws {
        let rows = Inserter(
            into: "waypoint", columns: ["repository_id", "sha", "parents", "commit_time"], replacing: true,
            in: connection)
        for commit in commits.sorted(by: { $0.hash < $1.hash }) {
            try rows.add(repository.id, commit.hash, commit.parents.stored, commit.time)
        }
        try rows.flush()
    }

    private func saveReferences(_ tips: [String: [ObjectID]]) throws {
        try connection.run("DELETE FROM tip WHERE repository_id = \(repository.id)")
        for (branch, hashes) in tips {
            try connection.insert(
                into: "tip", ["repository_id": repository.id, "branch": branch, "shas": hashes.stored])
        }
        if changesTags {
            try connection.run("DELETE FROM tag WHERE repository_id = \(repository.id)")
            let rows = Inserter(into: "tag", columns: ["repository_id", "name", "sha", "date"], in: connection)
            for (name, hash) in state.tags { try rows.add(repository.id, name, hash, state.tagDates[name]) }
            try rows.flush()
        }
        try connection.insert(
            into: "selection",
            [
                "repository_id": repository.id, "label": finished.request.branch.label,
                "branches": state.tips.keys.sorted().joined(separator: "\n"), "mailmap": state.mailmap,
                "hidden_list": state.hiddenList, "knows_ancestry_of_tags": state.knowsAncestryOfTags,
            ], replacing: true)
    }
}
