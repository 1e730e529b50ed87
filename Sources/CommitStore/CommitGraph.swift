import Commits
import SQLite

/// One repository's ancestry, with the numbers that derivation needs, in flat arrays.
struct CommitGraph {
    struct Node {
        let hash: ObjectID
        /// Zero for a waypoint or a settled commit.
        var id = 0
        var digest = 0
        var time: Int?
        var authorIdentity: Int32 = 0
        var committerIdentity: Int32 = 0
        var messageSize: Int32 = 0
        var hourOfWeek: UInt8?
        var size = ChangeSize()
        /// Above zero for a settled commit, which stands for an ancestry that the graph leaves out.
        var settledDepth: Int32 = 0

        var isCommit: Bool { id != 0 }
    }

    /// The rows that a graph is made of, which can be read bit by bit as they are stored.
    struct Rows {
        private static let columns: SQL = """
            sha, parents, commit_time, id, digest, author_identity, committer_identity, message_size,
            (author_time + author_offset * 60 + 3 * 86400) / 3600 % 168, file_count, additions, deletions
            """

        private let repositoryID: Int
        private var lastID = 0
        fileprivate var nodes: [Node] = []
        fileprivate var parentStarts: [Int32] = [0]
        fileprivate var parentHashes: [ObjectID] = []

        init(repositoryID: Int) { self.repositoryID = repositoryID }

        /// Adds the commits that were stored since the last call, up to the id `limit`.
        mutating func addCommits(upTo limit: Int = .max, in connection: Connection) throws {
            let own: SQL =
                lastID == 0
                ? "FROM commits INDEXED BY commits_by_reading WHERE repository_id = \(repositoryID)"
                : "FROM commits WHERE id > \(lastID) AND +repository_id = \(repositoryID)"
            if lastID == 0, let count = try connection.int("SELECT count(*) \(own)") {
                nodes.reserveCapacity(count * 5 / 4)
                parentHashes.reserveCapacity(count * 2)
            }
            try connection.forEachRow("SELECT \(Self.columns) \(own) AND id <= \(limit)") { try addCommit(in: $0) }
        }

        /// Adds what `tips` lead to, up to and including settled commits. Returns false if one is not stored.
        fileprivate mutating func addCommits(from tips: [ObjectID], settledDepth: SQL, in connection: Connection)
            throws -> Bool
        {
            var (pending, seen): ([ObjectID], Set<ObjectID>) = (tips, [])
            while let hash = pending.popLast() {
                guard seen.insert(hash).inserted else { continue }
                let (nodeCount, parentCount) = (nodes.count, parentHashes.count)
                try connection.forEachRow(
                    """
                    SELECT \(settledDepth), \(Self.columns) FROM commits c
                    WHERE repository_id = \(repositoryID) AND sha = \(hash)
                    """
                ) { row in
                    guard let depth = row.optionalInt() else { return try addCommit(in: row) }
                    nodes.append(Node(hash: hash, settledDepth: Int32(clamping: depth)))
                    parentStarts.append(Int32(parentCount))
                }
                guard nodes.count > nodeCount else { return false }
                pending += parentHashes[parentCount...]
            }
            return true
        }

        private mutating func addCommit(in row: Statement) throws {
            var node = try node(in: row)
            (node.id, node.digest) = (row.int(), row.int())
            (node.authorIdentity, node.committerIdentity) = (Int32(clamping: row.int()), Int32(clamping: row.int()))
            node.messageSize = Int32(clamping: row.int())
            (node.hourOfWeek, node.size) = (row.optionalInt().map(UInt8.init(clamping:)), row.changeSize())
            nodes.append(node)
            lastID = max(lastID, node.id)
        }

        fileprivate mutating func addWaypoints(in connection: Connection) throws {
            try connection.forEachRow(
                "SELECT sha, parents, commit_time FROM waypoint WHERE repository_id = \(repositoryID)"
            ) { nodes.append(try node(in: $0)) }
        }

        private mutating func node(in row: Statement) throws -> Node {
            var node = Node(hash: try row.hash())
            try row.appendHashes(to: &parentHashes)
            parentStarts.append(Int32(parentHashes.count))
            node.time = row.optionalInt()
            return node
        }
    }

    let nodes: [Node]
    /// Node `n` has the parents from `parentStarts[n]` to `parentStarts[n + 1]`; -1 is one that is not stored.
    private let parentStarts: [Int32]
    private var parentNodes: [Int32] = []
    /// Open addressing into `nodes`, a tenth the size of a dictionary.
    private var slots: [Int32]

    /// Leaves out commits with an id above `lastID`.
    init(repositoryID: Int, upTo lastID: Int, in connection: Connection) throws {
        try self.init(completing: Rows(repositoryID: repositoryID), upTo: lastID, in: connection)
    }

    init(completing rows: consuming Rows, upTo lastID: Int = .max, in connection: Connection) throws {
        try rows.addCommits(upTo: lastID, in: connection)
        try rows.addWaypoints(in: connection)
        self.init(rows)
    }

    /// Only what lies between `tips` and the settled commits: those `c` for which `settledDepth` is not null.
    /// Nil if history is cut off before it gets there, or if it lacks one of `formerTips`, as after a rewrite.
    init?(
        repositoryID: Int, from tips: [ObjectID], formerly formerTips: [ObjectID], settledDepth: SQL,
        in connection: Connection
    ) throws {
        var rows = Rows(repositoryID: repositoryID)
        guard try rows.addCommits(from: tips, settledDepth: settledDepth, in: connection) else { return nil }
        self.init(rows)
        guard formerTips.allSatisfy({ node($0) != nil }) else { return nil }
    }

    private init(_ rows: consuming Rows) {
        (nodes, parentStarts) = (rows.nodes, rows.parentStarts)
        slots = Array(repeating: -1, count: 2 << (Int.bitWidth - nodes.count.leadingZeroBitCount))
        // A commit comes before a waypoint of the same hash, and wins.
        for index in nodes.indices.reversed() { slots[slot(for: nodes[index].hash)] = Int32(index) }
        parentNodes = rows.parentHashes.map { slots[slot(for: $0)] }
    }

    var commitIDs: [Int] { nodes.compactMap { $0.isCommit ? $0.id : nil } }

    func node(_ hash: ObjectID) -> Int? {
        let index = Int(slots[slot(for: hash)])
        return index < 0 ? nil : index
    }

    func waypoint(_ hash: ObjectID) -> AncestryOnlyCommit? {
        node(hash).map { node in
            let parents = parentNodes[parentPositions(of: node)].filter { $0 >= 0 }.map { nodes[Int($0)].hash }
            return AncestryOnlyCommit(hash: hash, parents: parents, time: nodes[node].time)
        }
    }

    func isMerge(_ node: Int) -> Bool { parentPositions(of: node).count > 1 }

    /// Whether the history is cut off behind this commit.
    func lacksParent(_ node: Int) -> Bool {
        parentNodes[parentPositions(of: node)].contains {
            $0 < 0 || (!nodes[Int($0)].isCommit && nodes[Int($0)].settledDepth == 0)
        }
    }

    /// Visits `starts` and their ancestors, going on behind each node for which `enter` returns true.
    func walk(from starts: [ObjectID], enter: (Int) -> Bool) {
        var pending = starts.compactMap(node)
        while let node = pending.popLast() {
            guard enter(node) else { continue }
            for position in parentPositions(of: node) where parentNodes[position] >= 0 {
                pending.append(Int(parentNodes[position]))
            }
        }
    }

    func reachable(from starts: [ObjectID]) -> [Bool] {
        var isReached = [Bool](repeating: false, count: nodes.count)
        walk(from: starts) { node in
            defer { isReached[node] = true }
            return !isReached[node]
        }
        return isReached
    }

    /// The length of the longest chain of parents from each node, which orders commits made in the same second.
    func depths() -> [Int32] {
        let (unseen, open): (Int32, Int32) = (-1, 0)
        var depths = [Int32](repeating: unseen, count: nodes.count)
        var pending: [Int] = []
        for start in nodes.indices.reversed() where depths[start] == unseen {
            pending.append(start)
            while let node = pending.last {
                if depths[node] == unseen { depths[node] = open }
                var (deepest, waiting) = (Int32(0), false)
                for position in parentPositions(of: node) where parentNodes[position] >= 0 {
                    let parent = Int(parentNodes[position])
                    if depths[parent] == unseen { pending.append(parent) }
                    waiting = waiting || depths[parent] == unseen
                    deepest = max(deepest, depths[parent])
                }
                if !waiting { depths[pending.removeLast()] = max(deepest + 1, nodes[node].settledDepth) }
            }
        }
        return depths
    }

    /// Where history that is cut off behind `tips` may go on: the newest commits of the branch as it was that are no
    /// newer than the horizon. The source would have shown any newer one, unless it was rewritten away.
    func tipsBeyondGap(from tips: [ObjectID], formerly oldTips: [ObjectID], horizon: Int) -> [ObjectID] {
        var isSeen = reachable(from: tips)
        guard nodes.indices.contains(where: { isSeen[$0] && lacksParent($0) }) else { return [] }
        var kept: [ObjectID] = []
        walk(from: oldTips) { node in
            guard !isSeen[node] else { return false }
            isSeen[node] = true
            if nodes[node].time ?? .min <= horizon { kept.append(nodes[node].hash) }
            return nodes[node].time ?? .min > horizon
        }
        return kept.sorted()
    }

    private func parentPositions(of node: Int) -> Range<Int> { Int(parentStarts[node])..<Int(parentStarts[node + 1]) }

    private func slot(for hash: ObjectID) -> Int {
        var slot = hash.leadingBits & (slots.count - 1)
        while slots[slot] >= 0, nodes[Int(slots[slot])].hash != hash { slot = (slot + 1) & (slots.count - 1) }
        return slot
    }
}
