import SQLite

/// Something that a key path names, and the SQL that gives it.
package struct Attribute: Sendable {
    package enum Kind: String, Sendable {
        case text, number, date, flag
    }

    /// For a text that many rows share, so that a test of it runs once for each text and not for each row.
    package struct SharedText: Sendable {
        /// The column that refers to the text.
        let reference: SQL
        /// The query for the ids of all such texts.
        let ids: SQL

        package init(reference: SQL, ids: SQL) {
            self.reference = reference
            self.ids = ids
        }
    }

    package private(set) var keyPath: String
    package let kind: Kind
    package let sql: SQL
    /// What sorting by it compares, most significant first.
    let order: [SQL]
    /// Holds for the rows whose source did not supply it.
    let unknownWhen: SQL?
    /// Whether the value can change while the row's digest stays the same, as a person's totals do.
    package let dependsOnOtherRows: Bool
    let shared: SharedText?

    package init(
        _ keyPath: String, _ kind: Kind, _ sql: SQL, order: [SQL]? = nil, unknownWhen: SQL? = nil,
        dependsOnOtherRows: Bool = false, shared: SharedText? = nil
    ) {
        self.keyPath = keyPath
        self.kind = kind
        self.sql = sql
        self.order = order ?? [sql]
        self.unknownWhen = unknownWhen
        self.dependsOnOtherRows = dependsOnOtherRows
        self.shared = shared
    }

    /// The attribute as it is reached through a relationship: `name` becomes `author.name`.
    package func behind(_ relationship: String) -> Attribute {
        var attribute = self
        attribute.keyPath = "\(relationship).\(keyPath)"
        return attribute
    }
}

/// A relationship to any number of rows.
package struct ToMany: Sendable {
    package let name: String
    /// The members' table, and the joins that their attributes need.
    let table: SQL
    let joins: SQL
    /// Holds for the members of the entity's current row. They come in the order of their table's key.
    let membership: SQL
    let unknownWhen: SQL?
    /// Their key paths begin with the relationship's name.
    package let attributes: [Attribute]
    /// By the key path of a sum: one member's part of it, where a section of members adds up only its own.
    let parts: [String: SQL]

    package init(
        _ name: String, table: SQL, joins: SQL, membership: SQL, unknownWhen: SQL? = nil, attributes: [Attribute],
        parts: [String: SQL] = [:]
    ) {
        self.name = name
        self.table = table
        self.joins = joins
        self.membership = membership
        self.unknownWhen = unknownWhen
        self.attributes = attributes.map { $0.behind(name) }
        self.parts = parts
    }

    /// The clauses of a subquery over the current row's members.
    var members: SQL { "FROM \(table) \(joins) WHERE \(membership)" }
}

/// A way to divide rows into sections.
package struct Grouping: Sendable {
    package let name: String
    /// What a section is called.
    package let label: Attribute
    /// Set for a key with many values, which puts a row into a section for each.
    package internal(set) var relationship: ToMany?
    /// Equal for the rows of one section.
    let identity: SQL
    let order: [SQL]
    var isDescending: Bool
    /// The name of the section whose label is null.
    let placeholder: String

    package init(
        _ name: String, label: Attribute, identity: SQL? = nil, order: [SQL]? = nil, newestFirst: Bool = false,
        placeholder: String = "(none)"
    ) {
        self.name = name
        self.label = label
        self.identity = identity ?? label.sql
        self.order = order ?? (label.kind == .text ? ["fold(\(label.sql), 1)", label.sql] : [label.sql])
        isDescending = newestFirst
        self.placeholder = placeholder
    }
}

/// A number that describes a section as a whole.
package struct Aggregate: Sendable {
    package enum Function: Sendable {
        /// Unknown if any row's value is.
        case sum
        case least, greatest, distinctCount
    }

    /// Without `section.` in front.
    let name: String
    let kind: Attribute.Kind
    let function: Function
    let sql: SQL

    package init(_ name: String, _ function: Function, of sql: SQL, kind: Attribute.Kind = .number) {
        self.name = name
        self.kind = kind
        self.function = function
        self.sql = sql
    }

    var keyPath: String { "section." + name }
}
