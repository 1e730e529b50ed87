import SQLite

/// An attribute of an entity, in a form that is quick to look up. It serves every variant of that entity.
package struct Field: Sendable {
    package let attribute: Attribute
    /// Among all of the entity's attributes.
    let position: Int
    /// Among the entity's to-many relationships, if it lies behind one.
    let relationship: Int?
}

extension Entity {
    /// For a key path that the program itself names.
    package func field(_ keyPath: String) -> Field {
        guard let field = fields.first(where: { $0.attribute.keyPath == keyPath }) else {
            preconditionFailure("\(name) has no attribute \(keyPath)")
        }
        return field
    }
}

/// One fetched row. A field that its projection left out reads as null.
package struct Record: Sendable {
    private let batch: Projection.Batch
    private let row: Int
    /// Which member is read for a field with many values.
    private var member = 0

    package subscript(field: Field) -> SQLValue {
        batch.columnsByField[field.position].map { batch.value(of: $0, row: row, member: member) } ?? .null
    }

    /// A record for each member of the relationship that `field` lies behind.
    package func members(at field: Field) -> [Record] {
        let count = batch.columnsByField[field.position]?.relationship.flatMap { batch.memberCount(of: $0, row: row) }
        return (0..<(count ?? 0)).map { Record(batch: batch, row: row, member: $0) }
    }

    package static func all(in batch: Projection.Batch) -> [Record] {
        (0..<batch.rowCount).map { Record(batch: batch, row: $0) }
    }
}
