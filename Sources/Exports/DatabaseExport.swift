import CommitStore
import Fetching
import Foundation
import Platform
import SQLite

/// A small database for analysis: one table for each kind of row, with key paths as columns.
struct DatabaseExport: Export {
    private struct Layout {
        let rows: RowKind
        let columns: [String]
        var key: [String] = []
        var indexed: [String] = []
    }

    private static let formatVersion = 1
    private static let commit = ["repository.name", "sha"]
    private static let people = ["author.name", "author.isBot", "author.team"]
    private static let layouts = [
        Layout(
            rows: .commits,
            columns: commit + ["date", "authorDate", "landedDate", "week", "month", "quarter", "year"] + people + [
                "author.email", "author.domain", "committer.name", "subject", "body", "type", "scope", "isBreaking",
                "isMerge", "isFirst", "pullRequest", "change.pullRequest", "release.name", "fileCount", "additions",
                "deletions", "survivingLines", "url",
            ], key: commit, indexed: ["date", "author.name", "release.name"]),
        Layout(
            rows: .changes,
            columns: commit + ["date", "pullRequest", "type", "scope", "title", "isBreaking"] + people + [
                "release.name", "additions", "deletions", "url",
            ], key: commit, indexed: ["release.name"]),
        Layout(
            rows: .files,
            columns: commit + [
                "files.path", "files.previousPath", "files.folder", "files.additions", "files.deletions",
            ],
            indexed: ["sha", "files.path"]),
        Layout(
            rows: .credits, columns: commit + ["credits.role", "credits.name", "credits.email", "credits.isBot"],
            indexed: ["sha", "credits.name"]),
        Layout(
            rows: .authors,
            columns: [
                "author.name", "author.email", "author.isBot", "section.count", "section.mergeCount",
                "section.additions",
                "section.deletions", "section.firstDate", "section.lastDate",
            ], key: ["author.name"]),
        Layout(
            rows: .ownership,
            columns: ["repository.name", "files.path", "author.name", "survivingLines", "files.isGenerated"],
            indexed: ["files.path", "author.name"]),
    ]

    func write(_ content: ExportContent, to stream: OutputStream) throws {
        // SQLite writes only to a path. The folder is private, since the rows hold addresses.
        let folder = FileManager.default.temporaryDirectory.appending(path: "commitreport-\(UUID())")
        try FileManager.default.createDirectory(
            at: folder, withIntermediateDirectories: false, attributes: [.posixPermissions: 0o700])
        defer { try? FileManager.default.removeItem(at: folder) }
        let path = folder.appending(path: "export").path
        let database = try Connection(path: path)
        try database.execute(
            """
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
            PRAGMA application_id = \(Store.applicationIDOfExports); PRAGMA user_version = \(Self.formatVersion)
            """)
        try database.transaction { for layout in Self.layouts { try write(layout, of: content, to: database) } }
        try stream.copy(from: .reading(path))
    }

    private func write(_ layout: Layout, of content: ExportContent, to database: Connection) throws {
        func quoted(_ keyPath: String) -> String { "\"\(keyPath)\"" }
        var wanted = ExportShape()
        wanted.rows = layout.rows
        wanted.columns = layout.columns
        guard let (shape, results) = try content.otherRows(wanted) else { return }
        let table = try Table(shape, keyPaths: layout.columns)
        let name = layout.rows.rawValue
        let definitions = zip(table.keyPaths, table.columns).map {
            quoted($0) + ($1.kind == .text || $1.kind == .date ? " TEXT" : " INTEGER")
        }
        let key = layout.key.isEmpty ? [] : ["PRIMARY KEY (\(layout.key.map(quoted).joined(separator: ", ")))"]
        let reference = "FOREIGN KEY (\(Self.commit.map(quoted).joined(separator: ", "))) REFERENCES commits"
        let references = layout.rows.memberKeyPath == nil ? [] : [reference]
        try database.execute(
            "CREATE TABLE \(name) (\n  \((definitions + key + references).joined(separator: ",\n  "))\n)")

        let zone = content.snapshot.zone
        let rows = Inserter(into: name, columns: table.keyPaths.map(quoted), in: database)
        try table.forEachRow(of: results.sections, in: content.snapshot) { row in
            let values = table.columns.map { column -> SQLValue in
                let value = row.value(of: column)
                return column.kind == .date
                    ? value.integer.map { zone.text(for: $0, style: .spreadsheet) }.sqlValue : value
            }
            try rows.add(row: values)
        }
        try rows.flush()
        for column in layout.indexed {
            try database.execute("CREATE INDEX \(quoted("\(name) by \(column)")) ON \(name) (\(quoted(column)))")
        }
    }
}
