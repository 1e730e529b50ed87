PRAGMA application_id = 1668117104; PRAGMA user_version = 3;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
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
INSERT INTO repository VALUES(1,'github.com/team/app','github.com/team/app','github','https://github.com/team/app','',3);
CREATE TABLE identity (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
    name TEXT NOT NULL,
    email TEXT NOT NULL,
    UNIQUE (repository_id, name, email)
);
INSERT INTO identity VALUES(1,1,'aq','aq@example.org');
INSERT INTO identity VALUES(2,1,'Cleo Marsh','cleo@example.org');
INSERT INTO identity VALUES(3,1,'Ada Quill','ada@example.org');
INSERT INTO identity VALUES(4,1,'Ben Thistle','ben@example.org');
CREATE TABLE path (
    id INTEGER PRIMARY KEY,
    repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
    path TEXT NOT NULL,
    UNIQUE (repository_id, path)
);
INSERT INTO path VALUES(1,1,'b.txt');
INSERT INTO path VALUES(2,1,'a.txt');
INSERT INTO path VALUES(3,1,'.mailmap');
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
    subject TEXT NOT NULL, reverts, is_breaking, address_words,
    UNIQUE (repository_id, sha)
);
INSERT INTO commits VALUES(1,1,'f9661e3464f23033fa7a62c91721c0b2fe8b3d2c','e63188bde4b0db850413a3eb0e2cbbf28f514a7c',1,1704196800,0,1,1704196800,0,1,0,0,1,51,-3161948972303346149,-6339292920177583189,1,NULL,NULL,'Two',NULL,0,NULL);
INSERT INTO commits VALUES(2,1,'e63188bde4b0db850413a3eb0e2cbbf28f514a7c','',3,1704110400,0,3,1704110400,0,1,2,0,1,4,6667632999664359659,-6339292920177583189,1,NULL,NULL,'One',NULL,0,NULL);
INSERT INTO commits VALUES(3,1,'63255767e1136a4743cf6f2dabf1c588182b61e4','f9661e3464f23033fa7a62c91721c0b2fe8b3d2c',4,1704283200,0,4,1704283200,0,1,1,0,1,6,5177448359478012098,-6339292920177583189,2,NULL,NULL,'Three',NULL,0,NULL);
CREATE TABLE message (
    commit_id INTEGER PRIMARY KEY REFERENCES commits ON DELETE CASCADE,
    text TEXT NOT NULL
);
INSERT INTO message VALUES(1,replace('Two\n\nCo-authored-by: Cleo Marsh <cleo@example.org>\n','\n',char(10)));
INSERT INTO message VALUES(2,replace('One\n','\n',char(10)));
INSERT INTO message VALUES(3,replace('Three\n','\n',char(10)));
CREATE TABLE file_change (
    commit_id INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE,
    position INTEGER NOT NULL,
    path_id INTEGER NOT NULL,
    previous_path_id INTEGER,
    additions INTEGER,
    deletions INTEGER,
    PRIMARY KEY (commit_id, position)
) WITHOUT ROWID;
INSERT INTO file_change VALUES(1,0,1,2,0,0);
INSERT INTO file_change VALUES(2,0,2,NULL,2,0);
INSERT INTO file_change VALUES(3,0,3,NULL,1,0);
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
    sha TEXT NOT NULL, date INTEGER,
    PRIMARY KEY (repository_id, name)
) WITHOUT ROWID;
INSERT INTO tag VALUES(1,'v1.0','f9661e3464f23033fa7a62c91721c0b2fe8b3d2c',NULL);
CREATE TABLE tip (
    repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
    branch TEXT NOT NULL,
    shas TEXT NOT NULL,
    PRIMARY KEY (repository_id, branch)
) WITHOUT ROWID;
INSERT INTO tip VALUES(1,'refs/heads/main','63255767e1136a4743cf6f2dabf1c588182b61e4');
CREATE TABLE selection (
    repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
    label TEXT NOT NULL,
    branches TEXT NOT NULL,
    mailmap TEXT NOT NULL,
    hidden_list TEXT NOT NULL,
    knows_ancestry_of_tags INTEGER NOT NULL,
    PRIMARY KEY (repository_id, label)
);
INSERT INTO selection VALUES(1,'HEAD','refs/heads/main',replace('Ada Quill <aq@example.org>\n','\n',char(10)),'',1);
CREATE TABLE history (token INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL);
INSERT INTO history VALUES(1,1798909438);
INSERT INTO history VALUES(2,1798909438);
CREATE TABLE history_change (
    token INTEGER NOT NULL REFERENCES history ON DELETE CASCADE,
    repository TEXT NOT NULL,
    added INTEGER NOT NULL,
    removed INTEGER NOT NULL
);
INSERT INTO history_change VALUES(1,'github.com/team/app',2,0);
INSERT INTO history_change VALUES(2,'github.com/team/app',1,0);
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
, columns TEXT);
INSERT INTO cursor VALUES(1,replace('csv\ncommits\nHEAD\ngithub.com/team/app','\n',char(10)),1,1798909438,NULL);
CREATE TABLE report (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    cursor_id INTEGER NOT NULL REFERENCES cursor ON DELETE CASCADE,
    token INTEGER NOT NULL,
    time INTEGER NOT NULL,
    commit_count INTEGER NOT NULL
);
INSERT INTO report VALUES(1,1,1,1798909438,2);
CREATE TABLE delivery (
    cursor_id INTEGER NOT NULL REFERENCES cursor ON DELETE CASCADE,
    sha TEXT NOT NULL,
    report INTEGER NOT NULL,
    PRIMARY KEY (cursor_id, sha)
) WITHOUT ROWID;
INSERT INTO delivery VALUES(1,'e63188bde4b0db850413a3eb0e2cbbf28f514a7c',1);
INSERT INTO delivery VALUES(1,'f9661e3464f23033fa7a62c91721c0b2fe8b3d2c',1);
CREATE TABLE program (identity TEXT NOT NULL);
INSERT INTO program VALUES('0.2.0');
CREATE TABLE written_export (path TEXT PRIMARY KEY, checksum INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE hidden_commit (sha TEXT NOT NULL, copy_key TEXT NOT NULL, PRIMARY KEY (sha, copy_key)) WITHOUT ROWID;
CREATE TABLE ownership (
    repository_id INTEGER PRIMARY KEY REFERENCES repository ON DELETE CASCADE,
    tip_id INTEGER NOT NULL UNIQUE REFERENCES commits ON DELETE CASCADE,
    rules INTEGER NOT NULL
);
CREATE TABLE owned_file (
    path_id INTEGER PRIMARY KEY REFERENCES path ON DELETE CASCADE,
    is_generated INTEGER NOT NULL,
    commit_ids TEXT NOT NULL,
    line_counts TEXT NOT NULL
);
CREATE TABLE owned_lines (
    commit_id INTEGER NOT NULL,
    path_id INTEGER NOT NULL REFERENCES owned_file ON DELETE CASCADE,
    line_count INTEGER NOT NULL,
    PRIMARY KEY (commit_id, path_id)
) WITHOUT ROWID;
CREATE TABLE credit (commit_id INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE, position INTEGER NOT NULL,
    role TEXT NOT NULL, identity_id INTEGER NOT NULL, PRIMARY KEY (commit_id, position)) WITHOUT ROWID;
INSERT INTO credit VALUES(1,0,'co-authored',2);
CREATE TABLE mention (commit_id INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE, word TEXT NOT NULL,
    PRIMARY KEY (commit_id, word)) WITHOUT ROWID;
CREATE TABLE derivation (fingerprint INTEGER, digest INTEGER, shared_digest INTEGER, redacts INTEGER, warnings TEXT);
INSERT INTO derivation VALUES(-4584732221440994160,-1448369211633807530,-4230362763474470027,0,'');
CREATE TABLE member (repository_id INTEGER PRIMARY KEY REFERENCES repository ON DELETE CASCADE, name TEXT NOT NULL,
    forge_kind TEXT, forge_url TEXT, commit_prefix TEXT, commit_count INTEGER NOT NULL, first_date INTEGER,
    tip_id INTEGER, tip_date INTEGER, is_partial INTEGER NOT NULL, left_out_tags TEXT NOT NULL);
INSERT INTO member VALUES(1,'app','github','https://github.com/team/app','https://github.com/team/app/commit/',3,1704110400,3,1704283200,0,'');
CREATE TABLE alias (identity_id INTEGER PRIMARY KEY REFERENCES identity ON DELETE CASCADE, name TEXT, email TEXT,
    digest INTEGER NOT NULL);
INSERT INTO alias VALUES(1,'Ada Quill','aq@example.org',-6678592784643740393);
INSERT INTO alias VALUES(2,'Cleo Marsh','cleo@example.org',-6223198553711476459);
INSERT INTO alias VALUES(3,'Ada Quill','ada@example.org',-6910052430513624150);
INSERT INTO alias VALUES(4,'Ben Thistle','ben@example.org',-4258798386615358156);
CREATE TABLE excluded_path (path_id INTEGER PRIMARY KEY REFERENCES path ON DELETE CASCADE);
CREATE TABLE author (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, lowercase_name TEXT NOT NULL, canonical_name TEXT NOT NULL,
    is_bot INTEGER NOT NULL, commit_count INTEGER NOT NULL, coauthored_count INTEGER NOT NULL,
    additions INTEGER, deletions INTEGER, first_date INTEGER, last_date INTEGER, digest INTEGER NOT NULL);
INSERT INTO author VALUES(1,'Ada Quill','ada quill','ada quill',0,2,0,2,0,1704110400,1704196800,-7051355012390751984);
INSERT INTO author VALUES(2,'Ben Thistle','ben thistle','ben thistle',0,1,0,1,0,1704283200,1704283200,-5620749171663728386);
INSERT INTO author VALUES(3,'Cleo Marsh','cleo marsh','cleo marsh',0,0,1,0,0,NULL,NULL,-8849562182247798160);
CREATE TABLE release (id INTEGER PRIMARY KEY, repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
    name TEXT NOT NULL, series TEXT NOT NULL, is_leading INTEGER NOT NULL, is_final INTEGER NOT NULL,
    is_whole INTEGER NOT NULL, date INTEGER, rank INTEGER NOT NULL, position INTEGER NOT NULL, previous TEXT,
    digest INTEGER NOT NULL, commit_ids TEXT NOT NULL, UNIQUE (repository_id, name));
INSERT INTO "release" VALUES(1,1,'v1.0','',1,1,1,1704196800,0,0,NULL,-2248404132816361736,'[1,2]');
CREATE TABLE package     (repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE, series TEXT NOT NULL,
    commit_ids TEXT NOT NULL);
CREATE TABLE team (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE team_member (team_id INTEGER NOT NULL, name TEXT NOT NULL);
CREATE TABLE entry (commit_id INTEGER PRIMARY KEY REFERENCES commits ON DELETE CASCADE, digest INTEGER NOT NULL,
    repository_id INTEGER , author_id INTEGER REFERENCES author ON DELETE RESTRICT, committer_id INTEGER , release_id INTEGER REFERENCES release ON DELETE SET NULL, date INTEGER , landed_date INTEGER , depth INTEGER , repository_rank INTEGER , hash_bits INTEGER , is_shared INTEGER , is_merge INTEGER , is_first_parent INTEGER , ordinal INTEGER , is_first INTEGER , team_id INTEGER , request_id INTEGER , main_id INTEGER , is_backported INTEGER , is_foreign INTEGER , file_count INTEGER , additions INTEGER , deletions INTEGER , hour_of_week INTEGER , message_size INTEGER );
INSERT INTO entry VALUES(1,6845760028286959897,1,1,1,1,1704196800,1704196800,2,0,8985542286724634649,0,0,1,2,0,NULL,NULL,1,0,0,1,0,0,36,51);
INSERT INTO entry VALUES(2,8645964500040117468,1,1,1,1,1704110400,1704110400,1,0,8293594625874619842,0,0,1,1,1,NULL,NULL,2,0,0,1,2,0,12,4);
INSERT INTO entry VALUES(3,-4968378616990640976,1,2,2,NULL,1704283200,1704283200,3,0,3572106243781276963,0,0,1,1,1,NULL,NULL,3,0,0,1,1,0,60,6);
CREATE TABLE entry_credit (commit_id INTEGER NOT NULL REFERENCES entry ON DELETE CASCADE, position INTEGER NOT NULL, role TEXT NOT NULL,
    author_id INTEGER REFERENCES author ON DELETE RESTRICT, email TEXT,
    PRIMARY KEY (commit_id, position)) WITHOUT ROWID;
INSERT INTO entry_credit VALUES(1,0,'co-authored',3,'cleo@example.org');
CREATE TABLE secret (kind TEXT NOT NULL, text TEXT NOT NULL, sha TEXT);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('repository',1);
INSERT INTO sqlite_sequence VALUES('identity',4);
INSERT INTO sqlite_sequence VALUES('commits',3);
INSERT INTO sqlite_sequence VALUES('history',2);
INSERT INTO sqlite_sequence VALUES('report',1);
CREATE INDEX commits_by_reading ON commits (repository_id, reading);
CREATE INDEX history_change_by_token ON history_change (token);
CREATE INDEX owned_lines_by_path ON owned_lines (path_id);
CREATE INDEX entry_credit_by_author ON entry_credit (author_id);
CREATE INDEX commits_with_address_words ON commits (repository_id, address_words)
    WHERE address_words IS NOT NULL;
CREATE INDEX entry_by_date ON entry (date DESC, depth DESC, repository_rank, hash_bits);
CREATE INDEX entry_by_author ON entry (author_id);
CREATE INDEX entry_by_release ON entry (release_id);
CREATE INDEX entry_by_request ON entry (request_id) WHERE request_id IS NOT NULL;
COMMIT;
