import Bytes
import Commits
import SQLite

/// Brings the derived tables up to date for a scope. It works everything out in memory, which takes about a
/// microsecond a commit, and writes only the rows that differ. So one piece of logic serves first and nightly runs.
struct Derivation {
    /// A commit that reports show.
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

    private let scope: Scope
    private let connection: Connection
    private let graphs: [Int: CommitGraph]

    /// `graphs` are those already loaded, by repository.
    init(_ scope: Scope, in connection: Connection, graphs: [Int: CommitGraph] = [:]) {
        self.scope = scope
        self.connection = connection
        self.graphs = graphs
    }

    static func invalidate(in connection: Connection) throws {
        try connection.run("UPDATE derivation SET fingerprint = NULL")
    }

    func run() throws {
        try connection.execute("DELETE FROM excluded_path; DELETE FROM member")
        let keys = Set(scope.repositories.map(\.key))
        let repositories = try StoredRepository.all(in: connection).filter { keys.contains($0.identity.key) }
        var scope = scope
        let states = try repositories.map { repository in
            let state = try repository.state(for: scope.branch) ?? SourceState()
            try scope.hidden.read(
                state.hiddenList, named: "\(repository.identity.name)/\(HiddenList.fileName)")
            return state
        }
        let people = try People(hiding: scope.hidden.people, in: connection)
        let names = Self.shortestDistinctNames(for: repositories.map(\.identity))
        let members = try names.indices.sorted {
            (names[$0].lowercased(), names[$0]) < (names[$1].lowercased(), names[$1])
        }.map {
            try Member(
                repositories[$0], named: names[$0], in: states[$0], scope: scope, graph: graphs[repositories[$0].id],
                people: people)
        }

        var entries = Self.entries(of: members)
        Self.count(&entries, of: members, into: people)
        try people.save(in: connection)
        var digest = try Member.save(members, in: connection)
        func saveEntries() throws -> Int { try save(entries, of: members, people: people) }
        let isFirst = try !entries.isEmpty && !connection.exists("SELECT 1 FROM entry")
        digest.add(try isFirst ? connection.indexing("entry", after: saveEntries) : saveEntries())
        try people.deleteOthers(in: connection)
        try connection.run(
            "UPDATE derivation SET fingerprint = \(self.scope.fingerprint), digest = \(digest.value)")
    }

    private static func shortestDistinctNames(for identities: [RepositoryIdentity]) -> [String] {
        let parts = identities.map { $0.fullName.split(separator: "/") }
        return identities.indices.map { index in
            let names = (1...max(1, parts[index].count)).map { parts[index].suffix($0) }
            let distinct = names.first { name in parts.count { $0.suffix(name.count) == name } == 1 }
            return distinct?.joined(separator: "/") ?? identities[index].key
        }
    }

    private static func entries(of members: [Member]) -> [Entry] {
        var entries: [Entry] = []
        entries.reserveCapacity(members.reduce(0) { $0 + $1.listed.count })
        var firstHolders: [CommitHash: Int32] = [:]
        for (rank, member) in members.enumerated() {
            for index in member.listed {
                let node = member.graph.nodes[index]
                var entry = Entry(
                    member: Int32(rank), node: Int32(index), time: node.time ?? .min, depth: member.depths[index],
                    hashBits: node.hash.leadingBits, primary: Int32(entries.count))
                if let primary = firstHolders[node.hash] {
                    (entry.primary, entry.isShared, entries[Int(primary)].isShared) = (primary, true, true)
                } else if rank < members.count - 1 {
                    firstHolders[node.hash] = entry.primary
                }
                entries.append(entry)
            }
        }
        return entries
    }

    /// Adds up people's totals and numbers their commits, in the reverse of the order that reports list them in.
    private static func count(_ entries: inout [Entry], of members: [Member], into people: People) {
        var oldestFirst = entries.indices.reversed().filter { entries[$0].primary == $0 }
        oldestFirst.sort { [entries] in
            let (left, right) = (entries[$0], entries[$1])
            if left.time != right.time { return left.time < right.time }
            return (left.depth, right.member, right.hashBits) < (right.depth, left.member, left.hashBits)
        }
        for index in oldestFirst {
            let entry = entries[index]
            let (member, node) = (members[Int(entry.member)], Int(entry.node))
            let author = member.author(of: node)
            author.count(member.size(of: node), at: member.graph.nodes[node].time)
            entries[Int(entry.primary)].ordinal = Int32(author.commitCount)
            for coauthor in member.coauthors(of: node) { coauthor.person.coauthoredCount += 1 }
        }
    }

    /// Returns a digest of all entries.
    private func save(_ entries: [Entry], of members: [Member], people: People) throws -> Int {
        var stale = [Int?](repeating: nil, count: (try connection.int("SELECT max(commit_id) FROM entry") ?? 0) + 1)
        try connection.forEachRow("SELECT commit_id, digest FROM entry WHERE commit_id >= 0") { row in
            let id = row.int()
            stale[id] = row.int()
        }
        let delete = try connection.prepare("DELETE FROM entry WHERE commit_id = ?")
        let rows = Inserter("INSERT INTO entry", in: connection)
        var credits: [(commitID: Int, position: Int, coauthor: Alias)] = []
        var total = 0
        for entry in entries {
            let (member, index, primary) = (members[Int(entry.member)], Int(entry.node), entries[Int(entry.primary)])
            let (owner, ownerIndex) = (members[Int(primary.member)], Int(primary.node))
            var digest = member.digest(of: index)
            digest.add(entry.isShared ? owner.digest(of: ownerIndex).value : 0)
            digest.add(Int(entry.member) << 32 | Int(primary.ordinal))
            total &+= digest.value

            let node = member.graph.nodes[index]
            let stored = stale.indices.contains(node.id) ? stale[node.id].take() : nil
            guard stored != digest.value else { continue }
            if stored != nil { try delete.run(node.id) }
            let size = member.size(of: index)
            try rows.add(
                node.id, digest.value, member.repository.id, owner.author(of: ownerIndex).id,
                member.committerID(of: index), member.release(of: index)?.id,
                node.time, Int(entry.depth), Int(entry.member), entry.hashBits, entry.isShared,
                member.graph.isMerge(index),
                Int(primary.ordinal), size.fileCount, size.additions, size.deletions, node.hourOfWeek.map(Int.init),
                Int(node.messageSize))
            credits += owner.coauthors(of: ownerIndex).enumerated().map { (node.id, $0, $1) }
        }
        try rows.flush()
        let creditRows = Inserter("INSERT INTO coauthor", in: connection)
        for (id, position, coauthor) in credits { try creditRows.add(id, position, coauthor.person.id, coauthor.email) }
        try creditRows.flush()
        for id in stale.indices where stale[id] != nil { try delete.run(id) }
        return total
    }
}
