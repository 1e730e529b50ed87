PRAGMA application_id = 1668117104; PRAGMA user_version = 1;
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
    subject TEXT NOT NULL,
    UNIQUE (repository_id, sha)
);
INSERT INTO commits VALUES(1,1,'f9661e3464f23033fa7a62c91721c0b2fe8b3d2c','e63188bde4b0db850413a3eb0e2cbbf28f514a7c',1,1704196800,0,1,1704196800,0,1,0,0,1,51,-3161948972303346149,-6339292920177583189,1,NULL,NULL,'Two');
INSERT INTO commits VALUES(2,1,'e63188bde4b0db850413a3eb0e2cbbf28f514a7c','',3,1704110400,0,3,1704110400,0,1,2,0,1,4,6667632999664359659,-6339292920177583189,1,NULL,NULL,'One');
INSERT INTO commits VALUES(3,1,'63255767e1136a4743cf6f2dabf1c588182b61e4','f9661e3464f23033fa7a62c91721c0b2fe8b3d2c',4,1704283200,0,4,1704283200,0,1,1,0,1,6,5177448359478012098,-6339292920177583189,2,NULL,NULL,'Three');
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
CREATE TABLE credit (
    commit_id INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE,
    position INTEGER NOT NULL,
    identity_id INTEGER NOT NULL,
    PRIMARY KEY (commit_id, position)
) WITHOUT ROWID;
INSERT INTO credit VALUES(1,0,2);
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
INSERT INTO tag VALUES(1,'v1.0','f9661e3464f23033fa7a62c91721c0b2fe8b3d2c');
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
CREATE TABLE derivation (
    -- Of the scope that the derived tables are for; null once their inputs change.
    fingerprint INTEGER,
    digest INTEGER NOT NULL
);
INSERT INTO derivation VALUES(6757619193861474916,-2923716717044704550);
CREATE TABLE member (
    repository_id INTEGER PRIMARY KEY REFERENCES repository ON DELETE CASCADE,
    name TEXT NOT NULL,
    commit_prefix TEXT,
    commit_count INTEGER NOT NULL,
    first_date INTEGER,
    is_partial INTEGER NOT NULL
);
INSERT INTO member VALUES(1,'app','https://github.com/team/app/commit/',3,1704110400,0);
CREATE TABLE alias (
    identity_id INTEGER PRIMARY KEY REFERENCES identity ON DELETE CASCADE,
    name TEXT,
    email TEXT,
    digest INTEGER NOT NULL
);
INSERT INTO alias VALUES(1,'Ada Quill','aq@example.org',-6498854782475927894);
INSERT INTO alias VALUES(2,'Cleo Marsh','cleo@example.org',-7304881499353018800);
INSERT INTO alias VALUES(3,'Ada Quill','ada@example.org',-5191775975372264294);
INSERT INTO alias VALUES(4,'Ben Thistle','ben@example.org',-8535153563310537803);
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
INSERT INTO author VALUES(1,'Cleo Marsh','cleo marsh','cleo marsh',0,0,1,0,0,NULL,NULL,1798909438,-8849562182247798160);
INSERT INTO author VALUES(3,'Ada Quill','ada quill','ada quill',0,2,0,2,0,1704110400,1704196800,1798909438,-7051355012390751984);
INSERT INTO author VALUES(4,'Ben Thistle','ben thistle','ben thistle',0,1,0,1,0,1704283200,1704283200,1798909438,-5620749171663728386);
CREATE TABLE release (
    id INTEGER PRIMARY KEY,
    repository_id INTEGER NOT NULL REFERENCES repository ON DELETE CASCADE,
    name TEXT NOT NULL,
    date INTEGER,
    position INTEGER NOT NULL,
    UNIQUE (repository_id, name)
);
INSERT INTO "release" VALUES(1,1,'v1.0',1704196800,0);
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
INSERT INTO entry VALUES(1,-4228751985874409979,1,3,3,1,1704196800,2,0,8985542286724634649,0,0,2,1,0,0,36,51);
INSERT INTO entry VALUES(2,-6167832474574094,1,3,3,1,1704110400,1,0,8293594625874619842,0,0,1,1,2,0,12,4);
INSERT INTO entry VALUES(3,-2163679445493343412,1,4,4,NULL,1704283200,3,0,3572106243781276963,0,0,1,1,1,0,60,6);
CREATE TABLE coauthor (
    commit_id INTEGER NOT NULL REFERENCES entry ON DELETE CASCADE,
    position INTEGER NOT NULL,
    author_id INTEGER NOT NULL REFERENCES author ON DELETE RESTRICT,
    email TEXT NOT NULL,
    PRIMARY KEY (commit_id, position)
) WITHOUT ROWID;
INSERT INTO coauthor VALUES(1,0,1,'cleo@example.org');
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
);
INSERT INTO cursor VALUES(1,replace('csv\ncommits\nHEAD\ngithub.com/team/app','\n',char(10)),1,1798909438);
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
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('repository',1);
INSERT INTO sqlite_sequence VALUES('identity',4);
INSERT INTO sqlite_sequence VALUES('commits',3);
INSERT INTO sqlite_sequence VALUES('history',2);
INSERT INTO sqlite_sequence VALUES('report',1);
CREATE INDEX commits_by_reading ON commits (repository_id, reading);
CREATE INDEX author_by_lowercase_name ON author (lowercase_name);
CREATE INDEX author_by_canonical_name ON author (canonical_name);
CREATE INDEX author_by_commit_count ON author (commit_count);
CREATE INDEX entry_by_date ON entry (date DESC, depth DESC, repository_rank, hash_bits);
CREATE INDEX entry_by_author ON entry (author_id);
CREATE INDEX entry_by_release ON entry (release_id);
CREATE INDEX coauthor_by_author ON coauthor (author_id);
CREATE INDEX history_change_by_token ON history_change (token);
COMMIT;
