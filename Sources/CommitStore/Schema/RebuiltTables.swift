import Commits
import SQLite

/// The tables that follow from the sources' tables. They are no part of the store's format: whenever another build of
/// the program opens the store, they are made anew, so they can change without a migration.
enum RebuiltTables {
    /// From each commit's message.
    private static let parsed: KeyValuePairs = [
        "credit": """
        (commit_id INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE, position INTEGER NOT NULL,
            role TEXT NOT NULL, identity_id INTEGER NOT NULL, PRIMARY KEY (commit_id, position)) WITHOUT ROWID
        """,
        // The words that may be hashes of other commits.
        "mention": """
        (commit_id INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE, word TEXT NOT NULL,
            PRIMARY KEY (commit_id, word)) WITHOUT ROWID
        """,
    ]

    /// For one scope.
    private static let derived: KeyValuePairs = [
        // One row. `fingerprint` is the scope's, and null once anything that was derived from has changed.
        "derivation": """
        (fingerprint INTEGER, fingerprint_of_branches INTEGER, digest INTEGER, shared_digest INTEGER, redacts INTEGER,
            warnings TEXT)
        """,
        "member": """
        (repository_id INTEGER PRIMARY KEY REFERENCES repository ON DELETE CASCADE, name TEXT NOT NULL,
            forge_kind TEXT, forge_url TEXT, commit_prefix TEXT, commit_count INTEGER NOT NULL, first_date INTEGER,
            tip_id INTEGER, tip_date INTEGER, is_partial INTEGER NOT NULL, left_out_tags TEXT NOT NULL)
        """,
        // An identity after `.mailmap`. A hidden one has neither name nor address.
        "alias": """
        (identity_id INTEGER PRIMARY KEY REFERENCES identity ON DELETE CASCADE, name TEXT, email TEXT,
            digest INTEGER NOT NULL)
        """,
        "excluded_path": "(path_id INTEGER PRIMARY KEY REFERENCES path ON DELETE CASCADE)",
        "author": """
        (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, lowercase_name TEXT NOT NULL, canonical_name TEXT NOT NULL,
            is_bot INTEGER NOT NULL, commit_count INTEGER NOT NULL, coauthored_count INTEGER NOT NULL,
            additions INTEGER, deletions INTEGER, first_date INTEGER, last_date INTEGER, last_seen_date INTEGER,
            digest INTEGER NOT NULL)
        """,
        "release": """
        (id INTEGER PRIMARY KEY, repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
            name TEXT NOT NULL, series TEXT NOT NULL, is_leading INTEGER NOT NULL, is_final INTEGER NOT NULL,
            is_whole INTEGER NOT NULL, is_on_branch INTEGER NOT NULL, date INTEGER,
            rank INTEGER NOT NULL, position INTEGER NOT NULL, previous TEXT,
            digest INTEGER NOT NULL, commit_ids TEXT NOT NULL, UNIQUE (repository_id, name))
        """,
        // The commits that a package's series of releases covers.
        "package": """
            (repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE, series TEXT NOT NULL,
            commit_ids TEXT NOT NULL)
        """,
        "team": "(id INTEGER PRIMARY KEY, name TEXT NOT NULL)",
        // Who is named in a team now, even without a commit lately.
        "team_member": "(team_id INTEGER NOT NULL, name TEXT NOT NULL)",
        // The commits that reports show: reachable, and not hidden.
        "entry": """
        (commit_id INTEGER PRIMARY KEY REFERENCES commits ON DELETE CASCADE, digest INTEGER NOT NULL,
            \(DerivedColumn.all.map { "\($0.name) INTEGER \($0.constraint)" }.joined(separator: ", ")))
        """,
        // Each person once for each role, after `.mailmap` and hiding.
        "entry_credit": """
        (commit_id INTEGER NOT NULL REFERENCES entry ON DELETE CASCADE, position INTEGER NOT NULL, role TEXT NOT NULL,
            author_id INTEGER REFERENCES author ON DELETE RESTRICT, email TEXT,
            PRIMARY KEY (commit_id, position)) WITHOUT ROWID
        """,
        // What must not be shown; see `Secrets`.
        "secret": "(kind TEXT NOT NULL, text TEXT NOT NULL, sha TEXT)",
    ]

    private static let indexes = """
        CREATE INDEX entry_by_date ON entry (date DESC, depth DESC, repository_rank, hash_bits);
        CREATE INDEX entry_by_author ON entry (author_id);
        CREATE INDEX entry_by_release ON entry (release_id);
        CREATE INDEX entry_by_request ON entry (request_id) WHERE request_id IS NOT NULL;
        CREATE INDEX entry_credit_by_author ON entry_credit (author_id);
        CREATE INDEX IF NOT EXISTS commits_with_address_words ON commits (repository_id, address_words)
            WHERE address_words IS NOT NULL;
        CREATE INDEX IF NOT EXISTS renames ON file_change (previous_path_id, path_id) WHERE previous_path_id IS NOT NULL;
        CREATE INDEX IF NOT EXISTS commits_with_origins ON commits (repository_id, picked_from, reverts)
            WHERE picked_from IS NOT NULL OR reverts IS NOT NULL;
        """

    static func areFrom(_ program: String, in connection: Connection) throws -> Bool {
        try connection.exists("SELECT 1 FROM program WHERE identity = \(program)")
    }

    /// Makes the tables anew and parses every message again. Call it in a transaction, with foreign keys off.
    static func rebuild(for program: String, in connection: Connection) throws {
        for (name, definition) in Array(parsed) + Array(derived) {
            try connection.execute("DROP TABLE IF EXISTS \(name); CREATE TABLE \(name) \(definition)")
        }
        let present = Set(try connection.rows("SELECT name FROM pragma_table_info('commits')") { $0.text() })
        for column in ParsedColumn.all where !present.contains(column.name) {
            try connection.execute("ALTER TABLE commits ADD COLUMN \(column.name)")
        }
        try connection.execute(indexes + "INSERT INTO derivation DEFAULT VALUES; DELETE FROM program")
        for repository in try StoredRepository.all(in: connection) {
            try CommitRows(repositoryID: repository.id, in: connection).parseAgain()
            try repository.deleteUnusedRows()
        }
        try connection.insert(into: "program", ["identity": program])
    }
}
