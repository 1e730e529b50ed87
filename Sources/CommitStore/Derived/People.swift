import Commits
import SQLite
import Text

/// Everyone whom a scope's commits name.
final class People {
    private(set) var aliases = IDTable<Tables.Identity, Alias>()
    let identities: [HiddenPeople.Mapping]
    let hidden: HiddenPeople
    private let connection: Connection
    private var byName: [String: Person] = [:]

    init(of repositories: [RepositoryInputs], hiding list: HiddenList, scope: Scope, in connection: Connection) throws {
        self.connection = connection
        var ids: [IdentityID] = []
        var identities: [HiddenPeople.Mapping] = []
        for repository in repositories {
            let mailmap = Mailmap(repository.state.mailmap, scope.mailmap)
            try connection.forEachRow(
                "SELECT id, name, email FROM identity WHERE repository_id = \(repository.stored.id)"
            ) { row in
                ids.append(row.id())
                let raw = Identity(name: row.text(), email: row.text())
                identities.append((raw, mailmap.map(raw)))
            }
        }
        self.identities = identities
        hidden = HiddenPeople(named: list.people, among: identities)
        let redactor = Redactor(names: hidden.names, addresses: hidden.addresses, quotations: [:])
        for (id, identity) in zip(ids, identities) {
            let person = byName[identity.mapped.name] ?? Person(name: identity.mapped.name)
            byName[person.name] = person
            // A credit without an address may name several people at once.
            let isHidden =
                hidden.contains(identity) || (identity.raw.email.isEmpty && redactor.mentionsHiddenPerson(person.name))
            aliases[id] = Alias(person: person, email: identity.mapped.email, isHidden: isHidden)
        }
    }

    /// Writes the rows that differ, and gives each listed person their id.
    func save() throws {
        let stored = try connection.dictionary("SELECT name, id, digest FROM author") {
            ($0.text(), (id: $0.id() as PersonID, digest: $0.int()))
        }
        for person in byName.values where person.isListed { try person.save(over: stored[person.name], in: connection) }

        let digests = IDTable<Tables.Identity, Int>(
            try connection.rows("SELECT identity_id, digest FROM alias") {
                (id: $0.id() as IdentityID, value: $0.int())
            })
        let rows = Inserter(
            into: "alias", columns: ["identity_id", "name", "email", "digest"], replacing: true, in: connection)
        for id in aliases.ids {
            guard let alias = aliases[id], digests[id] != alias.digest else { continue }
            let shown = alias.isHidden ? nil : alias
            try rows.add(id, shown?.person.name, shown?.email, alias.digest)
        }
        try rows.flush()
    }

    /// Deletes the people who have nothing left. The schema denies it while an entry still names them.
    func deleteOthers() throws {
        try connection.run("DELETE FROM author WHERE id NOT IN \(.list(of: byName.values.compactMap(\.id)))")
    }
}
