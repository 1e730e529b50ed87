import Ancestry
import Commits
import SQLite
import Text

/// Where the subjects of a repository's hidden commits come back: in the merges that brought them in and in their
/// reverts, and then in the merges and reverts of those. Other commits with the same subject are left alone.
struct Quotations {
    private struct Revert {
        let node: CommitGraph.Node
        let subject: String
        /// Nil if the store lacks the commit that it names, as it does after a rebase.
        let target: CommitGraph.Node?
    }

    /// The texts to take out of each commit's message.
    private(set) var byNode: [CommitGraph.Node: Set<String>] = [:]
    private let repository: ScopedRepository
    private let connection: Connection

    init(in repository: ScopedRepository, connection: Connection) throws {
        self.repository = repository
        self.connection = connection
        guard !repository.hidden.isEmpty else { return }
        var spreading = Dictionary(uniqueKeysWithValues: try repository.hidden.map { ($0, try ownTexts(of: $0)) })
        let reverts = try reverts()
        while !spreading.isEmpty {
            let sources = Array(spreading.keys)
            var found: [CommitGraph.Node: Set<String>] = [:]
            for (source, merges) in zip(
                sources, repository.generations.merges(bringingIn: sources, in: repository.graph))
            {
                for merge in merges { found[merge, default: []].formUnion(spreading[source] ?? []) }
            }
            let everyText = Set(spreading.values.joined())
            for revert in reverts {
                let texts =
                    revert.target.map { spreading[$0] ?? [] }
                    ?? everyText.filter { revert.subject.contains(bytesOf: "\"\($0)") }
                found[revert.node, default: []].formUnion(texts)
            }
            spreading = try keepQuoted(found)
        }
    }

    /// Notes the texts that each commit really has, and returns those that were not known before.
    private mutating func keepQuoted(_ candidates: [CommitGraph.Node: Set<String>]) throws -> [Int: Set<String>] {
        var new: [CommitGraph.Node: Set<String>] = [:]
        for (node, texts) in candidates where !texts.isEmpty && !repository.graph.isAncestryOnly[node] {
            let message = try message(of: node)
            let quoted = texts.subtracting(byNode[node] ?? []).filter { Redactor.isQuoted($0, in: message) }
            guard !quoted.isEmpty else { continue }
            byNode[node, default: []].formUnion(quoted)
            new[node] = quoted
        }
        return new
    }

    private func ownTexts(of node: CommitGraph.Node) throws -> Set<String> {
        let message = Message(try message(of: node))
        return Set([message.subject] + message.titles).subtracting([""])
    }

    private func message(of node: CommitGraph.Node) throws -> String {
        let id = repository.commits[node].id
        return try connection.rows("SELECT text FROM message WHERE commit_id = \(id)") { $0.text() }.first ?? ""
    }

    private func reverts() throws -> [Revert] {
        let graph = repository.graph
        return try connection.rows(
            """
            SELECT c.sha, c.subject, (
                SELECT t.sha FROM commits t WHERE t.repository_id = c.repository_id
                AND t.sha BETWEEN c.reverts AND c.reverts || 'g')
            FROM commits c WHERE c.repository_id = \(repository.id)
            AND (c.reverts IS NOT NULL OR c.subject LIKE '%revert%' OR c.subject LIKE 'reapply%')
            """
        ) { row in
            let node = graph.node(try row.hash())
            let subject = row.text()
            let target = ObjectID(row.text()).flatMap(graph.node).flatMap {
                repository.landing.landedBy($0) == nil ? nil : $0
            }
            return node.map { Revert(node: $0, subject: subject, target: target) }
        }.compactMap { $0 }
    }
}
