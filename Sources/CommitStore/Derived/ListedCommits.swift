import Ancestry
import Commits
import Fetching
import SQLite
import Text

/// The commits that a scope's repositories list, as the rows of `entry`. Making it adds up people's totals.
struct ListedCommits {
    /// Plain numbers, since all of these are sorted.
    private struct Item {
        let repository: Int32
        let node: Int32
        let time: Int
        let depth: Int32
        let hashBits: Int
        /// The item that counts for people, which is another repository's if that shares the commit.
        var primary: Int32
        var isShared = false
        var ordinal: Int32 = 0
    }

    private let repositories: [ScopedRepository]
    private var items: [Item] = []

    init(of repositories: [ScopedRepository]) {
        self.repositories = repositories
        list()
        count()
    }

    /// Writes the rows that differ, and returns the sum of all digests. People and releases must have their ids.
    func save(in connection: Connection) throws -> Int {
        var stored = IDTable<FetchedRow, Int>()
        try connection.forEachRow("SELECT commit_id, digest FROM entry") { row in
            let id: CommitID = row.id()
            stored[id] = row.int()
        }
        guard try items.isEmpty || connection.exists("SELECT 1 FROM entry") else {
            return try connection.indexing("entry") { try save(over: stored, in: connection) }
        }
        return try save(over: stored, in: connection)
    }

    private func save(over storedDigests: consuming IDTable<FetchedRow, Int>, in connection: Connection) throws -> Int {
        let columns = DerivedColumn.all
        let meanings = columns.map { $0.meaning ?? $0.value }
        let delete = try connection.prepare("DELETE FROM entry WHERE commit_id = ?")
        let rows = Inserter(into: "entry", columns: ["commit_id", "digest"] + columns.map(\.name), in: connection)
        var credits: [(commit: CommitID, position: Int, role: String, alias: Alias)] = []
        var sum = 0
        for item in items {
            let primary = items[Int(item.primary)]
            guard let author = author(of: primary) else { continue }
            let commit = ListedCommit(
                repository: repositories[Int(item.repository)], node: Int(item.node), author: author,
                isShared: item.isShared, ordinal: Int(primary.ordinal))
            let credited = repositories[Int(primary.repository)].credits(of: Int(primary.node))
            var digest = Digest()
            digest.add(commit.stored.digest)
            digest.add(commit.repository.alias(of: commit.stored.author)?.digest)
            // Someone who was only a committer gets an id with their first commit.
            digest.add(commit.committer?.person.id == nil)
            for meaning in meanings { digest.add(meaning(commit)) }
            for credit in credited { digest.add(credit.alias.digest) }
            sum &+= digest.value

            let id = commit.stored.id
            if let old = storedDigests[id].take() {
                if old == digest.value { continue }
                try delete.run(id)
            }
            try rows.add(row: [id.sqlValue, .integer(digest.value)] + columns.map { $0.value(commit).sqlValue })
            credits += credited.enumerated().map { (id, $0, $1.role, $1.alias) }
        }
        try rows.flush()
        let creditRows = Inserter(
            into: "entry_credit", columns: ["commit_id", "position", "role", "author_id", "email"], in: connection)
        for (commit, position, role, alias) in credits {
            try creditRows.add(
                commit, position, role, alias.person.name.isEmpty ? nil : alias.person.id,
                alias.email.isEmpty ? nil : alias.email)
        }
        try creditRows.flush()
        for id in storedDigests.ids { try delete.run(id) }
        return sum
    }

    private func author(of item: Item) -> Alias? {
        let repository = repositories[Int(item.repository)]
        return repository.alias(of: repository.commits[Int(item.node)].author)
    }

    private mutating func list() {
        items.reserveCapacity(repositories.reduce(0) { $0 + $1.listed.count })
        var firstHolders: [ObjectID: Int32] = [:]
        for (position, repository) in repositories.enumerated() {
            for node in repository.listed {
                let hash = repository.graph.hashes[node]
                var item = Item(
                    repository: Int32(position), node: Int32(node), time: repository.graph.times[node] ?? .min,
                    depth: repository.generations.depths[node], hashBits: hash.leadingBits, primary: Int32(items.count))
                if let primary = firstHolders[hash] {
                    item.primary = primary
                    item.isShared = true
                    items[Int(primary)].isShared = true
                } else if position < repositories.count - 1 {
                    firstHolders[hash] = item.primary
                }
                items.append(item)
            }
        }
    }

    /// Adds up people's totals and numbers their commits, in the reverse of the order that reports list them in.
    private mutating func count() {
        var oldestFirst = items.indices.reversed().filter { items[$0].primary == $0 }
        oldestFirst.sort { [items] in
            let left = items[$0]
            let right = items[$1]
            if left.time != right.time { return left.time < right.time }
            return (left.depth, right.repository, right.hashBits) < (right.depth, left.repository, left.hashBits)
        }
        for index in oldestFirst {
            guard let author = author(of: items[index]) else { continue }
            let repository = repositories[Int(items[index].repository)]
            let node = Int(items[index].node)
            let time = repository.graph.times[node]
            repository.isFirst[node] = author.noteAuthorship(at: time)
            author.person.count(repository.size(of: node), at: time)
            items[index].ordinal = Int32(author.person.commitCount)
            for credit in repository.credits(of: node) where !credit.alias.person.name.isEmpty {
                credit.alias.person.count(creditAs: credit.role)
            }
        }
    }
}
