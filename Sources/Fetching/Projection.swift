import SQLite

/// The key paths to fetch for each row.
package struct Projection: Sendable {
    package struct Column: Sendable {
        /// Which of `relationships` it lies behind.
        package let relationship: Int?
        fileprivate let offset: Int
    }

    /// One row's values. It is overwritten by the next row.
    package final class Row {
        @exclusivity(unchecked) fileprivate var own: [SQLValue] = []
        @exclusivity(unchecked) fileprivate var related: [[SQLValue]] = []
        fileprivate var widths: [Int] = []

        /// `member` says which member of a to-many relationship is meant.
        package func value(of column: Column, member: Int = 0) -> SQLValue {
            guard let relationship = column.relationship else { return own[column.offset] }
            return related[relationship][member * widths[relationship] + column.offset]
        }

        /// Nil where the source did not supply the relationship.
        package func memberCount(of relationship: Int) -> Int? {
            own[own.count - widths.count + relationship] == .integer(1)
                ? nil : related[relationship].count / widths[relationship]
        }
    }

    package static let batchSize = 1000

    private let entity: Entity
    private var own: [SQL] = []
    private var related: [[SQL]] = []
    package private(set) var relationships: [ToMany] = []

    package init(of entity: Entity) { self.entity = entity }

    package mutating func add(_ keyPath: String) throws -> (column: Column, attribute: Attribute) {
        let (attribute, toMany) = try entity.attribute(at: keyPath, suggesting: entity.sectionAttributes.map(\.keyPath))
        guard let toMany else {
            own.append(attribute.sql)
            return (Column(relationship: nil, offset: own.count - 1), attribute)
        }
        let index = relationships.firstIndex { $0.name == toMany.name } ?? relationships.count
        if index == relationships.count {
            relationships.append(toMany)
            related.append([])
        }
        related[index].append(attribute.sql)
        return (Column(relationship: index, offset: related[index].count - 1), attribute)
    }

    /// Streams the rows with these ids, in this order, one batch at a time.
    package func forEachRow(withIDs ids: [Int], in connection: Connection, _ body: (Row) throws -> Void) throws {
        let row = Row()
        let columns = ["1"] + own + relationships.map { $0.unknownWhen ?? "0" }
        (row.own, row.related, row.widths) = (
            columns.dropFirst().map { _ in .null }, related.map { _ in [] }, related.map(\.count)
        )
        for start in stride(from: 0, to: ids.count, by: Self.batchSize) {
            let batch = ids[start..<min(start + Self.batchSize, ids.count)]
            let owners = try connection.prepare(entity.select(["batch.key"] + columns.dropFirst(), for: batch))
            // Each relationship is one more query over the batch, read in step with the first.
            let members = try zip(relationships, related).map { toMany, columns in
                try connection.prepare(
                    """
                    SELECT batch.key, \(columns.joined(by: ", ")) FROM \(.table(of: batch)) batch
                    CROSS JOIN \(toMany.table) ON \(toMany.owner) = batch.value \(toMany.joins) WHERE \(toMany.condition)
                    """)
            }
            var nextOwners = try members.map { try $0.step() ? $0.int() : -1 }
            while try owners.step() {
                let position = owners.int()
                for index in row.own.indices { row.own[index] = owners.value() }
                for (index, member) in members.enumerated() {
                    row.related[index].removeAll(keepingCapacity: true)
                    while nextOwners[index] == position {
                        for _ in related[index] { row.related[index].append(member.value()) }
                        nextOwners[index] = try member.step() ? member.int() : -1
                    }
                }
                try body(row)
            }
        }
    }
}
