import Commits

/// How each commit came onto a branch.
///
///     A ─── B ─────── M     the first-parent line
///      ╲             ╱
///       C ─── N ─── E
///        ╲   ╱
///          D
///
/// A, B and M land by themselves. C, D, N and E land with M, whatever their own dates. D was merged by N, and C, N and
/// E by M.
package struct Landing: Sendable {
    private struct Arrival {
        let landedBy: Int32
        let mergedBy: Int32?
    }

    private var arrivals: [Arrival?]

    /// A commit that several tips contain lands on the first of them.
    package init(on tips: [ObjectID], in graph: CommitGraph) {
        arrivals = Array(repeating: nil, count: graph.nodes.count)
        for tip in tips.compactMap(graph.node) {
            // A line is pushed newest first, so each merge is opened after all that came before it.
            var merges = claimLine(from: tip, mergedBy: nil, in: graph)
            while let merge = merges.popLast() {
                for side in graph.parents(of: merge) { merges += claimLine(from: side, mergedBy: merge, in: graph) }
            }
        }
    }

    /// The commit on the first-parent line that brought this one in. Nil if no tip contains it.
    package func landedBy(_ node: CommitGraph.Node) -> CommitGraph.Node? { arrivals[node].map { Int($0.landedBy) } }

    /// The innermost merge that brought it in. Nil on the first-parent line.
    package func mergedBy(_ node: CommitGraph.Node) -> CommitGraph.Node? { arrivals[node]?.mergedBy.map(Int.init) }

    /// Follows first parents as far as they are unclaimed, and returns the merges among them.
    private mutating func claimLine(from start: CommitGraph.Node, mergedBy merge: Int?, in graph: CommitGraph)
        -> [CommitGraph.Node]
    {
        var merges: [CommitGraph.Node] = []
        let landedBy = merge.flatMap(landedBy)
        for node in sequence(first: start, next: graph.firstParent) {
            guard arrivals[node] == nil else { break }
            arrivals[node] = Arrival(landedBy: Int32(landedBy ?? node), mergedBy: merge.map(Int32.init))
            if graph.isMerge(node) { merges.append(node) }
        }
        return merges
    }
}
