import Commits
import SQLite
import Text

/// The members' listed commits, as rows of `entry`.
struct Entries {
    private struct Entry {
        let member: Int32
        let node: Int32
        let time: Int
        let depth: Int32
        let hashBits: Int
        /// The entry that counts for people, which is another repository's if that shares the commit.
        var primary: Int32
        var isShared = false
        var ordinal: Int32 = 0
    }

    /// What saving adds to the sum of all entries' digests.
    private(set) var sum = 0
    private let connection: Connection
    private let members: [Member]
    private var entries: [Entry] = []
    private var stored: IDTable<(digest: Int, ordinal: Int32)>

    /// Adds the commits to their people's totals. With `commits`, the rows of all others stay as they are, and those
    /// that have a row count as added already.
    init(of members: [Member], continuingWith commits: [Int]? = nil, in connection: Connection) throws {
        (self.members, self.connection) = (members, connection)
        let rows: SQL = commits.map { "entry WHERE commit_id IN \(.list(of: $0))" } ?? "entry"
        stored = IDTable(
            from: try connection.int("SELECT min(commit_id) FROM \(rows)"),
            through: try connection.int("SELECT max(commit_id) FROM \(rows)"))
        try connection.forEachRow("SELECT commit_id, digest, ordinal FROM \(rows)") { row in
            let (id, digest) = (row.int(), row.int())
            stored[id] = (digest, row.int32())
            if commits != nil { sum &-= digest }
        }
        list()
        count(skippingStored: commits != nil)
    }

    func isNew(_ commitID: Int) -> Bool { stored[commitID] == nil }

    var newIDs: [Int] { entries.map(commitID).filter(isNew) }

    /// Whether another member of the scope has one of the commits too.
    func areHeldElsewhere() throws -> Bool {
        try connection.exists(
            """
            SELECT 1 FROM \(.table(of: entries.map(commitID))) batch CROSS JOIN commits c ON c.id = batch.value
            CROSS JOIN member r ON r.repository_id <> c.repository_id
            CROSS JOIN commits t ON t.repository_id = r.repository_id AND t.sha = c.sha
            """)
    }

    /// Writes the rows that differ and returns their ids. Call it once, when people and releases have their ids.
    mutating func save() throws -> [Int] {
        let delete = try connection.prepare("DELETE FROM entry WHERE commit_id = ?")
        let rows = Inserter("INSERT INTO entry", in: connection)
        var credits: [(commitID: Int, position: Int, coauthor: Alias, date: Int?)] = []
        var written: [Int] = []
        for entry in entries {
            let (member, index, primary) = (members[Int(entry.member)], Int(entry.node), entries[Int(entry.primary)])
            let (owner, ownerIndex) = (members[Int(primary.member)], Int(primary.node))
            var digest = member.digest(of: index)
            digest.add(entry.isShared ? owner.digest(of: ownerIndex).value : 0)
            digest.add(member.rank)
            sum &+= digest.value

            let node = member.graph.nodes[index]
            if let old = stored[node.id].take() {
                if old == (digest.value, primary.ordinal) { continue }
                try delete.run(node.id)
            }
            let size = member.size(of: index)
            try rows.add(
                node.id, digest.value, member.repository.id, owner.author(of: ownerIndex).id,
                member.committerID(of: index), member.release(of: index)?.id, node.time, Int(entry.depth), member.rank,
                entry.hashBits, entry.isShared, member.graph.isMerge(index), Int(primary.ordinal), size.fileCount,
                size.additions, size.deletions, node.hourOfWeek.map(Int.init), Int(node.messageSize))
            credits += owner.coauthors(of: ownerIndex).enumerated().map { (node.id, $0, $1, node.time) }
            written.append(node.id)
        }
        try rows.flush()
        let creditRows = Inserter("INSERT INTO coauthor", in: connection)
        for (id, position, coauthor, date) in credits {
            try creditRows.add(id, position, coauthor.person.id, coauthor.email, date)
        }
        try creditRows.flush()
        for id in stored.ids { try delete.run(id) }
        return written
    }

    /// A merged branch may bring commits that are older than their author's latest. This moves the later ones up, and
    /// returns the ids of those that moved; nil if one is shared between repositories.
    static func renumber(after added: [Int], in connection: Connection) throws -> [Int]? {
        let authors = try connection.rows(
            """
            SELECT a.id, a.commit_count, CASE WHEN count(date) = count(*) THEN min(date) END
            FROM \(.table(of: added)) batch CROSS JOIN entry ON commit_id = batch.value
            CROSS JOIN author a ON a.id = author_id GROUP BY a.id
            """
        ) { (id: $0.int(), commitCount: $0.int(), since: $0.optionalInt()) }
        var moved: [Int] = []
        for (author, commitCount, since) in authors {
            let later = try connection.rows(
                """
                SELECT commit_id, ordinal, is_shared FROM entry e
                WHERE author_id = \(author) AND \(since.map { "date >= \($0)" as SQL } ?? "1")
                ORDER BY \(CommitEntity.entity.usualOrder)
                """
            ) { (id: $0.int(), ordinal: $0.int(), isShared: $0.flag()) }
            guard !later.contains(where: \.isShared) else { return nil }
            for (position, entry) in later.enumerated() where entry.ordinal != commitCount - position {
                try connection.run("UPDATE entry SET ordinal = \(commitCount - position) WHERE commit_id = \(entry.id)")
                moved.append(entry.id)
            }
        }
        return moved
    }

    private func commitID(of entry: Entry) -> Int { members[Int(entry.member)].graph.nodes[Int(entry.node)].id }

    private mutating func list() {
        entries.reserveCapacity(members.reduce(0) { $0 + $1.listed.count })
        var firstHolders: [ObjectID: Int32] = [:]
        for (position, member) in members.enumerated() {
            for index in member.listed {
                let node = member.graph.nodes[index]
                var entry = Entry(
                    member: Int32(position), node: Int32(index), time: node.time ?? .min, depth: member.depths[index],
                    hashBits: node.hash.leadingBits, primary: Int32(entries.count))
                if let primary = firstHolders[node.hash] {
                    (entry.primary, entry.isShared, entries[Int(primary)].isShared) = (primary, true, true)
                } else if position < members.count - 1 {
                    firstHolders[node.hash] = entry.primary
                }
                entries.append(entry)
            }
        }
    }

    /// Adds up people's totals and numbers their commits, in the reverse of the order that reports list them in.
    private mutating func count(skippingStored: Bool) {
        var oldestFirst = entries.indices.reversed().filter { entries[$0].primary == $0 }
        oldestFirst.sort { [entries] in
            let (left, right) = (entries[$0], entries[$1])
            if left.time != right.time { return left.time < right.time }
            return (left.depth, right.member, right.hashBits) < (right.depth, left.member, left.hashBits)
        }
        for index in oldestFirst {
            let (member, node) = (members[Int(entries[index].member)], Int(entries[index].node))
            if skippingStored, let old = stored[member.graph.nodes[node].id] {
                entries[index].ordinal = old.ordinal
                continue
            }
            let author = member.author(of: node)
            author.count(member.size(of: node), at: member.graph.nodes[node].time)
            entries[index].ordinal = Int32(author.commitCount)
            for coauthor in member.coauthors(of: node) { coauthor.person.coauthoredCount += 1 }
        }
    }
}
