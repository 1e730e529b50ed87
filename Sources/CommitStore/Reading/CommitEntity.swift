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

    private static let isPartial: SQL = "EXISTS (SELECT 1 FROM member WHERE is_partial)"

    private let perspective: Perspective

    package init(_ perspective: Perspective) { self.perspective = perspective }

    package var entity: Entity {
        Entity(
            name: "a commit", table: "entry e", id: "e.commit_id", joins: joins,
            attributes: own + ParsedColumn.attributes + DerivedColumn.attributes + sizes + periods
                + [survivingLines, repository, release] + author,
            toMany: [files, coauthors, credits], groupings: groupings, aggregates: aggregates,
            lastOrder: [(date, true), ("e.depth", true), ("e.repository_rank", false), ("e.hash_bits", false)],
            deduplicationKey: "CASE WHEN e.is_shared THEN e.hash_bits END")
    }

    package func predicate(forDates dates: Range<Int>) -> FetchPredicate { Self.predicate(for: date, within: dates) }

    package static func predicate(forLandedDates dates: Range<Int>) -> FetchPredicate {
        predicate(for: "e.landed_date", within: dates)
    }

    private static func predicate(for date: SQL, within dates: Range<Int>) -> FetchPredicate {
        .sql("\(date) IS NOT NULL AND \(date) >= \(dates.lowerBound) AND \(date) < \(dates.upperBound)")
    }

    /// Every text of a message goes through this, so that no way of reading can show what is hidden.
    private static func redacted(_ text: SQL) -> SQL {
        "CASE WHEN (SELECT redacts FROM derivation) THEN redacted(\(text), c.sha) ELSE \(text) END"
    }

    private var joins: SQL {
        """
        LEFT JOIN commits c ON c.id = e.commit_id
        LEFT JOIN message m ON m.commit_id = e.commit_id
        LEFT JOIN member r ON r.repository_id = e.repository_id
        LEFT JOIN author a ON a.id = e.author_id
        LEFT JOIN release v ON v.id = e.release_id
        LEFT JOIN alias ai ON ai.identity_id = c.author_identity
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

    private var own: [Attribute] {
        let subject = Self.redacted("c.subject")
        let message = Self.redacted("m.text")
        return [
            Attribute("sha", .text, "c.sha"),
            Attribute("date", .date, date, order: [date, "e.depth"]),
            Attribute("authorDate", .date, "c.author_time"),
            Attribute("subject", .text, subject, order: ["fold(\(subject), 1)", subject]),
            Attribute("body", .text, "body_of(\(message))"),
            Attribute("message", .text, message),
            Attribute("url", .text, "(r.commit_prefix || c.sha)"),
            Attribute(
                "ordinal", .number, "CASE WHEN NOT \(Self.isPartial) THEN e.ordinal END", unknownWhen: Self.isPartial),
            type,
            Attribute("committer.name", .text, "ci.name", order: ["fold(ci.name, 1)", "ci.name"]),
            Attribute("committer.email", .text, "ci.email"),
        ]
    }

    private var type: Attribute { Attribute("type", .text, "c.type") }

    /// Each with its column in `entry`, and what one file adds to it.
    private static let measures: [(keyPath: String, column: SQL, ofFile: SQL)] = [
        ("fileCount", "e.file_count", "(f.path_id IS NOT NULL)"),
        ("additions", "e.additions", "coalesce(f.additions, 0)"),
        ("deletions", "e.deletions", "coalesce(f.deletions, 0)"),
    ]

    private var sizes: [Attribute] {
        Self.measures.map { keyPath, column, ofFile in
            let limited: SQL = """
                CASE WHEN \(column) IS NOT NULL THEN (SELECT coalesce(sum(\(ofFile)), 0) FROM file_change f
                WHERE \(fileMembership)) END
                """
            return Attribute(
                keyPath, .number, perspective.files == nil ? column : limited, unknownWhen: "\(column) IS NULL")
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

    private var release: Attribute { Attribute("release.name", .text, "v.name", order: Self.releaseOrder) }

    private var author: [Attribute] {
        (PersonEntity.attributes(in: "a") + [
            Attribute("email", .text, "ai.email"),
            Attribute("survivingLines", .number, "surviving_lines_of(a.id)", dependsOnOtherRows: true),
        ]).map { $0.behind("author") }
    }

    private var fileMembership: SQL {
        let counted: SQL = "f.commit_id = e.commit_id AND f.path_id NOT IN excluded_path"
        return perspective.files.map { "\(counted) AND \($0.admitsFile)" } ?? counted
    }

    private var files: ToMany {
        func path(_ keyPath: String, _ sql: SQL, of table: SQL, at reference: SQL) -> Attribute {
            Attribute(keyPath, .text, sql, shared: .init(reference: reference, ids: "SELECT id FROM path \(table)"))
        }
        let parts = Self.measures.map {
            ($0.keyPath, "CASE WHEN \($0.column) IS NOT NULL THEN \($0.ofFile) END" as SQL)
        }
        let isAtTip = perspective.subject == .linesAtTip
        let lines: SQL =
            "SELECT line_count FROM owned_lines o WHERE o.commit_id = f.commit_id AND o.path_id = f.path_id"
        let surviving: SQL =
            isAtTip ? "f.line_count" : "CASE WHEN NOT \(Self.lacksOwnership) THEN coalesce((\(lines)), 0) END"
        let isGenerated: SQL = "EXISTS (SELECT 1 FROM owned_file g WHERE g.path_id = f.path_id AND is_generated)"
        return ToMany(
            "files", table: isAtTip ? Self.ownedFiles : "file_change f",
            joins: "LEFT JOIN path p ON p.id = f.path_id LEFT JOIN path q ON q.id = f.previous_path_id",
            membership: fileMembership, unknownWhen: isAtTip ? Self.lacksOwnership : "c.has_files = 0",
            attributes: [
                path("path", "p.path", of: "p", at: "f.path_id"),
                path("previousPath", "q.path", of: "q", at: "f.previous_path_id"),
                path("folder", "folder_of(p.path)", of: "p", at: "f.path_id"),
                Attribute("additions", .number, "f.additions", unknownWhen: "e.additions IS NULL"),
                Attribute("deletions", .number, "f.deletions", unknownWhen: "e.deletions IS NULL"),
                Attribute(
                    "isGenerated", .flag, "CASE WHEN NOT \(Self.lacksOwnership) THEN \(isGenerated) END",
                    dependsOnOtherRows: true),
            ], parts: Dictionary(uniqueKeysWithValues: parts + [("survivingLines", surviving)]))
    }

    private var coauthors: ToMany {
        ToMany(
            "coauthors", table: "entry_credit k", joins: "LEFT JOIN author b ON b.id = k.author_id",
            membership: "k.commit_id = e.commit_id AND k.role = \(Credit.coauthorRole)",
            attributes: PersonEntity.attributes(in: "b") + [Attribute("email", .text, "k.email")])
    }

    private var credits: ToMany {
        ToMany(
            "credits", table: "entry_credit k", joins: "LEFT JOIN author b ON b.id = k.author_id",
            membership: "k.commit_id = e.commit_id",
            attributes: PersonEntity.attributes(in: "b") + [
                Attribute("email", .text, "k.email"), Attribute("role", .text, "k.role"),
            ])
    }

    private var groupings: [Grouping] {
        [
            Grouping("author", label: author[0], identity: "a.id", order: PersonEntity.order(in: "a")),
            Grouping("repository", label: repository, identity: "e.repository_id", order: ["e.repository_rank"]),
            Grouping(
                "release", label: release, identity: "v.id", order: Self.releaseOrder, newestFirst: true,
                placeholder: "Unreleased"),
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
