import Commits
import SQLite
import Text

/// A name after `.mailmap`, with the totals that derivation adds up.
final class Person {
    let name: String
    var id = 0
    var coauthoredCount = 0
    private(set) var commitCount = 0
    private(set) var additions: Int? = 0
    private(set) var deletions: Int? = 0
    private(set) var firstDate: Int?
    private(set) var lastDate: Int?

    init(name: String) { self.name = name }

    /// Continues from a row of `author`.
    fileprivate init(_ record: AuthorRecord) {
        (name, id, coauthoredCount, commitCount) = (
            record.name, Int(record.id), record.coauthoredCount, record.commitCount
        )
        (additions, deletions, firstDate, lastDate) = (
            record.additions, record.deletions, record.firstDate, record.lastDate
        )
    }

    var isListed: Bool { commitCount + coauthoredCount > 0 }

    func count(_ size: ChangeSize, at time: Int?) {
        commitCount += 1
        additions = size.additions.flatMap { additions?.advanced(by: $0) }
        deletions = size.deletions.flatMap { deletions?.advanced(by: $0) }
        guard let time else { return }
        (firstDate, lastDate) = (min(firstDate ?? time, time), max(lastDate ?? time, time))
    }

    fileprivate var digest: Int {
        var digest = Digest()
        for number in [commitCount, coauthoredCount, additions, deletions, firstDate, lastDate] { digest.add(number) }
        digest.add(Identity.isBot(name: name))
        return digest.value
    }
}

/// What a raw identity maps to.
struct Alias {
    let person: Person
    let email: String
    let isHidden: Bool
    /// Of what reports may show of it.
    let digest: Int
}

/// Everyone in a scope, or everyone that some commits name.
final class People {
    private let connection: Connection
    private let hiddenNames: Set<String>
    /// Nil for everyone.
    private let identities: [Int]?
    private var byName: [String: Person] = [:]
    private var aliases: [(identityID: Int, alias: Alias)] = []

    /// Starts everyone from nothing. With `commits`, it takes only the people that they name, with their stored totals.
    init(hiding names: [String], continuingWith commits: IDRangeFilter? = nil, in connection: Connection) throws {
        self.connection = connection
        // A name copied from a web page may have no-break spaces.
        hiddenNames = Set(
            names.flatMap { [$0, $0.replacing("\u{A0}", with: " ")] }.map { $0.trimmed.folded(.letterCase) })
        identities = try commits.map { commits in
            try connection.rows(
                """
                SELECT author_identity FROM commits WHERE id \(commits.condition)
                UNION SELECT committer_identity FROM commits WHERE id \(commits.condition)
                UNION SELECT identity_id FROM credit WHERE commit_id \(commits.condition)
                UNION SELECT id FROM identity WHERE id NOT IN (SELECT identity_id FROM alias)
                """
            ) { $0.int() }
        }
    }

    func aliases(in repository: StoredRepository, mailmap: Mailmap) throws -> IDTable<Alias> {
        let rows = try connection.rows(
            "SELECT id, name, email FROM identity WHERE repository_id = \(repository.id) AND \(isTaken("id"))"
        ) {
            row in
            let (id, raw) = (row.int(), Identity(name: row.text(), email: row.text()))
            let mapped = mailmap.map(raw)
            let person = try byName[mapped.name] ?? person(named: mapped.name)
            byName[mapped.name] = person
            // The raw name counts too, so that a new mailmap line cannot bring a hidden person back.
            let isHidden =
                !hiddenNames.isEmpty
                && [raw.name, mapped.name, raw.email, mapped.email].contains {
                    hiddenNames.contains($0.folded(.letterCase))
                }
            let alias = Alias(
                person: person, email: mapped.email, isHidden: isHidden,
                digest: isHidden ? 0 : Digest(of: [mapped.name, mapped.email]).value)
            aliases.append((id, alias))
            return (Int32(clamping: id), alias)
        }
        return IDTable(rows)
    }

    /// Whether someone who gets their first row may have committed older entries, which must then point to it.
    func hasKnownNewcomer() throws -> Bool {
        let newcomers = Set(byName.values.filter { $0.id == 0 && $0.isListed }.map(\.name))
        return try !newcomers.isEmpty
            && !newcomers.isDisjoint(
                with: connection.rows("SELECT name FROM alias WHERE name IS NOT NULL") { $0.text() })
    }

    /// Writes the rows that differ, and gives each person their id.
    func save() throws {
        let known: SQL = identities == nil ? "1" : "id IN \(.list(of: byName.values.map(\.id)))"
        let stored = try connection.dictionary("SELECT name, id, digest FROM author WHERE \(known)") {
            ($0.text(), (id: $0.int(), digest: $0.int()))
        }
        let upsert = try connection.prepare(
            """
            INSERT INTO author VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, unixepoch(), ?11)
            ON CONFLICT (name) DO UPDATE SET is_bot = ?4, commit_count = ?5, coauthored_count = ?6, additions = ?7,
                deletions = ?8, first_date = ?9, last_date = ?10, updated_at = unixepoch(), digest = ?11
            """)
        for person in byName.values where person.isListed {
            let (old, digest) = (stored[person.name], person.digest)
            if old?.digest != digest {
                try upsert.run(
                    person.name, person.name.lowercased(), person.name.folded(.all), Identity.isBot(name: person.name),
                    person.commitCount, person.coauthoredCount, person.additions, person.deletions, person.firstDate,
                    person.lastDate, digest)
            }
            person.id = old?.id ?? connection.lastInsertedID
        }

        let digests = try connection.dictionary("SELECT identity_id, digest FROM alias WHERE \(isTaken("identity_id"))")
        { ($0.int(), $0.int()) }
        let replace = try connection.prepare("INSERT OR REPLACE INTO alias VALUES (?, ?, ?, ?)")
        for (id, alias) in aliases where digests[id] != alias.digest {
            let isHidden = alias.isHidden
            try replace.run(id, isHidden ? nil : alias.person.name, isHidden ? nil : alias.email, alias.digest)
        }
    }

    /// Deletes the people who have nothing left. The schema denies it while an entry still names them.
    func deleteOthers() throws {
        let listed = byName.values.filter(\.isListed).map(\.id)
        try connection.run("DELETE FROM author WHERE id NOT IN \(.list(of: listed))")
    }

    private func isTaken(_ identityID: SQL) -> SQL {
        identities.map { "\(identityID) IN \(.list(of: $0))" } ?? "1"
    }

    private func person(named name: String) throws -> Person {
        let stored = try identities == nil ? [] : AuthorRecord.all(where: "name = \(name)", in: connection)
        return stored.first.map(Person.init) ?? Person(name: name)
    }
}
