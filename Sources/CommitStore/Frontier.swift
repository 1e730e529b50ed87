import Commits
import SQLite

/// What a repository was before a sync that removed nothing, and changed only its commits, branches and tags.
struct Growth {
    /// Of the selected branches.
    let formerTips: [ObjectID]
    let formerTags: [String: ObjectID]
    let formerLastID: Int
}

/// The part of a grown repository that must be derived: the commits beyond its entries and, if there are new release
/// tags, the unreleased ones. Each nil here means that older entries may have to change in other ways.
struct Frontier {
    private let seat: Member.Seat
    let graph: CommitGraph
    private let formerLastID: Int
    private let releases: [Releases.Release]
    private let newTags: [String: ObjectID]

    init?(of seat: Member.Seat, after growth: Growth, in scope: Scope) throws {
        let (repository, connection) = (seat.repository, seat.repository.connection)
        (self.seat, formerLastID, releases) = (seat, growth.formerLastID, try Releases.stored(for: repository))
        // Until there is a version among the releases, any tag may be one, or may unmake the others.
        let knowsRule =
            !scope.releaseTags.isEmpty || releases.contains { Releases.suffixLength(ofVersion: $0.name) != nil }
        func relevant(_ tags: [String: ObjectID]) -> [String: ObjectID] {
            knowsRule ? Releases.matching(tags, scope.releaseTags) : tags
        }
        let (formerTags, tags) = (relevant(growth.formerTags), relevant(try repository.tags()))
        newTags = tags.filter { formerTags[$0.key] == nil }
        let onlyGainedReleases = formerTags.allSatisfy { tags[$0] == $1 } && (knowsRule || newTags.isEmpty)
        let isComplete = try connection.exists(
            "SELECT 1 FROM member WHERE repository_id = \(repository.id) AND NOT is_partial")
        let isSettled: SQL = newTags.isEmpty ? "1" : "release_id IS NOT NULL"
        guard onlyGainedReleases, isComplete,
            let graph = try CommitGraph(
                repositoryID: repository.id, from: seat.tips, formerly: growth.formerTips,
                settledDepth: "(SELECT depth FROM entry WHERE commit_id = c.id AND \(isSettled))", in: connection)
        else { return nil }
        // An old tag that the branch has only now reached may belong anywhere among the releases.
        guard !formerTags.values.compactMap(graph.node).contains(where: { graph.nodes[$0].isCommit }) else {
            return nil
        }
        self.graph = graph
    }

    func member(scope: Scope, people: People) throws -> Member? {
        let member = try Member(
            seat, graph: graph, isReachable: graph.nodes.map { _ in true }, tags: newTags, after: releases,
            scope: scope, people: people)
        let (listed, latest) = (Set(member.listed), releases.last.map { $0.date ?? .max } ?? .min)
        let tagsComeLast = newTags.values.allSatisfy { hash in
            graph.node(hash).map { listed.contains($0) && graph.nodes[$0].time ?? .min > latest } == true
        }
        // A release may already contain a commit that the store knew from another branch or through a tag.
        let knewOne = try seat.repository.connection.exists(
            """
            SELECT 1 FROM \(.table(of: member.listed.map { graph.nodes[$0].id })) batch
            CROSS JOIN commits c ON c.id = batch.value WHERE c.id NOT IN (SELECT commit_id FROM entry)
            AND (c.id <= \(formerLastID)
                OR EXISTS (SELECT 1 FROM waypoint w WHERE w.repository_id = c.repository_id AND w.sha = c.sha))
            """)
        return tagsComeLast && !knewOne ? member : nil
    }
}
