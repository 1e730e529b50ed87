import CommitStore
import Commits
import Fetching
import SQLite
import Testing
import Text

/// A history in memory, for tests of the store that run too many syncs to ask git for each.
struct MemorySource: CommitSource {
    var identity = RepositoryIdentity(key: "example.org/team/app", fullName: "example.org/team/app", forge: nil)
    var commits: [ObjectID: Commit] = [:]
    var branches: [String: ObjectID] = [:]
    var tags: [String: ObjectID] = [:]
    var mailmap = ""
    /// An API names the tags but does not say what lies behind them.
    var knowsAncestryOfTags = true

    @discardableResult mutating func add(
        _ message: String, by name: String = "Ada", at time: Int? = nil, files: [FileChange]? = [],
        parents: [ObjectID]? = nil,
        on branch: String = "main"
    ) throws -> ObjectID {
        let digits = String(
            Digest(of: [message, identity.key, "\(commits.count)"]).value.magnitude | 1 << 63, radix: 16)
        let hash = try #require(ObjectID(digits + digits + digits.prefix(8)))
        let signature = Signature(
            Identity(name: name, email: "\(name.lowercased())@example.org"),
            time: time ?? firstTime + 3600 * commits.count, offset: 0)
        commits[hash] = Commit(
            hash: hash, parents: parents ?? branches[branch].map { [$0] } ?? [], author: signature,
            committer: signature,
            message: message, changes: files.map(Changes.init(counted:)))
        branches[branch] = hash
        return hash
    }

    func history(of branch: String = "main") -> [Commit] { history(from: branches[branch].map { [$0] } ?? []) }

    private func history(from tips: [ObjectID]) -> [Commit] {
        var (pending, seen): (_, Set<ObjectID>) = (tips, [])
        while let hash = pending.popLast() { if seen.insert(hash).inserted { pending += commits[hash]?.parents ?? [] } }
        return seen.sorted().compactMap { commits[$0] }
    }

    func read(_ request: SyncRequest, into target: any SyncTarget) throws -> SourceState {
        let (branch, reading) = (request.branch == .head ? "main" : request.branch.label, ImportVersion(value: 1))
        try target.save(
            target.unread(history(of: branch).map(\.hash), as: reading).compactMap { commits[$0] }, as: reading)
        var state = SourceState()
        state.tips = branches.filter { $0.key == branch }.mapValues { [$0] }
        (state.branchNames, state.tags, state.mailmap) = (Set(branches.keys), tags, mailmap)
        state.knowsAncestryOfTags = knowsAncestryOfTags
        guard knowsAncestryOfTags else { return state }
        state.ancestryOnlyCommits = try target.unknown(history(from: Array(tags.values)).map(\.hash)).compactMap {
            hash in
            commits[hash].map { AncestryOnlyCommit(hash: hash, parents: $0.parents, time: $0.committer.time) }
        }
        return state
    }
}

extension Store {
    @discardableResult func sync(_ source: some CommitSource, scope: Scope? = nil) throws -> [SyncOutcome] {
        try sync([source], scope: scope ?? Scope([source.identity]))
    }

    @discardableResult func sync(_ sources: [some CommitSource], scope: Scope) throws -> [SyncOutcome] {
        let imports = try sources.map { try importCommits(from: $0, SyncRequest(branch: scope.branch)) }
        return try publish(imports, for: scope, at: firstTime)
    }

    /// The values at `keyPaths` of each fetched commit, in section order.
    func values(_ keyPaths: [String], _ request: FetchRequest = FetchRequest(), in scope: Scope) throws -> [[SQLValue]]
    {
        var projection = Projection(of: CommitEntity.usual)
        let columns = try keyPaths.map { try projection.add($0).column }
        return try deriveAndRead(scope) { snapshot in
            var rows: [[SQLValue]] = []
            try snapshot.forEachBatch(of: projection, withIDs: snapshot.fetch(plan(request)).sections.flatMap(\.ids)) {
                batch in
                rows += (0..<batch.rowCount).map { row in columns.map { batch.value(of: $0, row: row) } }
            }
            return rows
        }
    }

    func texts(_ keyPath: String, matching predicate: FetchPredicate = .all([]), in scope: Scope) throws -> [String] {
        try values([keyPath], FetchRequest(matching: predicate, sortedBy: [SortKey("date")]), in: scope).map {
            $0[0].text ?? "nil"
        }
    }
}

func plan(_ request: FetchRequest) throws -> FetchPlan { try query(request).plan }

func query(_ request: FetchRequest) throws -> Query {
    try Query(request) { try TimeReader(zone: .utc, now: firstTime + 86400).span(of: $0) ?? 0..<0 }
}
