import Commits
import Fetching
import SQLite

/// The key paths of a commit: the one vocabulary of predicates, sorting, grouping and exports.
package enum CommitEntity {
    package static let entity = Entity(
        name: "a commit", table: "entry e", id: "e.commit_id",
        joins: """
            LEFT JOIN commits c ON c.id = e.commit_id
            LEFT JOIN message m ON m.commit_id = e.commit_id
            LEFT JOIN member r ON r.repository_id = e.repository_id
            LEFT JOIN author a ON a.id = e.author_id
            LEFT JOIN release v ON v.id = e.release_id
            LEFT JOIN alias ai ON ai.identity_id = c.author_identity
            LEFT JOIN alias ci ON ci.identity_id = c.committer_identity
            """,
        attributes: own + totals + periods + [repository, release] + author, toMany: [files, coauthors],
        groupings: groupings, totals: totals,
        lastOrder: [("e.date", true), ("e.depth", true), ("e.repository_rank", false), ("e.hash_bits", false)],
        deduplicationKey: "CASE WHEN e.is_shared THEN e.hash_bits END")

    private static let isPartial: SQL = "EXISTS (SELECT 1 FROM member WHERE is_partial)"

    private static let own = [
        Attribute("sha", .text, "c.sha"),
        Attribute("date", .date, "e.date", order: ["e.date", "e.depth"]),
        Attribute("authorDate", .date, "c.author_time"),
        Attribute("subject", .text, "c.subject", order: ["fold(c.subject, 1)", "c.subject"]),
        Attribute("body", .text, "body_of(m.text)"),
        Attribute("message", .text, "m.text"),
        Attribute("url", .text, "(r.commit_prefix || c.sha)"),
        Attribute("isMerge", .flag, "e.is_merge"),
        Attribute(
            "ordinal", .number, "CASE WHEN NOT \(isPartial) THEN e.ordinal END", unknownWhen: isPartial,
            dependsOnOtherRows: true),
        type,
        Attribute("pullRequest", .number, "c.pull_request"),
        Attribute("committer.name", .text, "ci.name", order: ["fold(ci.name, 1)", "ci.name"]),
        Attribute("committer.email", .text, "ci.email"),
    ]

    private static let type = Attribute("type", .text, "c.type")

    private static let totals = [
        Attribute("fileCount", .number, "e.file_count", unknownWhen: "e.file_count IS NULL"),
        Attribute("additions", .number, "e.additions", unknownWhen: "e.additions IS NULL"),
        Attribute("deletions", .number, "e.deletions", unknownWhen: "e.deletions IS NULL"),
    ]

    private static let periods = [
        Attribute("day", .text, "day_of(e.date)"),
        Attribute("week", .text, "week_of(e.date)"),
        Attribute("month", .text, "month_of(e.date)"),
        Attribute("year", .number, "year_of(e.date)"),
    ]

    private static let repository = Attribute("repository.name", .text, "r.name", order: ["e.repository_rank"])

    /// Unreleased work is the newest of all.
    private static let releaseOrder: [SQL] = ["v.id IS NULL", "v.date", "v.position", "r.name"]
    private static let release = Attribute(
        "release.name", .text, "v.name", order: releaseOrder, dependsOnOtherRows: true)

    private static let author = person("author", table: "a", email: "ai.email")

    private static let files = ToMany(
        "files", table: "file_change f",
        joins: "LEFT JOIN path p ON p.id = f.path_id LEFT JOIN path q ON q.id = f.previous_path_id",
        owner: "f.commit_id", condition: "f.path_id NOT IN excluded_path", unknownWhen: "c.has_files = 0",
        attributes: [
            Attribute("files.path", .text, "p.path", shared: ("f.path_id", "SELECT id FROM path p")),
            Attribute("files.previousPath", .text, "q.path", shared: ("f.previous_path_id", "SELECT id FROM path q")),
            Attribute("files.additions", .number, "f.additions", unknownWhen: "e.additions IS NULL"),
            Attribute("files.deletions", .number, "f.deletions", unknownWhen: "e.deletions IS NULL"),
        ])

    private static let coauthors = ToMany(
        "coauthors", table: "coauthor k", joins: "LEFT JOIN author b ON b.id = k.author_id", owner: "k.commit_id",
        attributes: person("coauthors", table: "b", email: "k.email"))

    private static let groupings =
        [
            Grouping("author", label: author[0], identity: "e.author_id", order: ["a.lowercase_name", "a.name"]),
            Grouping("repository", label: repository, identity: "e.repository_id", order: ["e.repository_rank"]),
            Grouping(
                "release", label: release, identity: "e.release_id", order: releaseOrder, newestFirst: true,
                placeholder: "Unreleased"),
            Grouping("type", label: type, placeholder: "Other"),
        ] + periods.map { Grouping($0.keyPath, label: $0, newestFirst: true, placeholder: "Undated") }

    private static func person(_ name: String, table: SQL, email: SQL) -> [Attribute] {
        [
            Attribute("\(name).name", .text, "\(table).name", order: ["\(table).lowercase_name", "\(table).name"]),
            Attribute("\(name).email", .text, email),
            Attribute("\(name).lowercaseName", .text, "\(table).lowercase_name"),
            Attribute("\(name).canonicalName", .text, "\(table).canonical_name"),
            Attribute("\(name).commitCount", .number, "\(table).commit_count", dependsOnOtherRows: true),
            Attribute("\(name).coauthoredCount", .number, "\(table).coauthored_count", dependsOnOtherRows: true),
            Attribute(
                "\(name).additions", .number, "\(table).additions",
                unknownWhen: table == "a" ? "a.additions IS NULL" : nil, dependsOnOtherRows: true),
            Attribute(
                "\(name).deletions", .number, "\(table).deletions",
                unknownWhen: table == "a" ? "a.deletions IS NULL" : nil, dependsOnOtherRows: true),
            Attribute("\(name).firstDate", .date, "\(table).first_date", dependsOnOtherRows: true),
            Attribute("\(name).lastDate", .date, "\(table).last_date", dependsOnOtherRows: true),
            Attribute("\(name).isBot", .flag, "\(table).is_bot"),
        ]
    }

    package static func predicate(forDates dates: Range<Int>) -> FetchPredicate {
        .sql("e.date IS NOT NULL AND e.date >= \(dates.lowerBound) AND e.date < \(dates.upperBound)")
    }

    static func defineFunctions(in connection: Connection, zone: Zone) throws {
        let periods: [String: (Day) -> SQLValue] = [
            "day_of": { .text($0.description) }, "week_of": { .text($0.week) }, "month_of": { .text($0.month) },
            "year_of": { .integer($0.year) },
        ]
        for (name, period) in periods {
            try connection.define(name, arity: 1) { $0[0].integer.map { period(zone.day(of: $0)) } ?? .null }
        }
    }
}
