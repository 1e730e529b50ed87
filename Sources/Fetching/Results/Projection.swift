import SQLite

/// The key paths to fetch for each row.
package struct Projection: Sendable {
    package struct Column: Sendable {
        /// Which to-many relationship it lies behind, counted in the order that they were added.
        package let relationship: Int?
        fileprivate let offset: Int
    }

    /// The values of some rows, in flat arrays.
    package struct Batch: Sendable {
        fileprivate struct Members {
            let width: Int
            var values: [SQLValue] = []
            /// Where each row's members begin, and then where the last row's end.
            var starts: [Int] = []
        }

        package let rowCount: Int
        fileprivate let width: Int
        /// Each row ends in a flag for each relationship: whether the source left it out.
        fileprivate var own: [SQLValue] = []
        fileprivate var related: [Members] = []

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

    package init(of entity: Entity) { self.entity = entity }

    package mutating func add(_ keyPath: String) throws -> (column: Column, attribute: Attribute) {
        let (attribute, toMany) = try entity.attribute(at: keyPath, suggesting: entity.sectionAttributes.map(\.keyPath))
        guard let toMany else {
            own.append(attribute.sql)
            return (Column(relationship: nil, offset: own.count - 1), attribute)
        }
        let index = related.firstIndex { $0.toMany.name == toMany.name } ?? related.count
        if index == related.count { related.append((toMany, [])) }
        related[index].columns.append(attribute.sql)
        return (Column(relationship: index, offset: related[index].columns.count - 1), attribute)
    }

    /// The rows with these ids, in this order. Each relationship takes one more query.
    package func batch(withIDs ids: ArraySlice<Int>, in connection: Connection) throws -> Batch {
        let columns = own + (own.isEmpty ? ["NULL"] : []) + related.map { $0.toMany.unknownWhen ?? "0" }
        var batch = Batch(rowCount: ids.count, width: columns.count)
        batch.own.reserveCapacity(ids.count * columns.count)
        try connection.forEachRow(entity.select(columns, for: ids)) { row in
            for _ in columns.indices { batch.own.append(row.value()) }
        }
        guard batch.own.count == ids.count * columns.count else {
            throw Connection.damaged(connection.path, "a row is missing")
        }
        batch.related = try related.map { toMany, columns in
            var members = Batch.Members(width: columns.count)
            var count = 0
            try connection.forEachRow(
                """
                SELECT batch.key, \(columns.joined(by: ", ")) FROM \(.table(of: ids)) batch
                CROSS JOIN \(toMany.table) ON \(toMany.owner) = batch.value \(toMany.joins) WHERE \(toMany.condition)
                """
            ) { row in
                let owner = row.int()
                while members.starts.count <= owner { members.starts.append(count) }
                for _ in columns.indices { members.values.append(row.value()) }
                count += 1
            }
            while members.starts.count <= ids.count { members.starts.append(count) }
            return members
        }
        return batch
    }
}
