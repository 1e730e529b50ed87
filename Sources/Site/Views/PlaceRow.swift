import Rendering

/// A file or a folder, with how often it changed.
struct PlaceRow: TemplateContext {
    private static let shownAuthors = 3

    private let totals: PathTotals
    private let commits: CommitList
    /// The highest count in the list, which gets the full bar.
    private let largest: Int
    private let links: PlaceLinks

    /// The files or folders that most of the commits changed.
    static func busiest(_ level: PathTotals.Level, among commits: CommitList, limit: Int, links: PlaceLinks)
        throws -> [PlaceRow]
    {
        let busiest = try commits.busiest(level, limit: limit)
        return busiest.map {
            PlaceRow(
                totals: $0, commits: CommitList($0.indices, in: commits.table), largest: busiest[0].indices.count,
                links: links)
        }
    }

    private var directory: Directory { commits.table.directory }

    private var hasLineCounts: Bool { commits.indices.contains { commits.table.commits[$0].size.additions != nil } }

    static let variables: Variables<Self> = [
        "name": .text { $0.totals.name.path.text.isEmpty ? "(top-level files)" : $0.totals.name.path.text },
        "path": .text { $0.links.address(of: $0.totals.name) },
        "repository": .object { $0.directory.repositoriesByID[$0.totals.name.repository] },
        "commitCount": .number { $0.commits.count },
        "bar": .text { percent($0.commits.count, of: $0.largest) },
        "additions": .number { $0.hasLineCounts ? $0.totals.additions : nil },
        "deletions": .number { $0.hasLineCounts ? $0.totals.deletions : nil },
        "authors": .list { row in row.commits.mainAuthors(limit: shownAuthors).map { row.directory.view(of: $0.person) }
        },
    ]
}
