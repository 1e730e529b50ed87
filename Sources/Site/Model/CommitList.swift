import CommitStore
import Commits
import Text

/// Some of a table's commits, newest first. Whatever it tells follows from those commits alone, so a page may show any
/// of it.
struct CommitList: Shown {
    let table: CommitTable
    let indices: [CommitIndex]
    /// Changes whenever anything that can be shown of the commits does, or their order.
    private var digest = Digest()

    init(_ indices: [CommitIndex], in table: CommitTable) {
        self.table = table
        self.indices = indices
        let digests = table.digests
        for index in indices { digest.add(digests[index]) }
    }

    var count: Int { indices.count }
    var isEmpty: Bool { indices.isEmpty }
    var totals: Totals { Totals(of: indices, in: table) }
    var newestDay: Day? { indices.first.flatMap { table.days[$0] } }

    /// In the sections and the order of the table's query.
    var arranged: ArrangedList { ArrangedList(self) }

    /// The people, not bots, whose first commit is among these, A to Z.
    var newcomers: [Person] {
        let authors = indices.filter { table.commits[$0].isFirst }.compactMap(table.author)
        return authors.filter { !$0.record.isBot }.sorted(by: Person.precedes)
    }

    /// How many fall on each day that has any, newest first.
    var countsByDay: [(day: Day, count: Int)] {
        runs { table.days[$0] }.compactMap { day, commits in day.map { ($0, commits.count) } }
    }

    subscript(lines: Range<Int>) -> CommitList { CommitList(Array(indices[lines]), in: table) }

    func prefix(_ limit: Int) -> CommitList { self[0..<min(limit, count)] }

    func filter(_ isIncluded: (CommitIndex) -> Bool) -> CommitList { CommitList(indices.filter(isIncluded), in: table) }

    func within(_ days: ClosedRange<Day>) -> CommitList { filter { table.days[$0].map(days.contains) == true } }

    func grouped<Key: Hashable>(by key: (CommitIndex) -> Key) -> [Key: CommitList] {
        indices.grouped(by: key).mapValues { CommitList($0, in: table) }
    }

    /// The groups for a key that follows the date, such as the week, newest first.
    func runs<Key: Hashable>(of key: (CommitIndex) -> Key) -> [(Key, CommitList)] {
        indices.groups(by: key).map { ($0.key, CommitList($0.members, in: table)) }
    }

    /// The people, not bots, who wrote most of them.
    func mainAuthors(limit: Int) -> [(person: Person, commits: CommitList)] {
        let authors = indices.groupsByID { table.commits[$0].author }.compactMap { id, commits in
            table.directory.peopleByID[id].flatMap { $0.record.isBot ? nil : (person: $0, commits: commits) }
        }
        let main = authors.highest(limit, by: \.commits.count) { Person.precedes($0.person, $1.person) }
        return main.map { ($0.person, CommitList($0.commits, in: table)) }
    }

    func add(to fingerprint: inout Digest) { fingerprint.add(digest.value) }
}
