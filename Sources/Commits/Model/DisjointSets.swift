/// The numbers below a count, in groups that can be joined.
package struct DisjointSets: Sendable {
    /// For each number, one that it was joined to, or itself.
    private var parents: [Int]

    package init(count: Int) { parents = Array(0..<count) }

    package mutating func join(_ number: Int, to other: Int) {
        let joined = root(of: number)
        parents[joined] = root(of: other)
    }

    /// Equal for the numbers of one group.
    package mutating func root(of number: Int) -> Int {
        var root = number
        while parents[root] != root {
            parents[root] = parents[parents[root]]
            root = parents[root]
        }
        return root
    }
}
