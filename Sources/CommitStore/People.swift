import Bytes
import Commits
import SQLite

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

    /// Call it oldest commit first.
    func count(_ size: ChangeSize, at time: Int?) {
        commitCount += 1
        additions = size.additions.flatMap { additions?.advanced(by: $0) }
        deletions = size.deletions.flatMap { deletions?.advanced(by: $0) }
        (firstDate, lastDate) = (firstDate ?? time, time ?? lastDate)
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

/// Everyone in a scope.
final class People {
    private let hiddenNames: Set<String>
    private var byName: [String: Person] = [:]
    private var aliases: [(identityID: Int, alias: Alias)] = []
    private var leftOver: [Int] = []

    /// By commit, the identities that its message credits.
    private(set) var credits: [Int: [Int32]] = [:]

    init(hiding names: [String], in connection: Connection) throws {
        // A name copied from a web page may have no-break spaces.
        hiddenNames = Set(
            names.flatMap { [$0, $0.replacing("\u{A0}", with: " ")] }.map { $0.trimmed.folded(.letterCase) })
        try connection.forEachRow("SELECT commit_id, identity_id FROM credit") {
            credits[$0.int(), default: []].append(Int32(clamping: $0.int()))
        }
    }

    func aliases(in repository: StoredRepository, mailmap: Mailmap) throws -> IDTable<Alias> {
        let rows = try repository.connection.rows(
            "SELECT id, name, email FROM identity WHERE repository_id = \(repository.id)"
        ) {
            row in
            let (id, raw) = (row.int(), Identity(name: row.text(), email: row.text()))
            let mapped = mailmap.map(raw)
            let person = byName[mapped.name] ?? Person(name: mapped.name)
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

    /// Writes the rows that differ, and gives each person their id.
    func save(in connection: Connection) throws {
        var stored = try connection.dictionary("SELECT name, id, digest FROM author") {
            ($0.text(), (id: $0.int(), digest: $0.int()))
        }
        let upsert = try connection.prepare(
            """
            INSERT INTO author VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, unixepoch(), ?11)
            ON CONFLICT (name) DO UPDATE SET is_bot = ?4, commit_count = ?5, coauthored_count = ?6, additions = ?7,
                deletions = ?8, first_date = ?9, last_date = ?10, updated_at = unixepoch(), digest = ?11
            """)
        for person in byName.values where person.commitCount + person.coauthoredCount > 0 {
            let (old, digest) = (stored.removeValue(forKey: person.name), person.digest)
            if old?.digest != digest {
                try upsert.run(
                    person.name, person.name.lowercased(), person.name.folded(.all), Identity.isBot(name: person.name),
                    person.commitCount, person.coauthoredCount, person.additions, person.deletions, person.firstDate,
                    person.lastDate, digest)
            }
            person.id = old?.id ?? connection.lastInsertedID
        }
        leftOver = stored.values.map(\.id)

        let digests = try connection.dictionary("SELECT identity_id, digest FROM alias") { ($0.int(), $0.int()) }
        let replace = try connection.prepare("INSERT OR REPLACE INTO alias VALUES (?, ?, ?, ?)")
        for (id, alias) in aliases where digests[id] != alias.digest {
            let isHidden = alias.isHidden
            try replace.run(id, isHidden ? nil : alias.person.name, isHidden ? nil : alias.email, alias.digest)
        }
    }

    /// Deletes the people who have nothing left. The schema denies it while an entry still names them.
    func deleteOthers(in connection: Connection) throws {
        try connection.run("DELETE FROM author WHERE id IN (SELECT value FROM \(.table(of: leftOver)))")
    }
}
