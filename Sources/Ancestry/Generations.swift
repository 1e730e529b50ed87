/// The commits of a graph in an order that follows their ancestry.
package struct Generations: Sendable {
    /// For each node, the length of its longest chain of parents. It orders commits made in the same second.
    package private(set) var depths: [Int32]
    /// Every node, after all its parents.
    package private(set) var parentsFirst: [CommitGraph.Node] = []

    package init(of graph: CommitGraph) {
        depths = Array(repeating: 0, count: graph.nodes.count)
        parentsFirst.reserveCapacity(depths.count)
        // A replace ref can make a cycle, which ends at a node that has been entered before.
        var isEntered = [Bool](repeating: false, count: depths.count)
        var pending: [CommitGraph.Node] = []
        for start in graph.nodes.reversed() where !isEntered[start] {
            pending.append(start)
            while let node = pending.last {
                guard isEntered[node] else {
                    isEntered[node] = true
                    graph.forEachParent(of: node) { if !isEntered[$0] { pending.append($0) } }
                    continue
                }
                pending.removeLast()
                guard depths[node] == 0 else { continue }
                var deepest: Int32 = 0
                graph.forEachParent(of: node) { deepest = max(deepest, depths[$0]) }
                depths[node] = deepest + 1
                parentsFirst.append(node)
            }
        }
    }

    /// For each of `commits`, every merge that has it behind another parent than its first, and not behind the first.
    package func merges(bringingIn commits: [CommitGraph.Node], in graph: CommitGraph) -> [[CommitGraph.Node]] {
        var merges = commits.map { _ in [CommitGraph.Node]() }
        // One pass follows as many commits as a word has bits.
        for start in stride(from: 0, to: commits.count, by: UInt64.bitWidth) {
            var contained = [UInt64](repeating: 0, count: depths.count)
            for (bit, node) in commits[start...].prefix(UInt64.bitWidth).enumerated() { contained[node] |= 1 << bit }
            for node in parentsFirst {
                var inherited: UInt64 = 0
                graph.forEachParent(of: node) { inherited |= contained[$0] }
                contained[node] |= inherited
                var brought = inherited & ~(graph.firstParent(of: node).map { contained[$0] } ?? 0)
                while brought != 0 {
                    merges[start + brought.trailingZeroBitCount].append(node)
                    brought &= brought - 1
                }
            }
        }
        return merges
    }
}
