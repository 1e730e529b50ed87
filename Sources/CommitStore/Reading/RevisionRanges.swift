import Ancestry
import Commits
import Diagnostics
import Fetching
import SQLite

/// What `git rev-list lower..upper` prints in one repository. Either end may be open.
package struct RevisionRange: Sendable {
    let repository: RepositoryIdentity
    let lower: ObjectID?
    let upper: ObjectID?

    package init(in repository: RepositoryIdentity, after lower: ObjectID?, upTo upper: ObjectID?) {
        self.repository = repository
        self.lower = lower
        self.upper = upper
    }
}

extension Snapshot {
    /// With `whole`, it is an error if the store has only the ancestry of some commits in a range.
    package func predicate(for ranges: [RevisionRange], whole: Bool) throws -> FetchPredicate {
        let ids = try ranges.flatMap { range in try connection.use { try commits(in: range, whole: whole, $0) } }
        let meanings = ranges.map { "\($0.lower?.description ?? "")..\($0.upper?.description ?? "")" }
        return Self.predicate(forIDs: ids, meaning: meanings.sorted().joined(separator: " "))
    }

    /// `meaning` says what the commits are in words that hold no row id.
    package static func predicate(forIDs ids: [CommitID], meaning: String = "") -> FetchPredicate {
        .sql("e.commit_id IN \(.list(of: ids))", meaning: meaning)
    }

    package static func predicate(forCommitsOfChange lead: CommitID) -> FetchPredicate {
        .sql("e.commit_id IN \(CommitEntity.commits(ofChange: "\(lead)"))")
    }

    /// The commit's committer date.
    package func time(of hash: ObjectID) throws -> Int? {
        let sought: SQL = "WHERE repository_id IN (SELECT repository_id FROM member) AND sha = \(hash)"
        return try connection.use {
            try $0.int("SELECT commit_time FROM commits \(sought) UNION ALL SELECT commit_time FROM waypoint \(sought)")
        }
    }

    private func commits(in range: RevisionRange, whole: Bool, _ connection: Connection) throws -> [CommitID] {
        guard let repository = try StoredRepository(key: range.repository.key, in: connection) else { return [] }
        let history = try StoredHistory(of: repository)
        let graph = history.graph
        let isBelow = range.lower.map { graph.reachable(from: [$0]) }
        let isWithin = range.upper.map { graph.reachable(from: [$0]) }
        let nodes = graph.nodes.filter { isBelow?[$0] != true && isWithin?[$0] != false }
        let lacksEnd = [range.lower, range.upper].contains { $0.map(graph.node) == .some(nil) }
        let lacksCommits = whole && range.upper != nil && nodes.contains { graph.isAncestryOnly[$0] }
        guard !lacksEnd, !lacksCommits else {
            throw Failure(
                "the store lacks commits of \(range.repository.name) that this range needs",
                remedy: "Run it on a clone of that repository, without --no-sync.")
        }
        return nodes.filter { !graph.isAncestryOnly[$0] }.map { history.commits[$0].id }
    }
}
