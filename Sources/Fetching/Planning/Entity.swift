import Diagnostics
import SQLite
import Text

/// Marks the ids of the rows that plans fetch.
package enum FetchedRow {}

package typealias FetchedID = RowID<FetchedRow>

/// A kind of row, described well enough to turn a user's request into SQL.
///
/// An entity is only data: a table, its joins, and the SQL behind each key path. Given one in which `author.name` is
/// `a.name`, a plan turns `--where "author.name == 'Ada'"` into a condition on `a.name`, and a projection turns
/// `--columns author.name` into a column. So whatever is described here works in every filter, sort, section and export.
package struct Entity: Sendable {
    package typealias OrderTerm = (sql: SQL, isDescending: Bool)

    /// For messages: "a commit".
    package let name: String
    let table: SQL
    let id: SQL
    /// Left joins on unique keys, which SQLite leaves out of a query that does not use them.
    let joins: SQL
    /// Holds for the rows of the table that are of this entity.
    let condition: SQL
    package let attributes: [Attribute]
    package let toMany: [ToMany]
    /// Every attribute: those with one value, then those with many.
    package let fields: [Field]
    let groupings: [Grouping]
    let aggregates: [Aggregate]
    /// Ends every sort, so that no order depends on row ids.
    let lastOrder: [OrderTerm]
    /// Rows that share a non-null value of this are one thing, and only the first is fetched.
    let deduplicationKey: SQL

    package init(
        name: String, table: SQL, id: SQL, joins: SQL = "", condition: SQL = "1", attributes: [Attribute],
        toMany: [ToMany] = [], groupings: [Grouping] = [], aggregates: [Aggregate] = [], lastOrder: [OrderTerm] = [],
        deduplicationKey: SQL = "NULL"
    ) {
        let counts = toMany.map {
            Attribute("\($0.name).@count", .number, "(SELECT count(*) \($0.members))", unknownWhen: $0.unknownWhen)
        }
        self.name = name
        self.table = table
        self.id = id
        self.joins = joins
        self.condition = condition
        self.attributes = attributes + counts
        self.toMany = toMany
        let members = toMany.enumerated().flatMap { number, relationship in
            relationship.attributes.map { ($0, Int?(number)) }
        }
        fields = (self.attributes.map { ($0, nil) } + members).enumerated().map {
            Field(attribute: $1.0, position: $0, relationship: $1.1)
        }
        self.groupings = groupings
        self.aggregates = aggregates
        self.lastOrder = lastOrder
        self.deduplicationKey = deduplicationKey
    }

    /// The terms of `ORDER BY` for the entity's own order.
    var usualOrder: SQL { lastOrder.map { "\($0.sql) \($0.isDescending ? "DESC" : "" as SQL)" }.joined(by: ", ") }

    package var keyPaths: [String] { fields.map(\.attribute.keyPath) }

    /// The attribute at a key path, in any letter case, and the to-many relationship that it lies behind.
    package func attribute(at keyPath: String, suggesting others: [String] = []) throws -> (Attribute, ToMany?) {
        let wanted = keyPath.lowercasedASCII
        func isWanted(_ attribute: Attribute) -> Bool {
            attribute.keyPath.utf8.count == wanted.utf8.count && attribute.keyPath.lowercasedASCII == wanted
        }
        if let own = attributes.first(where: isWanted) { return (own, nil) }
        for relationship in toMany {
            if let found = relationship.attributes.first(where: isWanted) { return (found, relationship) }
        }
        let inside = keyPaths.first { $0.lowercased().hasPrefix(wanted + ".") }
        let question = Suggestion.likelyQuestion(for: inside ?? keyPath, among: keyPaths + others)
        throw Failure.usage(
            "\(name) has no attribute '\(keyPath)'",
            remedy: question ?? "It has: \(keyPaths.sorted().joined(separator: ", ")).")
    }

    package func grouping(by key: SortKey) throws -> Grouping {
        var grouping = try named(key.name) ?? grouping(byKeyPath: key.name)
        grouping.isDescending = key.isDescending ?? grouping.isDescending
        return grouping
    }

    /// The terms that sort by a key.
    func order(by key: SortKey) throws -> [OrderTerm] {
        let terms = try named(key.name)?.order ?? sortableAttribute(at: key.name).order
        return terms.map { ($0, key.isDescending ?? false) }
    }

    /// A query for `columns` of the rows with these ids, in this order. `batch.key` is a row's position among them.
    package func select(_ columns: [SQL], for ids: some Collection<FetchedID>) -> SQL {
        """
        SELECT \(columns.joined(by: ", ")) FROM \(.table(of: ids)) batch
        CROSS JOIN \(table) ON \(id) = batch.value \(joins)
        """
    }

    private func named(_ name: String) -> Grouping? {
        groupings.first { [$0.name, $0.label.keyPath.lowercased()].contains(name.lowercased()) }
    }

    private func grouping(byKeyPath keyPath: String) throws -> Grouping {
        let (attribute, relationship) = try attribute(at: keyPath, suggesting: groupings.map(\.name))
        var grouping = Grouping(keyPath, label: attribute)
        grouping.relationship = relationship
        return grouping
    }

    private func sortableAttribute(at keyPath: String) throws -> Attribute {
        let (attribute, relationship) = try attribute(at: keyPath, suggesting: groupings.map(\.name))
        guard let relationship else { return attribute }
        throw Failure.usage(
            "\(name) can have many values of '\(attribute.keyPath)', so it cannot sort",
            remedy: "Group by it, or sort by a key path with one value, such as '\(relationship.name).@count'.")
    }
}
