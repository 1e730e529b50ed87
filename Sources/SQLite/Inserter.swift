/// Inserts rows many to a statement, which spares SQLite opening the table and its indexes for each.
/// They are all in the table only after `flush`.
package final class Inserter {
    private static let rowsPerStatement = 50

    private let connection: Connection
    private let command: SQL
    private let width: Int
    /// The statement for a whole batch, once there has been one.
    private var full: Statement?
    @exclusivity(unchecked) private var values: [SQLValue] = []

    package init(into table: String, columns: [String], replacing: Bool = false, in connection: Connection) {
        command = Self.command(into: table, columns: columns, replacing: replacing)
        width = columns.count
        self.connection = connection
    }

    /// Takes a value for each column.
    package func add<each Value: SQLBindable>(_ row: repeat each Value) throws {
        repeat values.append((each row).sqlValue)
        try flushIfFull()
    }

    package func add(row: [SQLValue]) throws {
        values += row
        try flushIfFull()
    }

    package func flush() throws {
        guard !values.isEmpty else { return }
        let statement = try (isFull ? full : nil) ?? prepare()
        if isFull { full = statement }
        _ = try statement.first(values) { _ in }
        discard()
    }

    package func discard() { values.removeAll(keepingCapacity: true) }

    fileprivate static func command(into table: String, columns: [String], replacing: Bool) -> SQL {
        SQL(stringLiteral: "INSERT \(replacing ? "OR REPLACE " : "")INTO \(table) (\(columns.joined(separator: ", ")))")
    }

    private var isFull: Bool { values.count == width * Self.rowsPerStatement }

    private func flushIfFull() throws { if isFull { try flush() } }

    private func prepare() throws -> Statement {
        let row: SQL = "(\(repeatElement("?", count: width).joined(by: ", ")))"
        let rows = repeatElement(row, count: values.count / width).joined(by: ", ")
        return try connection.prepare("\(command) VALUES \(rows)")
    }
}

extension Connection {
    package typealias NamedValues = KeyValuePairs<String, any SQLBindable>

    /// Inserts one row, and returns its id.
    @discardableResult package func insert(into table: String, _ row: NamedValues, replacing: Bool = false) throws
        -> Int
    {
        let command = Inserter.command(into: table, columns: row.map(\.key), replacing: replacing)
        try run("\(command) VALUES (\(row.map { "\($0.value.sqlValue)" }.joined(by: ", ")))")
        return lastInsertedID
    }

    /// Changes the row that has `id` or, if that is nil, inserts one. Returns the row's id.
    package func save<Table>(_ row: NamedValues, in table: String, as id: RowID<Table>?) throws -> RowID<Table> {
        guard let id else { return RowID(try insert(into: table, row)) }
        let assignments = row.map { "\(SQL(stringLiteral: $0.key)) = \($0.value.sqlValue)" as SQL }
        try run("UPDATE \(SQL(stringLiteral: table)) SET \(assignments.joined(by: ", ")) WHERE id = \(id)")
        return id
    }
}
