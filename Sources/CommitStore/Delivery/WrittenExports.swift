import SQLite

/// A CSV or a Markdown file has no place for a signature, so the store remembers what was written.
extension Store {
    package func recordExport(at path: String, checksum: Int) throws {
        guard try checksumOfExport(at: path) != checksum else { return }
        _ = try write { try $0.insert(into: "written_export", ["path": path, "checksum": checksum], replacing: true) }
    }

    package func checksumOfExport(at path: String) throws -> Int? {
        try connection.use { try $0.int("SELECT checksum FROM written_export WHERE path = \(path)") }
    }
}
