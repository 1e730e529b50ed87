/// Inserts rows many to a statement, which spares SQLite opening the table and its indexes for each.
/// They are all in the table only after `flush`.
package final class Inserter {
    private static let rowsPerStatement = 50

    private let connection: Connection
    private let command: SQL
    private var full: Statement?
    private var values: [SQLValue] = []
    private var rowCount = 0

    /// `command` is what comes before `VALUES`.
    package init(_ command: SQL, in connection: Connection) {
        self.command = command
        self.connection = connection
    }

    package func add<each Value: SQLBindable>(_ row: repeat each Value) throws {
        repeat values.append((each row).sqlValue)
        rowCount += 1
        if rowCount == Self.rowsPerStatement { try flush() }
    }

    package func flush() throws {
        guard rowCount > 0 else { return }
        let isFull = rowCount == Self.rowsPerStatement
        let statement = try (isFull ? full : nil) ?? prepare()
        if isFull { full = statement }
        _ = try statement.first(values) { _ in }
        discard()
    }

    package func discard() {
        values.removeAll(keepingCapacity: true)
        rowCount = 0
    }

    private func prepare() throws -> Statement {
        let row: SQL = "(\(repeatElement("?", count: values.count / rowCount).joined(by: ", ")))"
        return try connection.prepare("\(command) VALUES \(repeatElement(row, count: rowCount).joined(by: ", "))")
    }
}
