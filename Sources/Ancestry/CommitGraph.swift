import Commits

/// Which commits of one repository descend from which, in flat arrays.
///
/// A commit is known here by its `Node`, the position at which it was added, so whatever else is known of the commits
/// can be kept in plain arrays beside the graph. `reachable(from: [tip])`, for example, returns one flag for each node,
/// set for the commits that `git rev-list tip` would print.
package struct CommitGraph: Sendable {
    package typealias Node = Int

    /// Collects commits in any order.
    package struct Builder {
        /// Append a commit's parents here, then call `add`.
        package var parentHashes: [ObjectID] = []
        fileprivate var parentStarts: [Int32] = [0]
        fileprivate var hashes: [ObjectID] = []
        fileprivate var times: [Int?] = []
        fileprivate var isAncestryOnly: [Bool] = []

        package init() {}

        package mutating func add(_ hash: ObjectID, time: Int?, isAncestryOnly: Bool = false) {
            hashes.append(hash)
            times.append(time)
            self.isAncestryOnly.append(isAncestryOnly)
            parentStarts.append(Int32(parentHashes.count))
        }
    }

    /// Stands for a parent that the graph lacks, and for a free slot.
    private static let absent: Int32 = -1

    package let hashes: [ObjectID]
    /// Committer dates.
    package let times: [Int?]
    /// Set for a commit of which nothing else is known, such as one on a release branch.
    package let isAncestryOnly: [Bool]
    /// Node `n` has the parents from `parentStarts[n]` to `parentStarts[n + 1]`.
    private let parentStarts: [Int32]
    private var parentNodes: [Int32] = []
    /// Open addressing into `hashes`, a tenth the size of a dictionary.
    private var slots: [Int32]

    /// Of two commits with one hash, the first that was added is found.
    package init(_ builder: consuming Builder) {
        hashes = builder.hashes
        times = builder.times
        isAncestryOnly = builder.isAncestryOnly
        parentStarts = builder.parentStarts
        slots = Array(repeating: Self.absent, count: 2 << (Int.bitWidth - hashes.count.leadingZeroBitCount))
        for node in hashes.indices.reversed() { slots[slot(for: hashes[node])] = Int32(node) }
        parentNodes = builder.parentHashes.map { slots[slot(for: $0)] }
    }

    package var nodes: Range<Node> { hashes.indices }

    package func node(_ hash: ObjectID) -> Node? { Self.node(slots[slot(for: hash)]) }

    /// Those that the graph has, in order.
    package func parents(of node: Node) -> [Node] { parentNodes[parentPositions(of: node)].compactMap(Self.node) }

    package func firstParent(of node: Node) -> Node? {
        parentPositions(of: node).first.flatMap { Self.node(parentNodes[$0]) }
    }

    /// Like `parents(of:)`, without making an array.
    @inline(__always) func forEachParent(of node: Node, _ body: (Node) -> Void) {
        for position in parentPositions(of: node) where parentNodes[position] != Self.absent {
            body(Node(parentNodes[position]))
        }
    }

    package func isMerge(_ node: Node) -> Bool { parentPositions(of: node).count > 1 }

    /// Whether the history is cut off behind this commit.
    package func lacksParent(_ node: Node) -> Bool {
        parentPositions(of: node).contains { parentNodes[$0] == Self.absent || isAncestryOnly[Node(parentNodes[$0])] }
    }

    /// Visits `starts` and their ancestors, going on behind each node for which `enter` returns true.
    package func walk(from starts: [Node], enter: (Node) -> Bool) {
        var pending = starts
        while let node = pending.popLast() {
            if enter(node) { forEachParent(of: node) { pending.append($0) } }
        }
    }

    package func reachable(from starts: [ObjectID]) -> [Bool] {
        var isReached = [Bool](repeating: false, count: hashes.count)
        walk(from: starts.compactMap(node)) { node in
            defer { isReached[node] = true }
            return !isReached[node]
        }
        return isReached
    }

    /// Where history that is cut off behind `tips` may go on: the newest commits of the branch as it was that are no
    /// newer than the cutoff. The source would have shown any newer one, unless it was rewritten away.
    package func tipsBeyondGap(from tips: [ObjectID], formerly oldTips: [ObjectID], cutoff: Int) -> [ObjectID] {
        var isSeen = reachable(from: tips)
        guard nodes.contains(where: { isSeen[$0] && lacksParent($0) }) else { return [] }
        var kept: [ObjectID] = []
        walk(from: oldTips.compactMap(node)) { node in
            guard !isSeen[node] else { return false }
            isSeen[node] = true
            let isNewer = times[node] ?? .min > cutoff
            if !isNewer { kept.append(hashes[node]) }
            return isNewer
        }
        return kept.sorted()
    }

    private static func node(_ stored: Int32) -> Node? { stored == absent ? nil : Node(stored) }

    private func parentPositions(of node: Node) -> Range<Int> { Int(parentStarts[node])..<Int(parentStarts[node + 1]) }

    private func slot(for hash: ObjectID) -> Int {
        var slot = hash.leadingBits & (slots.count - 1)
        while let node = Self.node(slots[slot]), hashes[node] != hash { slot = (slot + 1) & (slots.count - 1) }
        return slot
    }
}
