import SQLite

/// The key paths to fetch for each row.
package struct Projection: Sendable {
    package struct Column: Sendable {
        /// Which to-many relationship it lies behind, counted in the order that they were added.
        package let relationship: Int?
        fileprivate let offset: Int
    }

    /// The values of some rows, in flat arrays.
    package final class Batch: Sendable {
        fileprivate struct Members {
            let width: Int
            var values: [SQLValue] = []
            /// Where each row's members begin, and then where the last row's end.
            var starts: [Int] = []
        }

        package let rowCount: Int
        fileprivate let width: Int
        /// Each row ends in a flag for each relationship: whether the source left it out.
        fileprivate let own: [SQLValue]
        fileprivate let related: [Members]
        let columnsByField: [Column?]

        fileprivate init(rowCount: Int, width: Int, own: [SQLValue], related: [Members], columnsByField: [Column?]) {
            self.rowCount = rowCount
            self.width = width
            self.own = own
            self.related = related
            self.columnsByField = columnsByField
        }

        /// `member` says which member of a to-many relationship is meant.
        package func value(of column: Column, row: Int, member: Int = 0) -> SQLValue {
            guard let index = column.relationship else { return own[row * width + column.offset] }
            return related[index].values[(related[index].starts[row] + member) * related[index].width + column.offset]
        }

        /// Nil where the source did not supply the relationship.
        package func memberCount(of relationship: Int, row: Int) -> Int? {
            own[(row + 1) * width - related.count + relationship].integer == 1
                ? nil : related[relationship].starts[row + 1] - related[relationship].starts[row]
        }
    }

    package static let batchSize = 500

    private let entity: Entity
    private var own: [SQL] = []
    private var related: [(toMany: ToMany, columns: [SQL])] = []

    private var columnsByField: [Column?] = []

    package init(of entity: Entity) { self.entity = entity }

    /// A projection whose rows can be read as records.
    package init(of entity: Entity, fields: some Sequence<Field>) {
        self.entity = entity
        columnsByField = Array(repeating: nil, count: entity.fields.count)
        for field in fields { columnsByField[field.position] = add(entity.fields[field.position]) }
    }

    package mutating func add(_ keyPath: String) throws -> (column: Column, attribute: Attribute) {
        let (attribute, toMany) = try entity.attribute(at: keyPath, suggesting: entity.sectionAttributes.map(\.keyPath))
        return (add(attribute, behind: toMany), attribute)
    }

    private mutating func add(_ field: Field) -> Column {
        add(field.attribute, behind: field.relationship.map { entity.toMany[$0] })
    }

    private mutating func add(_ attribute: Attribute, behind toMany: ToMany?) -> Column {
        guard let toMany else {
            own.append(attribute.sql)
            return Column(relationship: nil, offset: own.count - 1)
        }
        let index = related.firstIndex { $0.toMany.name == toMany.name } ?? related.count
        if index == related.count { related.append((toMany, [])) }
        related[index].columns.append(attribute.sql)
        return Column(relationship: index, offset: related[index].columns.count - 1)
    }

    /// The rows with these ids, in this order. Each relationship takes one more query.
    package func batch(withIDs ids: ArraySlice<FetchedID>, in connection: Connection) throws -> Batch {
        let columns = own + (own.isEmpty ? ["NULL"] : []) + related.map { $0.toMany.unknownWhen ?? "0" }
        var values: [SQLValue] = []
        values.reserveCapacity(ids.count * columns.count)
        try connection.forEachRow(entity.select(columns, for: ids)) { row in
            for _ in columns.indices { values.append(row.value()) }
        }
        guard values.count == ids.count * columns.count else {
            throw Connection.damaged(connection.path, "a row is missing")
        }
        let members = try related.map { try self.members(of: ids, in: $0.toMany, columns: $0.columns, connection) }
        return Batch(
            rowCount: ids.count, width: columns.count, own: values, related: members, columnsByField: columnsByField)
    }

    private func members(of ids: ArraySlice<FetchedID>, in toMany: ToMany, columns: [SQL], _ connection: Connection)
        throws -> Batch.Members
    {
        var members = Batch.Members(width: columns.count)
        var count = 0
        let owners = entity.select(["batch.key"] + columns, for: ids)
        try connection.forEachRow("\(owners) CROSS JOIN \(toMany.table) ON \(toMany.membership) \(toMany.joins)") {
            row in
            let owner = row.int()
            while members.starts.count <= owner { members.starts.append(count) }
            for _ in columns.indices { members.values.append(row.value()) }
            count += 1
        }
        while members.starts.count <= ids.count { members.starts.append(count) }
        return members
    }
}
