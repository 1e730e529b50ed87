import Commits
import SQLite

/// What the store holds of one of a scope's repositories.
struct RepositoryInputs {
    let stored: StoredRepository
    /// With the links that the scope gives it.
    let identity: RepositoryIdentity
    /// As much of its full name as tells it from the scope's others.
    let name: String
    /// Its place among those, by name.
    let rank: Int
    let state: SourceState
    let history: StoredHistory
    /// The main branch's first, and those that the scope adds last.
    let tips: [ObjectID]

    /// In order of name.
    static func all(in scope: Scope, histories: [RepositoryID: StoredHistory], connection: Connection) throws
        -> [RepositoryInputs]
    {
        let forges = Dictionary(scope.repositories.map { ($0.key, $0.forge) }) { first, _ in first }
        let repositories = try StoredRepository.all(in: connection).filter { forges[$0.identity.key] != nil }
        let names = shortestDistinctNames(for: repositories.map(\.identity))
        let named = zip(repositories, names).sorted { ($0.1.lowercased(), $0.1) < ($1.1.lowercased(), $1.1) }
        return try named.indices.map { rank in
            let (stored, name) = named[rank]
            let key = stored.identity.key
            let state = try stored.state(for: scope.branch) ?? SourceState()
            return RepositoryInputs(
                stored: stored,
                identity: RepositoryIdentity(key: key, fullName: stored.identity.fullName, forge: forges[key] ?? nil),
                name: name, rank: rank, state: state, history: try histories[stored.id] ?? StoredHistory(of: stored),
                tips: state.tipsFromMain + (scope.extraTips[key] ?? []))
        }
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

extension SourceState {
    /// The tips of the selected branches, the main branch's first.
    var tipsFromMain: [ObjectID] {
        let usualMainBranches = ["main", "master", "trunk"]
        func precedence(of branch: String) -> Int {
            usualMainBranches.firstIndex { branch.hasSuffix("/" + $0) } ?? usualMainBranches.count
        }
        return tips.sorted { (precedence(of: $0.key), $0.key) < (precedence(of: $1.key), $1.key) }.flatMap(\.value)
    }
}
