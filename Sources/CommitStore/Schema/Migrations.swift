/// The steps from an empty file to each format of the store. A released one is frozen: to change what the sources'
/// tables hold, append another. The derived tables of formats 1 and 2 have since become `RebuiltTables`.
enum Migrations {
    static let all = [sourceTables + derivedTables + historyTables, nightlyTables, formatThree]

    private static let formatThree = """
        DROP TABLE place; DROP TABLE total; DROP TABLE ledger; DROP TABLE touch; DROP TABLE coauthor;
        -- The build of the program that made the rebuilt tables.
        CREATE TABLE program (identity TEXT NOT NULL);
        -- When an annotated tag was made.
        ALTER TABLE tag ADD COLUMN date INTEGER;
        -- The columns of the series' last report.
        ALTER TABLE cursor ADD COLUMN columns TEXT;
        -- The exports that were written to files which the user named.
        CREATE TABLE written_export (path TEXT PRIMARY KEY, checksum INTEGER NOT NULL) WITHOUT ROWID;
        -- What the copies of hidden commits are known by, where the hidden list does not say.
        CREATE TABLE hidden_commit (sha TEXT NOT NULL, copy_key TEXT NOT NULL, PRIMARY KEY (sha, copy_key)) WITHOUT ROWID;
        -- The tip that was last blamed. While the store has that commit, it has all that the files below name.
        CREATE TABLE ownership (
            repository_id INTEGER PRIMARY KEY REFERENCES repository ON DELETE CASCADE,
            tip_id INTEGER NOT NULL UNIQUE REFERENCES commits ON DELETE CASCADE,
            rules INTEGER NOT NULL
        );
        -- Each text file at that tip, with its runs of lines from top to bottom, as two JSON lists.
        CREATE TABLE owned_file (
            path_id INTEGER PRIMARY KEY REFERENCES path ON DELETE CASCADE,
            is_generated INTEGER NOT NULL,
            commit_ids TEXT NOT NULL,
            line_counts TEXT NOT NULL
        );
        -- The same runs, added up.
        CREATE TABLE owned_lines (
            commit_id INTEGER NOT NULL,
            path_id INTEGER NOT NULL REFERENCES owned_file ON DELETE CASCADE,
            line_count INTEGER NOT NULL,
            PRIMARY KEY (commit_id, path_id)
        ) WITHOUT ROWID;
        CREATE INDEX owned_lines_by_path ON owned_lines (path_id);

        """

    /// What the sources said. Identities and paths are shared by many rows, and swept when commits are removed.
    private static let sourceTables = """
        CREATE TABLE repository (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            key TEXT NOT NULL UNIQUE,
            full_name TEXT NOT NULL,
            forge_kind TEXT,
            forge_url TEXT,
            memo TEXT NOT NULL DEFAULT '',
            -- Commits with a greater id belong to a sync that has not finished.
            published_id INTEGER NOT NULL DEFAULT 0
        );
        CREATE TABLE identity (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
            name TEXT NOT NULL,
            email TEXT NOT NULL,
            UNIQUE (repository_id, name, email)
        );
        CREATE TABLE path (
            id INTEGER PRIMARY KEY,
            repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
            path TEXT NOT NULL,
            UNIQUE (repository_id, path)
        );
        CREATE TABLE commits (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
            sha TEXT NOT NULL,
            parents TEXT NOT NULL,
            author_identity INTEGER NOT NULL,
            author_time INTEGER,
            author_offset INTEGER,
            committer_identity INTEGER NOT NULL,
            commit_time INTEGER,
            commit_offset INTEGER,
            file_count INTEGER,
            additions INTEGER,
            deletions INTEGER,
            has_files INTEGER NOT NULL,
            message_size INTEGER NOT NULL,
            digest INTEGER NOT NULL,
            reading INTEGER NOT NULL,
            token INTEGER NOT NULL,
            type TEXT,
            pull_request INTEGER,
            subject TEXT NOT NULL,
            UNIQUE (repository_id, sha)
        );
        CREATE INDEX commits_by_reading ON commits (repository_id, reading);
        CREATE TABLE message (
            commit_id INTEGER PRIMARY KEY REFERENCES commits ON DELETE CASCADE,
            text TEXT NOT NULL
        );
        CREATE TABLE file_change (
            commit_id INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE,
            position INTEGER NOT NULL,
            path_id INTEGER NOT NULL,
            previous_path_id INTEGER,
            additions INTEGER,
            deletions INTEGER,
            PRIMARY KEY (commit_id, position)
        ) WITHOUT ROWID;
        CREATE TABLE credit (
            commit_id INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE,
            position INTEGER NOT NULL,
            identity_id INTEGER NOT NULL,
            PRIMARY KEY (commit_id, position)
        ) WITHOUT ROWID;
        CREATE TABLE mention (
            commit_id INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE,
            word TEXT NOT NULL,
            PRIMARY KEY (commit_id, word)
        ) WITHOUT ROWID;
        CREATE TABLE waypoint (
            repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
            sha TEXT NOT NULL,
            parents TEXT NOT NULL,
            commit_time INTEGER,
            PRIMARY KEY (repository_id, sha)
        ) WITHOUT ROWID;
        CREATE TABLE tag (
            repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
            name TEXT NOT NULL,
            sha TEXT NOT NULL,
            PRIMARY KEY (repository_id, name)
        ) WITHOUT ROWID;
        CREATE TABLE tip (
            repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
            branch TEXT NOT NULL,
            shas TEXT NOT NULL,
            PRIMARY KEY (repository_id, branch)
        ) WITHOUT ROWID;
        -- The branches, one a line, that HEAD, --branch NAME or --all-branches last stood for.
        CREATE TABLE selection (
            repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
            label TEXT NOT NULL,
            branches TEXT NOT NULL,
            mailmap TEXT NOT NULL,
            hidden_list TEXT NOT NULL,
            knows_ancestry_of_tags INTEGER NOT NULL,
            PRIMARY KEY (repository_id, label)
        );

        """

    /// What follows from the source tables for one scope.
    private static let derivedTables = """
        CREATE TABLE derivation (
            -- Of the scope that the derived tables are for; null once their inputs change.
            fingerprint INTEGER,
            digest INTEGER NOT NULL
        );
        INSERT INTO derivation VALUES (NULL, 0);
        CREATE TABLE member (
            repository_id INTEGER PRIMARY KEY REFERENCES repository ON DELETE CASCADE,
            name TEXT NOT NULL,
            commit_prefix TEXT,
            commit_count INTEGER NOT NULL,
            first_date INTEGER,
            is_partial INTEGER NOT NULL
        );
        CREATE TABLE alias (
            identity_id INTEGER PRIMARY KEY REFERENCES identity ON DELETE CASCADE,
            name TEXT,
            email TEXT,
            digest INTEGER NOT NULL
        );
        CREATE TABLE excluded_path (path_id INTEGER PRIMARY KEY REFERENCES path ON DELETE CASCADE);
        CREATE TABLE author (
            id INTEGER PRIMARY KEY,
            name TEXT NOT NULL UNIQUE,
            lowercase_name TEXT NOT NULL,
            canonical_name TEXT NOT NULL,
            is_bot INTEGER NOT NULL,
            commit_count INTEGER NOT NULL,
            coauthored_count INTEGER NOT NULL,
            additions INTEGER,
            deletions INTEGER,
            first_date INTEGER,
            last_date INTEGER,
            updated_at INTEGER NOT NULL,
            digest INTEGER NOT NULL
        );
        CREATE INDEX author_by_lowercase_name ON author (lowercase_name);
        CREATE INDEX author_by_canonical_name ON author (canonical_name);
        CREATE INDEX author_by_commit_count ON author (commit_count);
        CREATE TABLE release (
            id INTEGER PRIMARY KEY,
            repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
            name TEXT NOT NULL,
            date INTEGER,
            position INTEGER NOT NULL,
            UNIQUE (repository_id, name)
        );
        -- The commits that reports show: reachable, and not hidden.
        CREATE TABLE entry (
            commit_id INTEGER PRIMARY KEY REFERENCES commits ON DELETE CASCADE,
            digest INTEGER NOT NULL,
            repository_id INTEGER NOT NULL,
            author_id INTEGER NOT NULL REFERENCES author ON DELETE RESTRICT,
            committer_id INTEGER,
            release_id INTEGER REFERENCES release ON DELETE SET NULL,
            date INTEGER,
            depth INTEGER NOT NULL,
            repository_rank INTEGER NOT NULL,
            hash_bits INTEGER NOT NULL,
            is_shared INTEGER NOT NULL,
            is_merge INTEGER NOT NULL,
            ordinal INTEGER NOT NULL,
            file_count INTEGER,
            additions INTEGER,
            deletions INTEGER,
            hour_of_week INTEGER,
            message_size INTEGER NOT NULL
        );
        CREATE INDEX entry_by_date ON entry (date DESC, depth DESC, repository_rank, hash_bits);
        CREATE INDEX entry_by_author ON entry (author_id);
        CREATE INDEX entry_by_release ON entry (release_id);
        CREATE TABLE coauthor (
            commit_id INTEGER NOT NULL REFERENCES entry ON DELETE CASCADE,
            position INTEGER NOT NULL,
            author_id INTEGER NOT NULL REFERENCES author ON DELETE RESTRICT,
            email TEXT NOT NULL,
            PRIMARY KEY (commit_id, position)
        ) WITHOUT ROWID;
        CREATE INDEX coauthor_by_author ON coauthor (author_id);

        """

    /// These name repositories and commits by value, because history outlives what it names.
    private static let historyTables = """
        CREATE TABLE history (token INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL);
        CREATE TABLE history_change (
            token INTEGER NOT NULL REFERENCES history ON DELETE CASCADE,
            repository TEXT NOT NULL,
            added INTEGER NOT NULL,
            removed INTEGER NOT NULL
        );
        CREATE INDEX history_change_by_token ON history_change (token);
        CREATE TABLE removal (
            token INTEGER NOT NULL REFERENCES history ON DELETE CASCADE,
            sha TEXT NOT NULL,
            PRIMARY KEY (token, sha)
        ) WITHOUT ROWID;
        CREATE TABLE cursor (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            token INTEGER NOT NULL,
            time INTEGER NOT NULL
        );
        CREATE TABLE report (
            number INTEGER PRIMARY KEY AUTOINCREMENT,
            cursor_id INTEGER NOT NULL REFERENCES cursor ON DELETE CASCADE,
            token INTEGER NOT NULL,
            time INTEGER NOT NULL,
            commit_count INTEGER NOT NULL
        );
        CREATE TABLE delivery (
            cursor_id INTEGER NOT NULL REFERENCES cursor ON DELETE CASCADE,
            sha TEXT NOT NULL,
            report INTEGER NOT NULL,
            PRIMARY KEY (cursor_id, sha)
        ) WITHOUT ROWID;

        """

    /// What lets a run continue from the one before. All of it can be derived again.
    private static let nightlyTables = """
        UPDATE derivation SET fingerprint = NULL;
        ALTER TABLE derivation ADD COLUMN entry_sum INTEGER NOT NULL DEFAULT 0;
        -- Counts the whole passes, each of which may give people and releases other ids.
        ALTER TABLE derivation ADD COLUMN pass INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE member ADD COLUMN digest INTEGER NOT NULL DEFAULT 0;
        DELETE FROM coauthor;
        DELETE FROM entry;
        ALTER TABLE coauthor ADD COLUMN date INTEGER;
        DROP INDEX coauthor_by_author;
        CREATE INDEX coauthor_by_author ON coauthor (author_id, date);
        DROP INDEX entry_by_author;
        CREATE INDEX entry_by_author ON entry (author_id, date);
        CREATE INDEX mention_by_word ON mention (word);
        -- The entries that each transaction since the last whole pass added, or made look different.
        CREATE TABLE touch (
            token INTEGER NOT NULL REFERENCES history ON DELETE CASCADE,
            commit_id INTEGER NOT NULL,
            is_new INTEGER NOT NULL,
            PRIMARY KEY (token, commit_id)
        ) WITHOUT ROWID;
        -- The totals of one site, as of one transaction.
        CREATE TABLE ledger (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            state INTEGER NOT NULL UNIQUE,
            selection INTEGER NOT NULL,
            shared INTEGER NOT NULL,
            token INTEGER NOT NULL
        );
        CREATE TABLE total (
            ledger_id INTEGER NOT NULL REFERENCES ledger ON DELETE CASCADE,
            kind INTEGER NOT NULL,
            owner INTEGER NOT NULL,
            repository_id INTEGER NOT NULL,
            period INTEGER NOT NULL,
            commit_count INTEGER NOT NULL,
            merge_count INTEGER NOT NULL,
            uncounted INTEGER NOT NULL,
            file_count INTEGER NOT NULL,
            additions INTEGER NOT NULL,
            deletions INTEGER NOT NULL,
            first_date INTEGER,
            last_date INTEGER,
            author_count INTEGER NOT NULL,
            day_count INTEGER NOT NULL,
            newcomer_count INTEGER NOT NULL,
            digest INTEGER NOT NULL,
            PRIMARY KEY (ledger_id, kind, owner, repository_id, period)
        ) WITHOUT ROWID;
        CREATE TABLE place (
            ledger_id INTEGER NOT NULL REFERENCES ledger ON DELETE CASCADE,
            is_folder INTEGER NOT NULL,
            -- For a file, the id of its path.
            number INTEGER NOT NULL,
            repository_id INTEGER NOT NULL,
            path TEXT NOT NULL,
            commit_count INTEGER NOT NULL,
            additions INTEGER NOT NULL,
            deletions INTEGER NOT NULL,
            -- Each author's id and then their number of commits, apart by spaces.
            authors TEXT NOT NULL,
            PRIMARY KEY (ledger_id, is_folder, number)
        ) WITHOUT ROWID;

        """
}
