import Diagnostics
import SQLite

/// Something that a key path names.
package struct Attribute: Sendable {
    package enum Kind: String, Sendable {
        case text, number, date, flag
    }

    package let keyPath: String
    package let kind: Kind
    let sql: SQL
    /// What sorting by it compares, most significant first.
    let order: [SQL]
    /// Holds for the rows whose source did not supply it.
    let unknownWhen: SQL?
    /// Whether a row's value can change when other rows are added.
    let dependsOnOtherRows: Bool
    /// For a text that many rows share: the column that refers to it, and the query for the ids of all such texts.
    let shared: (reference: SQL, ids: SQL)?

    package init(
        _ keyPath: String, _ kind: Kind, _ sql: SQL, order: [SQL]? = nil, unknownWhen: SQL? = nil,
        dependsOnOtherRows: Bool = false, shared: (reference: SQL, ids: SQL)? = nil
    ) {
        self.dependsOnOtherRows = dependsOnOtherRows
        self.shared = shared
        self.keyPath = keyPath
        self.kind = kind
        self.sql = sql
        self.order = order ?? [sql]
        self.unknownWhen = unknownWhen
    }
}

/// A relationship to any number of rows.
package struct ToMany: Sendable {
    package let name: String
    /// The members' table, and the joins that their attributes need.
    let table: SQL
    let joins: SQL
    /// The members' column that holds their owner's id. Members come in the order of their table's key.
    let owner: SQL
    let condition: SQL
    let unknownWhen: SQL?
    /// Their key paths begin with the relationship's name.
    package let attributes: [Attribute]

    package init(
        _ name: String, table: SQL, joins: SQL, owner: SQL, condition: SQL = "1", unknownWhen: SQL? = nil,
        attributes: [Attribute]
    ) {
        self.name = name
        self.table = table
        self.joins = joins
        self.owner = owner
        self.condition = condition
        self.unknownWhen = unknownWhen
        self.attributes = attributes
    }

    func members(of id: SQL) -> SQL { "FROM \(table) \(joins) WHERE \(owner) = \(id) AND \(condition)" }
}

/// A way to divide rows into sections.
package struct Grouping: Sendable {
    package let name: String
    /// What a section is called.
    package let label: Attribute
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

/// A kind of row, described well enough to turn a user's request into SQL.
package struct Entity: Sendable {
    /// For messages: "a commit".
    let name: String
    let table: SQL
    let id: SQL
    /// Left joins on unique keys, which SQLite leaves out of a query that does not use them.
    let joins: SQL
    package let attributes: [Attribute]
    package let toMany: [ToMany]
    let groupings: [Grouping]
    /// Summed over each section.
    package let totals: [Attribute]
    /// Ends every sort, so that no order depends on row ids.
    let lastOrder: [(sql: SQL, isDescending: Bool)]
    /// Rows that share a non-null value of this are one thing, and only the first is fetched.
    let deduplicationKey: SQL

    package init(
        name: String, table: SQL, id: SQL, joins: SQL, attributes: [Attribute], toMany: [ToMany],
        groupings: [Grouping], totals: [Attribute], lastOrder: [(sql: SQL, isDescending: Bool)], deduplicationKey: SQL
    ) {
        self.name = name
        self.table = table
        self.id = id
        self.joins = joins
        self.attributes =
            attributes
            + toMany.map {
                Attribute(
                    "\($0.name).@count", .number, "(SELECT count(*) \($0.members(of: id)))", unknownWhen: $0.unknownWhen
                )
            }
        self.toMany = toMany
        self.groupings = groupings
        self.totals = totals
        self.lastOrder = lastOrder
        self.deduplicationKey = deduplicationKey
    }

    /// The terms of `ORDER BY` for the entity's own order.
    package var usualOrder: SQL {
        lastOrder.map { "\($0.sql) \($0.isDescending ? "DESC" : "" as SQL)" }.joined(by: ", ")
    }

    package var keyPaths: [String] { (attributes + toMany.flatMap(\.attributes)).map(\.keyPath) }

    /// The attribute at a key path, in any letter case, and the to-many relationship that it lies behind.
    package func attribute(at keyPath: String, suggesting others: [String] = []) throws -> (Attribute, ToMany?) {
        let wanted = keyPath.lowercased()
        if let own = attributes.first(where: { $0.keyPath.lowercased() == wanted }) { return (own, nil) }
        for relationship in toMany {
            if let found = relationship.attributes.first(where: { $0.keyPath.lowercased() == wanted }) {
                return (found, relationship)
            }
        }
        let inside = keyPaths.first { $0.lowercased().hasPrefix(wanted + ".") }
        throw Failure.usage(
            "\(name) has no attribute '\(keyPath)'",
            remedy: Suggestion.question(for: inside ?? keyPath, among: keyPaths + others))
    }

    package func grouping(by key: SortKey) throws -> Grouping {
        var grouping = try named(key.name) ?? Grouping(key.name, label: toOneAttribute(at: key.name))
        grouping.isDescending = key.isDescending ?? grouping.isDescending
        return grouping
    }

    /// The terms that sort by a key, and the attribute that they stand for.
    func order(by key: SortKey) throws -> (terms: [(sql: SQL, isDescending: Bool)], attribute: Attribute) {
        let attribute = try named(key.name)?.label ?? toOneAttribute(at: key.name)
        return ((named(key.name)?.order ?? attribute.order).map { ($0, key.isDescending ?? false) }, attribute)
    }

    private func named(_ name: String) -> Grouping? {
        groupings.first { [$0.name, $0.label.keyPath].contains(name.lowercased()) }
    }

    private func toOneAttribute(at keyPath: String) throws -> Attribute {
        let (attribute, relationship) = try attribute(at: keyPath, suggesting: groupings.map(\.name))
        guard let relationship else { return attribute }
        throw Failure.usage(
            "\(name) can have many values of '\(attribute.keyPath)', so it cannot sort or group",
            remedy: "Use a key path with one value, such as '\(relationship.name).@count'.")
    }
}
