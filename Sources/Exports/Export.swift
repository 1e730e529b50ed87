import CommitStore
import Commits
import Diagnostics
import Fetching
import Platform
import Rendering
import SQLite
import Text

/// What the user chose about an export's rows and columns.
package struct ExportShape: Sendable {
    package var rows = RowKind.commits
    /// Empty for the format's usual ones.
    package var columns: [String] = []
    /// The key paths that name the sections.
    package var sectionKeys: [String] = []
    /// A table of files keeps only those that match one of these, if there are any.
    package var paths: [String] = []
    package var delimiter = UInt8.ascii(",")
    package var title = ""
    /// What was selected, in words.
    package var selection: [String] = []
    package var hasManyRepositories = false

    package init() {}

    func keyPaths(forCommits usual: [String]) -> [String] {
        guard columns.isEmpty else { return columns }
        let totals = ["section.count", "section.additions", "section.deletions"]
        switch rows {
        case .commits: return usual
        case .sections:
            return (sectionKeys.isEmpty ? ["section.name"] : sectionKeys) + ["section.count", "section.fileCount"]
                + totals.dropFirst()
        case .authors:
            return sectionKeys.filter { $0 != "author.name" } + ["author.name", "author.email", "author.commitCount"]
                + totals
                + ["author.firstDate", "author.lastDate", "author.isBot"]
        case .files:
            return [
                "repository.name", "sha", "date", "author.name", "files.path", "files.previousPath", "files.additions",
                "files.deletions",
            ]
        }
    }

    func checkSectionsHaveOneValue(of keyPath: String) throws {
        let isAuthors = sectionKeys.contains("author.name") && keyPath.hasPrefix("author.")
        guard rows.isSection, !sectionKeys.contains(keyPath), !isAuthors else { return }
        throw Failure.usage(
            "with --rows \(rows.rawValue), a row has no single '\(keyPath)'",
            remedy: "Add it to --group-by, or use a total such as section.count or section.additions.")
    }
}

package enum ExportFormat: String, CaseIterable, Sendable {
    case csv, json, jsonl, markdown

    package var fileExtension: String { self == .markdown ? "md" : rawValue }

    /// Whether a file that begins so is empty or looks like an export in this format.
    package func couldHaveWritten(_ start: ArraySlice<UInt8>) -> Bool {
        guard !start.isEmpty else { return true }
        switch self {
        case .csv: return start.starts(with: "\u{FEFF}".utf8)
        case .json: return start.starts(with: "{\"formatVersion\":".utf8)
        case .jsonl: return start.starts(with: "{\"".utf8)
        case .markdown: return start.text.prefixMatch(of: /# .*\n\n(No|[\d,]+) commits?[.:]/) != nil
        }
    }

    /// Throws for a column that does not exist, before anything is synced.
    package func export(_ shape: ExportShape) throws -> any Export {
        switch self {
        case .csv: try CSVExport(shape)
        case .json, .jsonl: try JSONExport(shape, asLines: self == .jsonl)
        case .markdown: try MarkdownExport(shape)
        }
    }
}

package protocol Export {
    func write(_ sections: [Section], from snapshot: Snapshot, to stream: OutputStream) throws
}

/// A file that is written a block at a time.
package final class OutputStream {
    let buffer = TextBuffer()
    /// False for standard output.
    let isFile: Bool
    let isTerminal: Bool
    private let file: OpenFile

    private init(_ file: OpenFile) {
        self.file = file
        isFile = file !== OpenFile.standardOutput
        isTerminal = file.isTerminal
    }

    package static func writing(to file: OpenFile, _ body: (OutputStream) throws -> Void) throws {
        let stream = OutputStream(file)
        try body(stream)
        try stream.flush()
    }

    /// Call it between rows.
    func flushIfFull() throws { if buffer.count >= 1 << 16 { try flush() } }

    private func flush() throws {
        try buffer.withBytes(file.write)
        buffer.removeAll()
    }
}

extension Table.Row {
    /// The column as plain text, with many values joined.
    func text(of column: Table.Column, in zone: Zone) -> String {
        func text(member: Int) -> String {
            switch value(of: column, member: member) {
            case .null: ""
            case .text(let text): text
            case .real(let number): String(number)
            case .integer(let number):
                column.kind == .date
                    ? zone.text(for: number, style: .spreadsheet)
                    : column.kind == .flag ? String(number != 0) : String(number)
            }
        }
        guard let count = valueCount(of: column) else { return text(member: 0) }
        return (0..<(count ?? 0)).map(text).joined(separator: "; ")
    }
}
