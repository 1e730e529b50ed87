import Commits
import SQLite
import Text

/// Everyone whom a scope's commits name.
final class People {
    private(set) var aliases = IDTable<Tables.Identity, Alias>()
    let identities: [MappedIdentity]
    let hidden: HiddenPeople
    /// Of the teams and bots in the config that match nobody.
    private(set) var warnings: [String] = []
    private let connection: Connection
    private var byName: [String: Person] = [:]

    init(of repositories: [RepositoryInputs], hiding list: HiddenList, scope: Scope, in connection: Connection) throws {
        self.connection = connection
        var ids: [IdentityID] = []
        var identities: [MappedIdentity] = []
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
        byName = Dictionary(grouping: identities.map(\.mapped), by: \.name).mapValues {
            Person(name: $0[0].name, isBot: scope.bots.contains($0))
        }
        let shared = Identity.sharedAddresses(among: identities.map(\.mapped))
        var addresses: [String: Alias.Address] = [:]
        func address(_ email: String) -> Alias.Address? {
            let key = email.folded(.letterCase)
            guard !shared.contains(key) else { return nil }
            let account = Identity.account(ofAddress: key)
            if addresses[account] == nil, !Identity.isPlaceholder(address: key) { addresses[account] = Alias.Address() }
            return addresses[account]
        }
        var teams = TeamFinder(scope.teams)
        for (id, identity) in zip(ids, identities) {
            guard let person = byName[identity.mapped.name] else { continue }
            // A credit without an address may name several people at once.
            let isHidden =
                hidden.contains(identity) || (identity.raw.email.isEmpty && redactor.mentionsHiddenPerson(person.name))
            aliases[id] = Alias(
                person: person, email: identity.mapped.email, isHidden: isHidden,
                addresses: [identity.raw.email, identity.mapped.email].compactMap(address),
                memberships: try teams.memberships(of: identity))
        }
        guard !scope.teams.isEmpty || !scope.bots.corrections.isEmpty else { return }
        // A job's log may be public, so no hidden name is suggested.
        let shownNames = aliases.ids.compactMap { aliases[$0] }.filter { !$0.isHidden }.map(\.person.name)
        warnings =
            teams.warnings(suggesting: shownNames)
            + scope.bots.warnings(among: identities.map(\.mapped), suggesting: shownNames)
    }

    /// Writes the rows that differ, and gives each listed person their id.
    func save() throws {
        let stored = try connection.dictionary("SELECT name, id, digest FROM author") {
            ($0.text(), (id: $0.id() as PersonID, digest: $0.int()))
        }
        for id in aliases.ids { aliases[id]?.noteWorkUnderOtherNames() }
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

    /// Writes the teams, and the people whom each names at `time`.
    func save(_ teams: [Team], at time: Int?) throws {
        try connection.execute("DELETE FROM team; DELETE FROM team_member")
        for (id, team) in teams.enumerated() { try connection.insert(into: "team", ["id": id, "name": team.name]) }
        for alias in teams.isEmpty ? [] : aliases.ids.compactMap({ aliases[$0] }) where !alias.isHidden {
            guard let team = alias.ownTeam(at: time) else { continue }
            try connection.insert(into: "team_member", ["team_id": team, "name": alias.person.name])
        }
    }

    /// Deletes the people who have nothing left. The schema denies it while an entry still names them.
    func deleteOthers() throws {
        try connection.run("DELETE FROM author WHERE id NOT IN \(.list(of: byName.values.compactMap(\.id)))")
    }
}
