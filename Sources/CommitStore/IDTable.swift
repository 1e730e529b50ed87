/// Values by their row ids, which are small numbers, so that looking one up needs no hashing.
@usableFromInline package struct IDTable<Value> {
    @usableFromInline var values: [Value?]

    @inlinable package init(_ rows: [(id: Int32, value: Value)]) {
        values = Array(repeating: nil, count: Int(rows.reduce(0) { max($0, $1.id) }) + 1)
        for (id, value) in rows where id >= 0 { values[Int(id)] = value }
    }

    @inlinable package subscript(id: Int32) -> Value? { values.indices.contains(Int(id)) ? values[Int(id)] : nil }
}

extension IDTable: Sendable where Value: Sendable {}
