import Commits
import Fetching
import SQLite

/// The key paths of a commit: the one vocabulary of predicates, sorting, grouping, exports and templates.
///
/// An attribute that SQL can work out is one line here. One that needs a column of its own is one line in `ParsedColumn`
/// or `DerivedColumn` instead. Every perspective has the same key paths in the same order, with other SQL behind some:
/// under `--date landed`, `date` is `e.landed_date`, and so `week` is the week in which the commit landed.
package struct CommitEntity: Sendable {
    package static let usual = CommitEntity(Perspective()).entity

    static let isPartial: SQL = "EXISTS (SELECT 1 FROM member WHERE is_partial)"

    private let perspective: Perspective

    package init(_ perspective: Perspective) { self.perspective = perspective }

    package var entity: Entity {
        Entity(
            name: "a commit", table: "entry e", id: "e.commit_id", joins: joins,
            condition: isOfChanges ? "e.main_id IS NOT NULL" : "1",
            attributes: own + message + ParsedColumn.attributes + DerivedColumn.attributes + sizes + periods
                + [survivingLines, repository] + release + author,
            toMany: [files, coauthors, credits], groupings: groupings, aggregates: aggregates,
            lastOrder: [(date, true), ("e.depth", true), ("e.repository_rank", false), ("e.hash_bits", false)],
            deduplicationKey: deduplicationKey)
    }

    /// A commit that repositories share counts once, but it has lines at the tip of each.
    private var deduplicationKey: SQL {
        perspective.subject == .linesAtTip ? "NULL" : "CASE WHEN e.is_shared THEN e.hash_bits END"
    }

    package func predicate(forDates dates: Range<Int>) -> FetchPredicate { Self.predicate(for: date, within: dates) }

    package static func predicate(forLandedDates dates: Range<Int>) -> FetchPredicate {
        predicate(for: "e.landed_date", within: dates)
    }

    private static func predicate(for date: SQL, within dates: Range<Int>) -> FetchPredicate {
        .sql("\(date) IS NOT NULL AND \(date) >= \(dates.lowerBound) AND \(date) < \(dates.upperBound)")
    }

    /// Every text of a message goes through this, so that no way of reading can show what is hidden.
    static func redacted(_ text: SQL, of hash: SQL = "c.sha") -> SQL {
        "CASE WHEN (SELECT redacts FROM derivation) THEN redacted(\(text), \(hash)) ELSE \(text) END"
    }

    private var isOfChanges: Bool { perspective.subject == .changes }

    /// Holds where `column` is the row's commit, or for a change, any of its commits.
    private func isOwn(_ column: SQL) -> SQL {
        isOfChanges ? "\(column) IN \(Self.commits(ofChange: "e.commit_id"))" : "\(column) = e.commit_id"
    }

    static func commits(ofChange lead: SQL) -> SQL {
        "(SELECT \(lead) UNION ALL SELECT commit_id FROM entry WHERE request_id = \(lead))"
    }

    /// Holds where a column of `entry` is unknown for the row's commit, or for a change, any of its commits.
    private func isUnknown(_ column: SQL) -> SQL {
        isOfChanges
            ? "EXISTS (SELECT 1 FROM entry x WHERE \(isOwn("x.commit_id")) AND x.\(column) IS NULL)"
            : "e.\(column) IS NULL"
    }

    /// The entry and the commit that give the row its author.
    private var written: (entry: SQL, commit: SQL) { isOfChanges ? ("we", "wc") : ("e", "c") }

    private var joins: SQL {
        let release: SQL =
            perspective.releases.map { "release_among(\($0.ids.map(\.number).json), e.commit_id)" } ?? "e.release_id"
        return """
            LEFT JOIN commits c ON c.id = e.commit_id
            LEFT JOIN message m ON m.commit_id = e.commit_id
            LEFT JOIN member r ON r.repository_id = e.repository_id
            LEFT JOIN entry we ON we.commit_id = e.main_id
            LEFT JOIN commits wc ON wc.id = e.main_id
            LEFT JOIN commits lc ON lc.id = coalesce(e.request_id, CASE WHEN e.main_id IS NOT NULL THEN e.commit_id END)
            LEFT JOIN message lm ON lm.commit_id = lc.id
            LEFT JOIN author a ON a.id = \(written.entry).author_id
            LEFT JOIN team t ON t.id = \(written.entry).team_id
            LEFT JOIN identity raw ON raw.id = \(written.commit).author_identity
            LEFT JOIN release v ON v.id = \(release)
            LEFT JOIN alias ai ON ai.identity_id = \(written.commit).author_identity
            LEFT JOIN alias ci ON ci.identity_id = c.committer_identity
            """
    }

    private var date: SQL {
        switch perspective.date {
        case .committed: "e.date"
        case .landed: "e.landed_date"
        case .authored: "c.author_time"
        }
    }

    private var subject: SQL {
        let own = Self.redacted("c.subject")
        return isOfChanges
            ? "CASE WHEN c.pull_request IS NULL THEN \(own) ELSE change_subject_of(\(Self.redacted("m.text"))) END"
            : own
    }

    private var message: [Attribute] {
        let message = Self.redacted("m.text")
        return [
            Attribute("subject", .text, subject, order: ["fold_case(\(subject))", subject]),
            Attribute("body", .text, "body_of(\(message))"),
            Attribute("message", .text, message),
            type,
            Attribute("scope", .text, "scope_of(\(subject))"),
            Attribute("title", .text, "title_of(\(subject))"),
            Attribute("isBreaking", .flag, "EXISTS (SELECT 1 FROM commits x WHERE \(isOwn("x.id")) AND x.is_breaking)"),
            Attribute("change.pullRequest", .number, "lc.pull_request"),
            Attribute("change.title", .text, "title_of(change_subject_of(\(Self.redacted("lm.text", of: "lc.sha"))))"),
        ]
    }

    private var own: [Attribute] {
        [
            Attribute("sha", .text, "c.sha"),
            Attribute("date", .date, date, order: [date, "e.depth"]),
            Attribute("authorDate", .date, "c.author_time"),
            Attribute("url", .text, "(r.commit_prefix || c.sha)"),
            Attribute(
                "ordinal", .number, "CASE WHEN NOT \(Self.isPartial) THEN e.ordinal END", unknownWhen: Self.isPartial),
            Attribute(
                "isFirst", .flag, "CASE WHEN NOT \(Self.isPartial) THEN \(written.entry).is_first END",
                unknownWhen: Self.isPartial),
            Attribute("committer.name", .text, "ci.name", order: ["fold_case(ci.name)", "ci.name"]),
            Attribute("committer.email", .text, "ci.email"),
        ]
    }

    private var type: Attribute { Attribute("type", .text, isOfChanges ? "type_of(\(subject))" : "c.type") }

    /// Each with its column in `entry`, and what one file adds to it.
    private static let measures: [(keyPath: String, column: SQL, ofFile: SQL)] = [
        ("fileCount", "file_count", "(f.path_id IS NOT NULL)"),
        ("additions", "additions", "coalesce(f.additions, 0)"),
        ("deletions", "deletions", "coalesce(f.deletions, 0)"),
    ]

    private var sizes: [Attribute] {
        Self.measures.map { keyPath, column, ofFile in
            let limited: SQL = """
                CASE WHEN NOT \(isUnknown(column)) THEN (SELECT coalesce(sum(\(ofFile)), 0) FROM file_change f
                WHERE \(fileMembership)) END
                """
            return Attribute(
                keyPath, .number, perspective.files == nil && !isOfChanges ? "e.\(column)" : limited,
                unknownWhen: isUnknown(column))
        }
    }

    private static let lacksOwnership: SQL = "NOT EXISTS (SELECT 1 FROM ownership o WHERE o.tip_id = r.tip_id)"
    /// In the shape of `file_change`.
    private static let ownedFiles: SQL = """
        (SELECT commit_id, path_id, line_count, NULL AS previous_path_id, NULL AS additions, NULL AS deletions
        FROM owned_lines) f
        """

    private var survivingLines: Attribute {
        let sum: SQL = "SELECT coalesce(sum(f.line_count), 0) FROM \(Self.ownedFiles) WHERE \(fileMembership)"
        return Attribute(
            "survivingLines", .number, "CASE WHEN NOT \(Self.lacksOwnership) THEN (\(sum)) END",
            unknownWhen: Self.lacksOwnership, dependsOnOtherRows: true)
    }

    private var periods: [Attribute] {
        [
            Attribute("day", .text, "day_of(\(date))"),
            Attribute("week", .text, "week_of(\(date))"),
            Attribute("month", .text, "month_of(\(date))"),
            Attribute("quarter", .text, "quarter_of(\(date))"),
            Attribute("year", .number, "year_of(\(date))"),
        ]
    }

    private var repository: Attribute { Attribute("repository.name", .text, "r.name", order: ["e.repository_rank"]) }

    /// Unreleased work is the newest of all.
    private static let releaseOrder: [SQL] = ["v.id IS NULL", "v.date", "v.position", "r.name"]

    private var release: [Attribute] {
        [
            Attribute("release.name", .text, "v.name", order: Self.releaseOrder),
            Attribute("release.date", .date, "v.date"),
        ]
    }
    private var team: Attribute { Attribute("team", .text, "t.name") }

    private var author: [Attribute] {
        (PersonEntity.attributes(in: "a") + [
            Attribute("email", .text, "ai.email"), Attribute("domain", .text, "domain_of(raw.email)"), team,
            Attribute("survivingLines", .number, "surviving_lines_of(a.id)", dependsOnOtherRows: true),
        ]).map { $0.behind("author") }
    }

    private var fileMembership: SQL {
        let counted: SQL = "\(isOwn("f.commit_id")) AND f.path_id NOT IN excluded_path"
        return perspective.files.map { "\(counted) AND \($0.admitsFile)" } ?? counted
    }

    private var files: ToMany {
        func path(_ keyPath: String, _ sql: SQL, of table: SQL, at reference: SQL) -> Attribute {
            Attribute(keyPath, .text, sql, shared: .init(reference: reference, ids: "SELECT id FROM path \(table)"))
        }
        let parts = Self.measures.map {
            ($0.keyPath, "CASE WHEN NOT \(isUnknown($0.column)) THEN \($0.ofFile) END" as SQL)
        }
        let isAtTip = perspective.subject == .linesAtTip
        let lines: SQL =
            "SELECT line_count FROM owned_lines o WHERE o.commit_id = f.commit_id AND o.path_id = f.path_id"
        let surviving: SQL =
            isAtTip ? "f.line_count" : "CASE WHEN NOT \(Self.lacksOwnership) THEN coalesce((\(lines)), 0) END"
        let lacksFiles: SQL =
            isOfChanges
            ? "EXISTS (SELECT 1 FROM commits x WHERE \(isOwn("x.id")) AND NOT x.has_files)" : "c.has_files = 0"
        let isGenerated: SQL = "EXISTS (SELECT 1 FROM owned_file g WHERE g.path_id = f.path_id AND is_generated)"
        return ToMany(
            "files", table: isAtTip ? Self.ownedFiles : "file_change f",
            joins: "LEFT JOIN path p ON p.id = f.path_id LEFT JOIN path q ON q.id = f.previous_path_id",
            membership: fileMembership, unknownWhen: isAtTip ? Self.lacksOwnership : lacksFiles,
            attributes: [
                path("path", "p.path", of: "p", at: "f.path_id"),
                path("previousPath", "q.path", of: "q", at: "f.previous_path_id"),
                path("folder", "folder_of(p.path)", of: "p", at: "f.path_id"),
                Attribute("additions", .number, "f.additions", unknownWhen: isUnknown("additions")),
                Attribute("deletions", .number, "f.deletions", unknownWhen: isUnknown("deletions")),
                Attribute(
                    "isGenerated", .flag, "CASE WHEN NOT \(Self.lacksOwnership) THEN \(isGenerated) END",
                    dependsOnOtherRows: true),
            ], parts: Dictionary(uniqueKeysWithValues: parts + [("survivingLines", surviving)]))
    }

    private var coauthors: ToMany {
        ToMany(
            "coauthors", table: "entry_credit k", joins: "LEFT JOIN author b ON b.id = k.author_id",
            membership: "\(isOwn("k.commit_id")) AND k.role = \(Credit.coauthorRole)",
            attributes: PersonEntity.attributes(in: "b") + [Attribute("email", .text, "k.email")])
    }

    private var credits: ToMany {
        ToMany(
            "credits", table: "entry_credit k", joins: "LEFT JOIN author b ON b.id = k.author_id",
            membership: isOwn("k.commit_id"),
            attributes: PersonEntity.attributes(in: "b") + [
                Attribute("email", .text, "k.email"), Attribute("role", .text, "k.role"),
            ])
    }

    private var groupings: [Grouping] {
        [
            Grouping("author", label: author[0], identity: "a.id", order: PersonEntity.order(in: "a")),
            Grouping("repository", label: repository, identity: "e.repository_id", order: ["e.repository_rank"]),
            Grouping(
                "release", label: release[0], identity: "v.id", order: Self.releaseOrder, newestFirst: true,
                placeholder: "Unreleased"),
            Grouping("team", label: team.behind("author"), placeholder: "No team"),
            Grouping("type", label: type, placeholder: "Other"),
        ] + periods.map { Grouping($0.keyPath, label: $0, newestFirst: true, placeholder: "Undated") }
    }

    private var aggregates: [Aggregate] {
        (sizes + [survivingLines]).map { Aggregate($0.keyPath, .sum, of: $0.sql) } + [
            Aggregate("authorCount", .distinctCount, of: "a.id"),
            Aggregate("mergeCount", .sum, of: "e.is_merge"),
            Aggregate("firstDate", .least, of: date, kind: .date),
            Aggregate("lastDate", .greatest, of: date, kind: .date),
        ]
    }
}
