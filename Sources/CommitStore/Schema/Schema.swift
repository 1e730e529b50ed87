import Diagnostics
import SQLite

enum Schema {
    /// "cmrp", in the file's header.
    private static let applicationID = 0x636D_7270

    /// Refuses, without writing, a file that is not a store that this version can open. Returns its format version.
    static func version(of connection: Connection, latest: Int = Migrations.all.count) throws -> Int {
        var owner = 0
        var version = 0
        var isEmpty = false
        // One statement, so that all three are of one moment.
        try connection.forEachRow(
            """
            SELECT application_id, user_version, NOT EXISTS (SELECT 1 FROM sqlite_schema)
            FROM pragma_application_id, pragma_user_version
            """
        ) { row in
            owner = row.int()
            version = row.int()
            isEmpty = row.flag()
        }
        guard owner != Store.applicationIDOfExports else {
            throw Failure(
                "\(connection.path) is an export of --format sqlite, not a store",
                remedy: "Name the repository, or a store that 'commitreport sync --store' wrote.")
        }
        guard owner == applicationID && version > 0 || (owner == 0 && version == 0 && isEmpty) else {
            throw Failure(
                "\(connection.path) is another program's database, not a commitreport store",
                remedy: "Give --store a different path.")
        }
        guard version <= latest else {
            throw Failure(
                "\(connection.path) has store format \(version), and this commitreport knows formats up to \(latest)",
                remedy: "Upgrade commitreport, or give --store a different path.")
        }
        return version
    }

    static func migrate(_ connection: Connection, through migrations: [String] = Migrations.all) throws {
        let version = try version(of: connection, latest: migrations.count)
        guard version < migrations.count else { return }
        try connection.execute("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL")
        for number in version + 1...migrations.count {
            try connection.transaction {
                try connection.execute(migrations[number - 1])
                try connection.execute("PRAGMA application_id = \(applicationID); PRAGMA user_version = \(number)")
            }
        }
    }
}
