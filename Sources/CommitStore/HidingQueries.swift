import Commits
import SQLite
import Text

/// What `hide` and `unhide` ask of the store.
extension Store {
    /// What the commit and its copies are known by, if the store has it.
    package func copyKey(of hash: ObjectID) throws -> CopyKey? {
        try connection.use {
            try $0.copyKeys(where: "c.repository_id IN (SELECT id FROM repository) AND c.sha = \(hash)").first?.key
        }
    }

    /// Everyone whom stored commits name, with what the last mailmap made of them.
    package func identities() throws -> [MappedIdentity] {
        try connection.use { connection in
            try connection.rows(
                """
                SELECT i.name, i.email, coalesce(k.name, i.name), coalesce(k.email, i.email)
                FROM identity i LEFT JOIN alias k ON k.identity_id = i.id
                """
            ) { (Identity(name: $0.text(), email: $0.text()), Identity(name: $0.text(), email: $0.text())) }
        }
    }

    /// Whether any stored message has this text, in any letter case.
    package func hasMessage(containing text: String) throws -> Bool {
        try connection.use {
            try $0.exists("SELECT 1 FROM message WHERE instr(fold_case(text), \(text.folded(.letterCase)))")
        }
    }

    /// Changes the store's copies of these repositories' own hidden lists, as their next sync would.
    package func editHiddenLists(of repositories: [RepositoryIdentity], by edit: (String) throws -> String) throws {
        try write { connection in
            for repository in try repositories.compactMap({ try StoredRepository(key: $0.key, in: connection) }) {
                let lists = try connection.rows(
                    "SELECT rowid, hidden_list FROM selection WHERE repository_id = \(repository.id)"
                ) {
                    (row: $0.int(), text: $0.text())
                }
                for list in lists {
                    try connection.run(
                        "UPDATE selection SET hidden_list = \(edit(list.text)) WHERE rowid = \(list.row)")
                }
            }
            try Derivation.invalidate(in: connection)
        }
    }
}
