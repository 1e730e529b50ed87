import CSQLite
import Diagnostics
import Text

/// An open database, for one thread at a time.
package final class Connection {
    package enum Access {
        case creating, existing
        /// For a file that nothing writes to, beside which no lock file can be made.
        case frozen
    }

    private final class Function {
        unowned let connection: Connection
        let body: ([SQLValue]) throws -> SQLValue

        init(connection: Connection, body: @escaping ([SQLValue]) throws -> SQLValue) {
            self.connection = connection
            self.body = body
        }
    }

    /// Counting allocations takes a global lock in each of them.
    private static let configured = csqlite_disable_memory_statistics()

    private static let idleLimit = 200

    /// How long a statement waits for another connection's lock.
    private static let lockPatienceInMilliseconds: Int32 = 120_000

    private static let oldestVersion = (number: 3_034_000, text: "3.34")

    package let path: String
    /// Sees each statement as it is prepared.
    package var trace: ((SQL) -> Void)?
    private(set) var handle: OpaquePointer?
    private var functions: [Function] = []
    private var functionError: (any Error)?
    /// By their text. Each has run to its end, so it holds no lock.
    private var idle: [String: Statement] = [:]

    package init(path: String, access: Access = .creating) throws {
        _ = Self.configured
        guard sqlite3_libversion_number() >= Self.oldestVersion.number else {
            throw Failure(
                "SQLite \(String(cString: sqlite3_libversion())) is too old",
                remedy: "Install libsqlite3 \(Self.oldestVersion.text) or later.")
        }
        self.path = path
        // A relative path that starts with "file:" would be read as a URI.
        var name = path == ":memory:" || path.hasPrefix("/") ? path : "./" + path
        var flags = SQLITE_OPEN_NOMUTEX
        switch access {
        case .creating: flags |= SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
        case .existing: flags |= SQLITE_OPEN_READWRITE
        case .frozen:
            flags |= SQLITE_OPEN_READONLY | SQLITE_OPEN_URI
            name = "file:\(Escapes.urlPath.apply(to: name))?immutable=1"
        }
        guard sqlite3_open_v2(name, &handle, flags, nil) == SQLITE_OK else { throw failure(running: "opening") }
        sqlite3_busy_timeout(handle, Self.lockPatienceInMilliseconds)
        for option in [SQLITE_DBCONFIG_DQS_DML, SQLITE_DBCONFIG_DQS_DDL, SQLITE_DBCONFIG_TRUSTED_SCHEMA] {
            csqlite_set_flag(handle, option, 0)
        }
    }

    deinit {
        idle = [:]
        sqlite3_close_v2(handle)
    }

    package var lastInsertedID: Int { Int(sqlite3_last_insert_rowid(handle)) }

    /// Prepares `sql` with its values bound.
    package func prepare(_ sql: SQL) throws -> Statement {
        trace?(sql)
        var prepared: OpaquePointer?
        guard sqlite3_prepare_v2(handle, sql.text, -1, &prepared, nil) == SQLITE_OK, let prepared else {
            throw failure(running: sql.text)
        }
        let statement = Statement(handle: prepared, connection: self)
        try statement.start(with: sql.values)
        return statement
    }

    /// Runs statements that have no values.
    package func execute(_ script: String) throws {
        guard sqlite3_exec(handle, script, nil, nil, nil) == SQLITE_OK else { throw failure(running: script) }
    }

    package func run(_ sql: SQL) throws { try forEachRow(sql) { _ in } }

    /// The site asks the same few questions for every page, so their statements are kept.
    package func forEachRow(_ sql: SQL, _ body: (Statement) throws -> Void) throws {
        let kept = idle.removeValue(forKey: sql.text)
        if kept != nil { trace?(sql) }
        try kept?.start(with: sql.values)
        let statement = try kept ?? prepare(sql)
        while try statement.step() { try body(statement) }
        if idle.count < Self.idleLimit { idle[sql.text] = statement }
    }

    package func rows<Row>(_ sql: SQL, _ read: (Statement) throws -> Row) throws -> [Row] {
        var rows: [Row] = []
        try forEachRow(sql) { rows.append(try read($0)) }
        return rows
    }

    package func dictionary<Key: Hashable, Value>(_ sql: SQL, _ read: (Statement) throws -> (Key, Value)) throws
        -> [Key: Value]
    {
        var dictionary: [Key: Value] = [:]
        try forEachRow(sql) { row in
            let (key, value) = try read(row)
            dictionary[key] = value
        }
        return dictionary
    }

    /// The first column of the first row.
    package func int(_ sql: SQL) throws -> Int? { try rows(sql) { $0.optionalInt() }.first ?? nil }

    package func exists(_ query: SQL) throws -> Bool { try int("SELECT EXISTS (\(query))") == 1 }

    /// Runs `body` on one snapshot, and keeps its writes only if it returns.
    package func transaction<Result>(writing: Bool = true, _ body: () throws -> Result) throws -> Result {
        try execute(writing ? "BEGIN IMMEDIATE" : "BEGIN")
        do {
            let result = try body()
            try execute("COMMIT")
            return result
        } catch {
            try? execute("ROLLBACK")
            throw error
        }
    }

    /// Drops the table's indexes while `body` fills it, since sorting once is quicker than inserting each row in its
    /// place. Call it in a transaction.
    package func indexing<Result>(_ table: String, after body: () throws -> Result) throws -> Result {
        let indexes = try rows(
            "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND tbl_name = \(table) AND sql IS NOT NULL"
        ) { (name: $0.text(), definition: $0.text()) }
        for index in indexes { try execute("DROP INDEX \"\(index.name.replacing("\"", with: "\"\""))\"") }
        let result = try body()
        for index in indexes { try execute(index.definition) }
        return result
    }

    /// Makes `body` callable from SQL. What it throws comes out of the statement that called it.
    package func define(_ name: String, arity: Int, _ body: @escaping ([SQLValue]) throws -> SQLValue) throws {
        let function = Function(connection: self, body: body)
        functions.append(function)
        let code = sqlite3_create_function(
            handle, name, Int32(arity), SQLITE_UTF8 | SQLITE_DETERMINISTIC,
            Unmanaged.passUnretained(function).toOpaque(),
            { context, count, arguments in
                let function = Unmanaged<Function>.fromOpaque(sqlite3_user_data(context)).takeUnretainedValue()
                do {
                    try function.body((0..<Int(count)).map { SQLValue(arguments?[$0]) }).setAsResult(of: context)
                } catch {
                    function.connection.functionError = error
                    sqlite3_result_error(context, "", 0)
                }
            }, nil, nil)
        guard code == SQLITE_OK else { throw failure(running: "defining \(name)") }
    }

    package static func damaged(_ path: String, _ detail: String) -> Failure {
        Failure(
            "\(path) is damaged, or is not a commitreport store (\(detail))",
            remedy: "Choose another --store, or move this file away; the next run then syncs from the start.")
    }

    func failure(running sql: String) -> any Error {
        if let error = functionError.take() { return error }
        let message = String(cString: sqlite3_errmsg(handle))
        switch sqlite3_errcode(handle) & 0xFF {
        case SQLITE_CORRUPT, SQLITE_NOTADB:
            return Self.damaged(path, message)
        case SQLITE_BUSY, SQLITE_LOCKED:
            return Failure("\(path) is locked by another program", remedy: "Run again when it ends.", kind: .temporary)
        case SQLITE_FULL, SQLITE_IOERR:
            return Failure(
                "cannot use \(path): \(message)", remedy: "Free some disk space, then run the same command again.")
        case SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM:
            return Failure(
                "cannot open \(path): \(message)", remedy: "Give --store a file in a folder that you can write to.")
        default:
            return Failure(
                "\(path): \(message)", excerpt: [String(sql.prefix(400))],
                remedy: "If another program changed the store, move it away and sync again. Otherwise report a bug.")
        }
    }
}
