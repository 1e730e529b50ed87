import Commits
import Fetching
import SQLite

package struct ReleaseRecord: Sendable {
    package let id: ReleaseID
    package let repository: RepositoryID
    package let name: String
    /// The prefix of its tags; empty for the series that covers the whole repository.
    package let series: String
    /// Whether `release.name` goes by its series unless a run names another.
    package let isLeading: Bool
    package let isFinal: Bool
    /// False if some of its commits lie on a branch that the scope does not cover.
    package let isWhole: Bool
    /// Whether the selected branches contain its tag.
    package let isOnBranch: Bool
    package let date: Int?
    /// Its place in its series, by version.
    package let rank: Int
    /// The highest earlier release.
    package let previous: String?
}

extension Snapshot {
    /// Newest first.
    package func releases() throws -> [ReleaseRecord] {
        try rows(
            """
            SELECT v.id, v.repository_id, v.name, series, is_leading, is_final, is_whole, is_on_branch, v.date,
                rank, previous
            FROM release v JOIN member r USING (repository_id) ORDER BY v.date DESC, v.position DESC, r.name
            """
        ) {
            ReleaseRecord(
                id: $0.id(), repository: $0.id(), name: $0.text(), series: $0.text(), isLeading: $0.flag(),
                isFinal: $0.flag(), isWhole: $0.flag(), isOnBranch: $0.flag(), date: $0.optionalInt(), rank: $0.int(),
                previous: $0.optionalText())
        }
    }

    /// The commits that a release holds, hidden ones too, in no particular order.
    package func commits(in release: ReleaseID) throws -> [CommitID] {
        try connection.use { try $0.commits(in: release) }
    }

    /// The commits that a package's series covers, released or not.
    package func commits(ofPackage release: ReleaseRecord) throws -> [CommitID] {
        try rows(
            "SELECT commit_ids FROM package WHERE repository_id = \(release.repository) AND series = \(release.series)"
        ) { [Int](json: $0.text()).map(CommitID.init) }.first ?? []
    }

    /// The people, not bots, who wrote or co-authored the changes that these commits lead, A to Z.
    package func writers(ofChanges leads: [CommitID]) throws -> [(name: String, isFirst: Bool)] {
        try rows(
            """
            WITH leads AS (SELECT value FROM \(.table(of: leads))), written AS (
                SELECT commit_id FROM entry WHERE commit_id IN leads AND NOT is_merge
                UNION SELECT main_id FROM entry WHERE commit_id IN leads
                UNION SELECT commit_id FROM entry WHERE request_id IN leads)
            SELECT a.name, max(is_first) AND NOT \(CommitEntity.isPartial) FROM (
                SELECT author_id, is_first FROM entry WHERE commit_id IN written
                UNION ALL SELECT author_id, 0 FROM entry_credit WHERE commit_id IN written AND role = \(Credit.coauthorRole)
            ) e JOIN author a ON a.id = e.author_id
            WHERE NOT a.is_bot AND a.name <> '' GROUP BY a.id ORDER BY a.lowercase_name, a.name
            """
        ) { ($0.text(), $0.flag()) }
    }
}

extension Connection {
    func commits(in release: ReleaseID) throws -> [CommitID] {
        try rows("SELECT commit_ids FROM release WHERE id = \(release)") { [Int](json: $0.text()).map(CommitID.init) }
            .first ?? []
    }
}
