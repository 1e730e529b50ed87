import Commits
import Fetching
import SQLite

/// A column of `commits` that follows from a commit's message alone.
///
/// Declaring one here is all it takes: a store that lacks the column gets it, and since any other build of the program
/// may parse differently, every stored message is parsed again after an upgrade.
struct ParsedColumn: Sendable {
    let name: String
    /// Set for a column that users can name.
    private var keyPath: (name: String, kind: Attribute.Kind)?
    let value: @Sendable (Message) -> SQLValue

    static let all = [
        ParsedColumn("subject") { $0.subject },
        ParsedColumn("type") { $0.headline.type },
        ParsedColumn("pull_request") { $0.pullRequest?.number }.named("pullRequest", .number),
        ParsedColumn("reverts") { $0.revertedHash }.named("reverts", .text),
        ParsedColumn("picked_from") { $0.pickedHash }.named("pickedFrom", .text),
        ParsedColumn("is_breaking") { $0.isBreaking },
        ParsedColumn("address_words") { $0.wordsThatMayHoldAddresses },
    ]

    static var attributes: [Attribute] {
        all.compactMap { column in
            let value: SQL = "c.\(column.sql)"
            return column.keyPath.map {
                Attribute($0.name, $0.kind, $0.kind == .text ? CommitEntity.redacted(value) : value)
            }
        }
    }

    var sql: SQL { SQL(stringLiteral: name) }

    private init<Value: SQLBindable>(_ name: String, _ value: @escaping @Sendable (Message) -> Value) {
        self.name = name
        self.value = { value($0).sqlValue }
    }

    private func named(_ keyPath: String, _ kind: Attribute.Kind) -> ParsedColumn {
        var column = self
        column.keyPath = (keyPath, kind)
        return column
    }
}

/// A column of `entry`, which depends on the scope or on other commits.
///
/// Declaring one here is all it takes: it is created, filled, and taken into the commit's digest, so that the pages
/// which show the commit are rendered again when it changes.
struct DerivedColumn: Sendable {
    typealias Value = @Sendable (borrowing ListedCommit) -> Int?

    let name: String
    private(set) var constraint = ""
    private var keyPath: (name: String, kind: Attribute.Kind)?
    let value: Value
    /// For a row id, which differs from store to store: a digest of what it refers to.
    private(set) var meaning: Value?

    static let all = [
        DerivedColumn("repository_id") { $0.repository.id.number }.referring { $0.repository.nameDigest.value },
        DerivedColumn("author_id") { $0.author.person.id?.number }
            .referring(to: "author ON DELETE RESTRICT") { $0.author.digest },
        DerivedColumn("committer_id") { $0.committer?.person.id?.number }.referring { $0.committer?.digest },
        DerivedColumn("release_id") { $0.release?.id?.number }
            .referring(to: "release ON DELETE SET NULL") { $0.release?.nameDigest },
        DerivedColumn("date") { $0.date },
        DerivedColumn("landed_date") { $0.landedDate }.named("landedDate", .date),
        DerivedColumn("depth") { $0.depth },
        DerivedColumn("repository_rank") { $0.repository.rank },
        DerivedColumn("hash_bits") { $0.hash.leadingBits },
        DerivedColumn("is_shared") { $0.isShared.number },
        DerivedColumn("is_merge") { $0.isMerge.number }.named("isMerge", .flag),
        DerivedColumn("is_first_parent") { $0.isFirstParent.number }.named("isFirstParent", .flag),
        DerivedColumn("ordinal") { $0.ordinal },
        DerivedColumn("is_first") { $0.isFirst.number },
        DerivedColumn("team_id") { $0.team },
        // The merged pull request that it belongs to, and for such a merge, the commit that gives it its author.
        DerivedColumn("request_id") { $0.request?.id.number }.referring { $0.request?.digest },
        DerivedColumn("main_id") { $0.mainCommit?.id.number }.referring { $0.digestOfChange },
        DerivedColumn("is_backported") { $0.repository.changes.isBackported($0.node).number }.named(
            "isBackported", .flag),
        DerivedColumn("is_foreign") { $0.repository.changes.isForeign($0.node).number }.named("isForeign", .flag),
        DerivedColumn("is_package_only") { $0.isPackageOnly.number }.named("isPackageOnly", .flag),
        DerivedColumn("file_count") { $0.size.fileCount },
        DerivedColumn("additions") { $0.size.additions },
        DerivedColumn("deletions") { $0.size.deletions },
        DerivedColumn("hour_of_week") { $0.stored.hourOfWeek.map(Int.init) },
        DerivedColumn("message_size") { Int($0.stored.messageSize) },
    ]

    static var attributes: [Attribute] {
        all.compactMap { column in
            column.keyPath.map { Attribute($0.name, $0.kind, "e.\(SQL(stringLiteral: column.name))") }
        }
    }

    private init(_ name: String, _ value: @escaping Value) {
        self.name = name
        self.value = value
    }

    private func named(_ keyPath: String, _ kind: Attribute.Kind) -> DerivedColumn {
        var column = self
        column.keyPath = (keyPath, kind)
        return column
    }

    private func referring(to table: String? = nil, meaning: @escaping Value) -> DerivedColumn {
        var column = self
        column.constraint = table.map { "REFERENCES " + $0 } ?? ""
        column.meaning = meaning
        return column
    }
}

extension Bool {
    fileprivate var number: Int { self ? 1 : 0 }
}
