/// The id of a row. `Table` only keeps the ids of different tables apart, so that a person's cannot pass for a path's.
@usableFromInline package struct RowID<Table>: Hashable, Comparable, Sendable {
    @usableFromInline let packed: Int32

    @inlinable package init(_ number: Int) { packed = Int32(truncatingIfNeeded: number) }

    @inlinable package var number: Int { Int(packed) }

    @inlinable package static func == (left: Self, right: Self) -> Bool { left.packed == right.packed }

    @inlinable package static func < (left: Self, right: Self) -> Bool { left.packed < right.packed }

    @inlinable package func hash(into hasher: inout Hasher) { hasher.combine(packed) }
}

extension RowID: SQLBindable {
    package var sqlValue: SQLValue { .integer(number) }
}

/// Values by their row ids, which lie close together, so that looking one up needs no hashing.
@usableFromInline package struct IDTable<Table, Value> {
    @usableFromInline var lowest = 0
    @usableFromInline var values: [Value?] = []

    @inlinable package init() {}

    @inlinable package init(_ rows: some Collection<(id: RowID<Table>, value: Value)>) {
        let numbers = rows.lazy.map(\.id.number)
        guard let first = numbers.min(), let last = numbers.max() else { return }
        lowest = first
        values = Array(repeating: nil, count: last - first + 1)
        for (id, value) in rows { values[id.number - first] = value }
    }

    /// The table grows to hold any id. It is quickest when new ids come in rising order.
    @inlinable package subscript(id: RowID<Table>) -> Value? {
        get { values.indices.contains(id.number - lowest) ? values[id.number - lowest] : nil }
        _modify {
            if !values.indices.contains(id.number - lowest) { makeRoom(for: id.number) }
            yield &values[id.number - lowest]
        }
    }

    /// Those that have a value, in rising order.
    @inlinable package var ids: [RowID<Table>] {
        values.indices.filter { values[$0] != nil }.map { RowID($0 + lowest) }
    }

    @inlinable mutating func makeRoom(for number: Int) {
        if values.isEmpty { lowest = number }
        if number < lowest {
            let extra = max(lowest - number, values.count)
            values.insert(contentsOf: repeatElement(nil, count: extra), at: 0)
            lowest -= extra
        }
        while values.count <= number - lowest { values.append(nil) }
    }
}

extension IDTable: Sendable where Value: Sendable {}

extension Statement {
    @inline(__always) package func id<Table>() -> RowID<Table> { RowID(int()) }

    @inline(__always) package func optionalID<Table>() -> RowID<Table>? {
        guard let number = optionalInt() else { return nil }
        return RowID(number)
    }
}

extension SQL {
    package static func table<Table>(of ids: some Collection<RowID<Table>>) -> SQL { table(of: ids.map(\.number)) }

    package static func list<Table>(of ids: some Collection<RowID<Table>>) -> SQL { list(of: ids.map(\.number)) }
}
