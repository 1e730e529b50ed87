import Ancestry
import Commits
import SQLite

/// Finds the commits that are copies of each other, so that notes announce each change once.
struct CherryPicks {
    /// For each commit that says what it was picked from, that commit, if it is listed.
    private(set) var originals: [CommitGraph.Node: CommitGraph.Node] = [:]
    /// The commits of which an earlier final release has a copy.
    private(set) var shippedEarlier: Set<CommitGraph.Node> = []

    init() {}

    init(in repository: ScopedRepository) throws {
        let graph = repository.graph
        var isListed = [Bool](repeating: false, count: graph.nodes.count)
        for node in repository.listed { isListed[node] = true }
        func listed(_ hash: String?) -> CommitGraph.Node? {
            hash.flatMap(ObjectID.init).flatMap(graph.node).flatMap { isListed[$0] ? $0 : nil }
        }
        let releases = repository.releases
        var withdrawn: Set<CommitGraph.Node> = []
        try repository.inputs.stored.connection.forEachRow(
            """
            SELECT sha, picked_from, reverts FROM commits INDEXED BY commits_with_origins
            WHERE repository_id = \(repository.id) AND (picked_from IS NOT NULL OR reverts IS NOT NULL)
            """
        ) { row in
            guard let node = listed(row.text()) else { return }
            originals[node] = listed(row.optionalText())
            if let reverted = listed(row.optionalText()), releases.containing(reverted) === releases.containing(node) {
                withdrawn.insert(reverted)
            }
        }
        let declared = Dictionary(grouping: originals, by: \.value).map { original, picks in
            [original] + picks.map(\.key)
        }
        for copies in try declared + Self.lookalikes(in: repository) {
            let shipped = copies.filter { !withdrawn.contains($0) }.compactMap(releases.containing)
            for node in copies {
                let own = releases.containing(node)
                if shipped.contains(where: { $0.contents.tag.isFinal && own.map($0.isEarlier) ?? true }) {
                    shippedEarlier.insert(node)
                }
            }
        }
    }

    /// Commits of different releases with one author, author date and title, all of which a cherry-pick keeps.
    private static func lookalikes(in repository: ScopedRepository) throws -> [[CommitGraph.Node]] {
        let commits = repository.commits
        let releases = repository.releases
        var firstWithKey: [Int: CommitGraph.Node] = Dictionary(minimumCapacity: repository.listed.count)
        var namesakes: [CommitGraph.Node: [CommitGraph.Node]] = [:]
        for node in repository.listed where !repository.graph.isMerge(node) {
            guard let time = commits[node].authorTime else { continue }
            let key = time ^ commits[node].author.number << bitsOfTime
            if let first = firstWithKey[key] {
                namesakes[first, default: [first]].append(node)
            } else {
                firstWithKey[key] = node
            }
        }
        let spread = namesakes.values.filter { nodes in
            nodes.contains { releases.containing($0) !== releases.containing(nodes[0]) }
        }
        let titles = try repository.inputs.stored.connection.dictionary(
            "SELECT id, subject FROM commits WHERE id IN \(.list(of: spread.joined().map { commits[$0].id }))"
        ) { ($0.id() as CommitID, Headline($0.text()).title) }
        return spread.flatMap { Dictionary(grouping: $0) { titles[commits[$0].id] }.values }
    }

    /// Enough for any date up to the year 9999.
    private static let bitsOfTime = 38
}
