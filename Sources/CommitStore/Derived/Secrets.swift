import Ancestry
import Commits
import SQLite
import Text

/// The texts that must be kept out of what is shown, though shown commits hold them.
struct Secrets {
    private enum Kind: String {
        case hiddenName, hiddenAddress
        /// A hidden commit's subject, in one of its merges or reverts.
        case quotation
        /// Someone's address that stands where masking would not take it for one, as in a URL or a file's name.
        case embeddedAddress
    }

    private struct Secret: Hashable {
        let kind: Kind
        let text: String
        /// For a quotation, the commit that has it.
        var hash: String?
    }

    private var secrets: Set<Secret> = []

    init(of people: People, in repositories: [ScopedRepository], connection: Connection) throws {
        add(.hiddenName, people.hidden.spellings)
        add(.hiddenAddress, people.hidden.addresses)
        let known = AddressSet(Set(people.identities.flatMap { [$0.raw.email, $0.mapped.email] }))
        var places = people.identities.map(\.mapped.name)
        for repository in repositories {
            places += try connection.rows(
                """
                SELECT address_words FROM commits WHERE repository_id = \(repository.id) AND address_words IS NOT NULL
                UNION ALL SELECT path FROM path WHERE repository_id = \(repository.id) AND path GLOB '*[@%]*'
                UNION ALL SELECT name FROM tag WHERE repository_id = \(repository.id) AND name GLOB '*[@%]*'
                """
            ) { $0.text() }
            for (node, texts) in try Quotations(in: repository, connection: connection).byNode {
                let hash = repository.graph.hashes[node].description
                secrets.formUnion(texts.map { Secret(kind: .quotation, text: $0, hash: hash) })
            }
        }
        add(.embeddedAddress, places.flatMap(known.occurrences).map(\.address))
    }

    init(savedIn connection: Connection) throws {
        try connection.forEachRow("SELECT kind, text, sha FROM secret") { row in
            guard let kind = Kind(rawValue: row.text()) else { return }
            secrets.insert(Secret(kind: kind, text: row.text(), hash: row.optionalText()))
        }
    }

    var needsRedacting: Bool { secrets.contains { $0.kind != .embeddedAddress } }

    var digest: Digest { Digest(of: secrets.map { "\($0.kind.rawValue) \($0.hash ?? "") \($0.text)" }.sorted()) }

    var embeddedAddresses: AddressSet { AddressSet(texts(of: .embeddedAddress)) }

    var redactor: Redactor {
        let quotations = Dictionary(grouping: secrets.filter { $0.kind == .quotation }) { $0.hash ?? "" }
        return Redactor(
            names: texts(of: .hiddenName), addresses: texts(of: .hiddenAddress),
            quotations: quotations.mapValues { $0.map(\.text) })
    }

    func save(in connection: Connection) throws {
        try connection.execute("DELETE FROM secret")
        let rows = Inserter(into: "secret", columns: ["kind", "text", "sha"], in: connection)
        for secret in secrets { try rows.add(secret.kind.rawValue, secret.text, secret.hash) }
        try rows.flush()
    }

    private func texts(of kind: Kind) -> Set<String> { Set(secrets.filter { $0.kind == kind }.map(\.text)) }

    private mutating func add(_ kind: Kind, _ texts: some Sequence<String>) {
        secrets.formUnion(texts.map { Secret(kind: kind, text: $0) })
    }
}
