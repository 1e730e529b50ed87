/// Gathers commits into changes: a pull request, or a commit that came by none.
///
/// The commit that stands for a change is its lead. A merge that names a pull request leads the commits that it brought
/// in, less those of pull requests nested inside it. Any other commit leads itself, except for a merge.
package struct ChangeLeads: Sendable {
    private var leads: [Int32?] = []
    /// By each merge that leads any.
    package private(set) var members: [CommitGraph.Node: [CommitGraph.Node]] = [:]

    package init() {}

    /// `release` is equal for commits of one release. What an earlier release had is no part of a later pull request.
    package init(
        of nodes: [CommitGraph.Node], in graph: CommitGraph, landing: Landing,
        pullRequest: (CommitGraph.Node) -> Int?, release: (CommitGraph.Node) -> Int?
    ) {
        leads = Array(repeating: nil, count: graph.nodes.count)
        var isRequest = [Bool](repeating: false, count: graph.nodes.count)
        for node in nodes where graph.isMerge(node) { isRequest[node] = pullRequest(node) != nil }
        // Merges can nest as deep as a history is long, so each is looked through once.
        var enclosing: [CommitGraph.Node: CommitGraph.Node?] = [:]
        func request(around node: CommitGraph.Node) -> CommitGraph.Node? {
            var passed: [CommitGraph.Node] = []
            var found = landing.mergedBy(node)
            while let merge = found, !isRequest[merge] {
                passed.append(merge)
                found = enclosing[merge] ?? landing.mergedBy(merge)
            }
            for merge in passed { enclosing[merge] = .some(found) }
            return found
        }
        for node in nodes where !graph.isMerge(node) {
            guard let merge = request(around: node), release(merge) == release(node),
                pullRequest(node) == nil || pullRequest(node) == pullRequest(merge)
            else {
                leads[node] = Int32(node)
                continue
            }
            leads[node] = Int32(merge)
            leads[merge] = Int32(merge)
            members[merge, default: []].append(node)
        }
    }

    /// Nil for a merge that is no change.
    package func lead(of node: CommitGraph.Node) -> CommitGraph.Node? { leads[node].map { Int($0) } }
}
