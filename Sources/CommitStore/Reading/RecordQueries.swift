import Commits
import Fetching
import SQLite

extension Snapshot {
    /// Everyone who wrote a listed commit or is credited in one, A to Z by lowercased name.
    package func people() throws -> [PersonRecord] {
        let entity = PersonEntity.entity
        let ids = try fetch(FetchPlan(FetchRequest(), of: entity)).ids
        let name = entity.field("name")
        let lowercaseName = entity.field("lowercaseName")
        let isBot = entity.field("isBot")
        let lastSeenDate = entity.field("lastSeenDate")
        return zip(ids, try records(of: Projection(of: entity, fields: entity.fields), withIDs: ids)).map {
            id, fields in
            PersonRecord(
                id: PersonID(id.number), name: fields[name].text ?? "", lowercaseName: fields[lowercaseName].text ?? "",
                isBot: fields[isBot].integer == 1, lastSeenDate: fields[lastSeenDate].integer, fields: fields)
        }
    }

    /// A to Z.
    package func teams() throws -> [TeamRecord] {
        let members = try rows("SELECT DISTINCT team_id, name FROM team_member ORDER BY fold_case(name), name") {
            (team: $0.id() as TeamID, name: $0.text())
        }
        return try rows("SELECT id, name FROM team ORDER BY fold_case(name), name") { row in
            let id: TeamID = row.id()
            return TeamRecord(id: id, name: row.text(), members: members.filter { $0.team == id }.map(\.name))
        }
    }

    package func repositories() throws -> [RepositoryRecord] {
        try rows(
            """
            SELECT id, name, key, full_name, r.forge_kind, r.forge_url, commit_count, first_date, tip_date, is_partial,
                EXISTS (SELECT 1 FROM ownership o WHERE o.tip_id = r.tip_id), left_out_tags
            FROM member r JOIN repository ON id = repository_id ORDER BY fold_case(name), name
            """
        ) {
            RepositoryRecord(
                id: $0.id(), name: $0.text(),
                identity: RepositoryIdentity(key: $0.text(), fullName: $0.text(), forge: $0.forge()),
                commitCount: $0.int(), firstDate: $0.optionalInt(), tipDate: $0.optionalInt(), isPartial: $0.flag(),
                hasOwnership: $0.flag(), leftOutTags: $0.text().split(separator: " ").map(String.init))
        }
    }

    /// By the names of the repositories that have one.
    package func forges() throws -> [String: Forge] {
        Dictionary(try repositories().compactMap { record in record.identity.forge.map { (record.name, $0) } }) { $1 }
    }

    /// Those of the paths that are not excluded.
    package func paths(withIDs ids: [PathID]) throws -> [PathRecord] {
        try rows(
            """
            SELECT p.id, p.repository_id, p.path FROM \(.table(of: ids)) batch CROSS JOIN path p ON p.id = batch.value
            WHERE p.id NOT IN excluded_path
            """
        ) { PathRecord(id: $0.id(), repository: $0.id(), path: $0.text()) }
    }

    /// Those in these commits, and perhaps in others, each commit's in the order of its message.
    package func credits(in ids: [CommitID]) throws -> [CreditRecord] {
        try rows(
            """
            SELECT commit_id, role, author_id FROM entry_credit
            WHERE commit_id \(IDRangeFilter(ids).condition) AND +author_id IS NOT NULL ORDER BY commit_id, position
            """
        ) { CreditRecord(commit: $0.id(), role: $0.text(), person: $0.id()) }
    }

    /// Those in these commits, and perhaps in others.
    package func mentions(in ids: [CommitID]) throws -> [Mention] {
        try rows(
            """
            SELECT m.commit_id, m.word, t.id, t.sha FROM mention m CROSS JOIN entry e ON e.commit_id = m.commit_id
            CROSS JOIN commits t ON t.repository_id = e.repository_id AND t.sha BETWEEN m.word AND m.word || 'g'
            CROSS JOIN entry target ON target.commit_id = t.id
            WHERE m.commit_id \(IDRangeFilter(ids).condition) GROUP BY m.commit_id, m.word HAVING count(*) = 1
            """
        ) { Mention(commit: $0.id(), word: $0.text(), target: $0.id(), targetHash: $0.text()) }
    }

    /// The repository's commits among `ids` whose files are unknown.
    package func commitsWithoutFiles(among ids: [CommitID], in identity: RepositoryIdentity) throws -> [ObjectID] {
        try rows(
            """
            SELECT sha FROM \(.table(of: ids)) batch CROSS JOIN commits c ON c.id = batch.value
            WHERE NOT has_files AND repository_id = (SELECT id FROM repository WHERE key = \(identity.key))
            """
        ) { try $0.hash() }
    }

    /// How many names began to commit from an address that another name had used.
    package func countOfSecondNames() throws -> Int {
        try rows(
            "SELECT count(*) FROM entry JOIN author a ON a.id = author_id WHERE ordinal = 1 AND NOT is_first AND NOT is_bot"
        ) { $0.int() }[0]
    }

    /// Each name and address under which listed commits were authored, as written and after `.mailmap`.
    package func authorIdentities() throws -> [IdentityUse] {
        try rows(
            """
            SELECT i.name, i.email, k.name, k.email, count(*) FROM entry e JOIN commits c ON c.id = e.commit_id
            JOIN identity i ON i.id = c.author_identity JOIN alias k ON k.identity_id = i.id
            GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
            """
        ) { row in
            IdentityUse(
                raw: Identity(name: row.text(), email: row.text()),
                mapped: Identity(name: row.text(), email: row.text()),
                commitCount: row.int())
        }
    }
}
