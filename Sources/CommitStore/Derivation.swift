import Commits
import SQLite
import Text

/// Brings the derived tables up to date for a scope. It works in memory and writes only the rows that differ, either
/// for the whole history or for what a sync added to it.
struct Derivation {
    /// What a sync did to a repository.
    enum Change {
        case growth(Growth)
        /// Anything else, which took the whole graph to find out.
        case other(CommitGraph)
    }

    private let connection: Connection
    private let changes: [Int: Change]
    private let fingerprint: Int
    /// With the repositories' own hidden lists.
    private var scope: Scope
    private let seats: [Member.Seat]

    /// `changes` are by repository id.
    init(_ scope: Scope, changes: [Int: Change] = [:], in connection: Connection) throws {
        (self.scope, self.changes, self.connection, fingerprint) = (scope, changes, connection, scope.fingerprint)
        let keys = Set(scope.repositories.map(\.key))
        let repositories = try StoredRepository.all(in: connection).filter { keys.contains($0.identity.key) }
        let names = Self.shortestDistinctNames(for: repositories.map(\.identity))
        let named = zip(repositories, names).sorted { ($0.1.lowercased(), $0.1) < ($1.1.lowercased(), $1.1) }
        seats = try named.indices.map { rank in
            let (repository, name) = named[rank]
            let state = try repository.state(for: scope.branch) ?? SourceState()
            let tips = state.tips.values.flatMap { $0 } + (scope.extraTips[repository.identity.key] ?? [])
            return Member.Seat(repository: repository, name: name, rank: rank, state: state, tips: tips)
        }
        for seat in seats {
            try self.scope.hidden.read(
                seat.state.hiddenList, named: "\(seat.repository.identity.name)/\(HiddenList.fileName)")
        }
    }

    /// Call it when something changes that only a whole pass can follow.
    static func invalidate(in connection: Connection) throws {
        try connection.execute(
            "UPDATE derivation SET fingerprint = NULL, pass = pass + 1; DELETE FROM ledger; DELETE FROM touch")
    }

    /// A whole pass.
    func run() throws {
        try Self.invalidate(in: connection)
        try connection.execute("DELETE FROM excluded_path; DELETE FROM member")
        let people = try People(hiding: scope.hidden.people, in: connection)
        let members = try seats.map { seat in
            let repository = seat.repository
            let graph =
                if case .other(let graph) = changes[repository.id] { graph } else {
                    try CommitGraph(repositoryID: repository.id, upTo: repository.publishedID, in: connection)
                }
            return try Member(seat, graph: graph, scope: scope, people: people)
        }
        var entries = try Entries(of: members, in: connection)
        try people.save()
        for member in members { try member.save(adding: member.listed) }
        try connection.run("DELETE FROM release WHERE repository_id NOT IN (SELECT repository_id FROM member)")
        let isFirst = try members.contains { !$0.listed.isEmpty } && !connection.exists("SELECT 1 FROM entry")
        _ = try isFirst ? connection.indexing("entry") { try entries.save() } : entries.save()
        try people.deleteOthers()
        try finish(entrySum: entries.sum)
    }

    /// Derives only what the changes added, and logs under `token` each entry that is new or looks different.
    /// Returns false if they may reach further; a whole pass must then follow, which corrects any rows written so far.
    func extend(as token: Int) throws -> Bool {
        guard let sum = try connection.int("SELECT entry_sum FROM derivation WHERE fingerprint = \(fingerprint)")
        else { return false }
        var frontiers: [Frontier] = []
        for seat in seats {
            guard let change = changes[seat.repository.id] else { continue }
            guard case .growth(let growth) = change, let frontier = try Frontier(of: seat, after: growth, in: scope)
            else { return false }
            frontiers.append(frontier)
        }
        let commits = frontiers.flatMap(\.graph.commitIDs)
        let people = try People(hiding: scope.hidden.people, continuingWith: IDRangeFilter(commits), in: connection)
        let members = try frontiers.compactMap { try $0.member(scope: scope, people: people) }
        guard members.count == frontiers.count else { return false }

        var entries = try Entries(of: members, continuingWith: commits, in: connection)
        guard try !people.hasKnownNewcomer(), try !entries.areHeldElsewhere() else { return false }
        try people.save()
        for member in members {
            try member.save(adding: member.listed.filter { entries.isNew(member.graph.nodes[$0].id) })
        }
        let added = entries.newIDs
        let written = try entries.save()
        guard let renumbered = try Entries.renumber(after: added, in: connection) else { return false }
        try History(connection).log(added: added, changed: written + renumbered, as: token)
        try finish(entrySum: sum &+ entries.sum)
        return true
    }

    private func finish(entrySum: Int) throws {
        var digest = Digest()
        try connection.forEachRow("SELECT digest FROM member ORDER BY name") { digest.add($0.int()) }
        digest.add(entrySum)
        try connection.run(
            "UPDATE derivation SET fingerprint = \(fingerprint), digest = \(digest.value), entry_sum = \(entrySum)")
    }

    private static func shortestDistinctNames(for identities: [RepositoryIdentity]) -> [String] {
        let parts = identities.map { $0.fullName.split(separator: "/") }
        return identities.indices.map { index in
            let names = (1...max(1, parts[index].count)).map { parts[index].suffix($0) }
            let distinct = names.first { name in parts.count { $0.suffix(name.count) == name } == 1 }
            return distinct?.joined(separator: "/") ?? identities[index].key
        }
    }
}
