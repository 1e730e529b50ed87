/// Values by their row ids, which lie close together, so that looking one up needs no hashing.
@usableFromInline package struct IDTable<Value> {
    @usableFromInline let lowest: Int
    @usableFromInline var values: [Value?]

    /// An empty table with room for these ids.
    @inlinable package init(from lowest: Int?, through highest: Int?) {
        self.lowest = lowest ?? 0
        values = Array(repeating: nil, count: (highest ?? -1) - self.lowest + 1)
    }

    @inlinable package init(_ rows: some Collection<(id: some BinaryInteger, value: Value)>) {
        let ids = rows.lazy.map { Int($0.id) }
        self.init(from: ids.min(), through: ids.max())
        for (id, value) in rows { self[id] = value }
    }

    /// Setting an id that the table has no room for does nothing.
    @inlinable package subscript(id: some BinaryInteger) -> Value? {
        get { values.indices.contains(Int(id) &- lowest) ? values[Int(id) &- lowest] : nil }
        set { if values.indices.contains(Int(id) &- lowest) { values[Int(id) &- lowest] = newValue } }
    }

    /// Those that have a value.
    @inlinable package var ids: [Int] { values.indices.filter { values[$0] != nil }.map { $0 + lowest } }
}

extension IDTable: Sendable where Value: Sendable {}
