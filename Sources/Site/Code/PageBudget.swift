/// Chooses which places get a page, so that a site stays under the 20,000 files that static hosts accept.
///
/// Folders come first, the largest before the rest, and then the files that changed most often. The bar that each must
/// clear is a power of two, so it seldom moves, and pages do not come and go from night to night.
struct PageBudget {
    /// Leaves room for the kinds of page that are not counted here.
    private static let mostPages = 19_000
    /// Even a history that fills the budget by itself gets its main folders.
    private static let fewestPlaces = 300
    /// For the search index and the years of busy authors.
    private static let commitsPerExtraPage = 45

    private let allowance: Int

    init(for table: CommitTable) {
        let all = Array(table.commits.indices)
        let dayCount = all.distinctCount { table.days[$0]?.number }
        let weekCount = all.distinctCount { table.days[$0].map { $0.monday.number / 7 } }
        let directory = table.directory
        let others =
            dayCount + weekCount + directory.people.count + directory.releases.count
            + all.count / Self.commitsPerExtraPage
        allowance = max(Self.fewestPlaces, Self.mostPages - others)
    }

    /// Whether each node gets a page. The folders around one that does get one too.
    func choose(in tree: PathTree, commitCounts: [Int]) -> [Bool] {
        let nodes = tree.nodes
        var fileCounts = nodes.map { $0.kind == .folder ? 0 : 1 }
        for position in nodes.indices.reversed() {
            if let parent = nodes[position].parent { fileCounts[parent] += fileCounts[position] }
        }
        let folders = nodes.indices.filter { nodes[$0].kind == .folder }
        let fewestFiles = Self.bar(admitting: allowance, of: folders.map { fileCounts[$0] })
        var hasPage = Array(repeating: false, count: nodes.count)
        for folder in folders { hasPage[folder] = fileCounts[folder] >= fewestFiles || nodes[folder].parent == nil }

        let files = nodes.indices.filter { nodes[$0].kind == .file && nodes[$0].parent.map { hasPage[$0] } == true }
        let rest = allowance - hasPage.count { $0 }
        let fewestCommits = Self.bar(admitting: max(0, rest), of: files.map { commitCounts[$0] })
        for file in files { hasPage[file] = commitCounts[file] >= fewestCommits }
        return hasPage
    }

    /// The least power of two that at most `limit` of the values reach.
    private static func bar(admitting limit: Int, of values: [Int]) -> Int {
        var bar = 1
        while values.count(where: { $0 >= bar }) > limit { bar *= 2 }
        return bar
    }
}
