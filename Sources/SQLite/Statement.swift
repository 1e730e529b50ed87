import CSQLite

/// A prepared statement, for use while its connection lives. While it stands on a row, each reading method takes the next column.
package final class Statement {
    private let handle: OpaquePointer
    private unowned let connection: Connection
    @exclusivity(unchecked) private var column: Int32 = 0

    init(handle: OpaquePointer, connection: Connection) {
        self.handle = handle
        self.connection = connection
    }

    deinit { sqlite3_finalize(handle) }

    /// Rewinds the statement and binds its parameters.
    package func start(with values: [SQLValue]) throws {
        sqlite3_reset(handle)
        for (offset, value) in values.enumerated() {
            let index = Int32(offset + 1)
            let code =
                switch value {
                case .null: sqlite3_bind_null(handle, index)
                case .integer(let number): sqlite3_bind_int64(handle, index, Int64(number))
                case .real(let number): sqlite3_bind_double(handle, index, number)
                case .text(let text):
                    text.withCString { sqlite3_bind_text64(handle, index, $0, UInt64(text.utf8.count), copy, utf8) }
                }
            guard code == SQLITE_OK else { throw connection.failure(running: "binding a value") }
        }
    }

    /// Moves to the next row; false at the end.
    package func step() throws -> Bool {
        column = 0
        switch sqlite3_step(handle) {
        case SQLITE_ROW: return true
        case SQLITE_DONE: return false
        default: throw connection.failure(running: String(cString: sqlite3_sql(handle)))
        }
    }

    /// Runs the statement to its end, and returns the first column of its first row if that is a number.
    @discardableResult package func run<each Value: SQLBindable>(_ row: repeat each Value) throws -> Int? {
        var values: [SQLValue] = []
        values.reserveCapacity(Int(sqlite3_bind_parameter_count(handle)))
        repeat values.append((each row).sqlValue)
        return try first(values) { $0.optionalInt() } ?? nil
    }

    package func first<Result>(_ values: [SQLValue], _ read: (Statement) throws -> Result) throws -> Result? {
        try start(with: values)
        guard try step() else { return nil }
        let result = try read(self)
        while try step() {}
        return result
    }

    package func value() -> SQLValue { SQLValue(next()) }

    package func optionalInt() -> Int? {
        let value = next()
        return sqlite3_value_type(value) == SQLITE_NULL ? nil : Int(sqlite3_value_int64(value))
    }

    package func int() -> Int { Int(sqlite3_value_int64(next())) }

    package func flag() -> Bool { int() != 0 }

    package func optionalText() -> String? { value().text }

    package func text() -> String { optionalText() ?? "" }

    /// The column's text without a copy.
    package func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) throws -> Result) rethrows -> Result {
        try body(bytes(of: next()))
    }

    private func next() -> OpaquePointer? {
        defer { column += 1 }
        return sqlite3_column_value(handle, column)
    }
}

extension SQLValue {
    init(_ value: OpaquePointer?) {
        switch sqlite3_value_type(value) {
        case SQLITE_NULL: self = .null
        case SQLITE_INTEGER: self = .integer(Int(sqlite3_value_int64(value)))
        case SQLITE_FLOAT: self = .real(sqlite3_value_double(value))
        default: self = .text(String(decoding: bytes(of: value), as: UTF8.self))
        }
    }

    func setAsResult(of context: OpaquePointer?) {
        switch self {
        case .null: sqlite3_result_null(context)
        case .integer(let number): sqlite3_result_int64(context, Int64(number))
        case .real(let number): sqlite3_result_double(context, number)
        case .text(let text):
            text.withCString { sqlite3_result_text64(context, $0, UInt64(text.utf8.count), copy, utf8) }
        }
    }
}

private func bytes(of value: OpaquePointer?) -> UnsafeBufferPointer<UInt8> {
    // A blob pointer needs no terminator, so SQLite can hand out its own page.
    let start = sqlite3_value_blob(value)?.assumingMemoryBound(to: UInt8.self)
    return UnsafeBufferPointer(start: start, count: start == nil ? 0 : Int(sqlite3_value_bytes(value)))
}

/// `SQLITE_TRANSIENT`, a macro that Swift does not import.
private var copy: sqlite3_destructor_type { unsafeBitCast(-1, to: sqlite3_destructor_type.self) }

private var utf8: UInt8 { UInt8(SQLITE_UTF8) }
