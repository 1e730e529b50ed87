import CommitStore
import Fetching
import Rendering
import Text

/// RFC 4180, for spreadsheets.
struct CSVExport: Export {
    private static let usualColumns = [
        "repository.name", "sha", "date", "author.name", "author.email", "author.commitCount", "section.count",
        "subject",
        "fileCount", "additions", "deletions", "url", "isMerge", "author.isBot",
    ]
    /// Excel spills a longer cell into the next rows. One character is spared for the guard against formulas.
    private static let longestCell = 32_766
    private static let cutMark = "… [cut: JSON has all of it]"
    private static let quotes = Escapes { $0 == .ascii("\"") ? "\"\"" : nil }

    private let table: Table
    private let delimiter: UInt8
    private let needsQuotes: ByteSet

    init(_ shape: ExportShape) throws {
        table = try Table(shape, keyPaths: shape.keyPaths(forCommits: Self.usualColumns))
        delimiter = shape.delimiter
        // A spreadsheet may split at any of the usual delimiters, and what follows one could be a formula.
        needsQuotes = ByteSet { $0 == shape.delimiter || $0.isOne(of: ",;\t\"\r\n") }
    }

    func write(_ content: ExportContent, to stream: OutputStream) throws {
        let snapshot = content.snapshot
        let output = stream.buffer
        // Excel needs the mark to read UTF-8; a program at the end of a pipe would take it for data.
        if stream.isFile { output.append("\u{FEFF}") }
        output.append(table.keyPaths.joined(separator: [delimiter][...].text) + "\r\n")
        try table.forEachRow(of: content.results.sections, in: snapshot) { row in
            for index in table.columns.indices {
                if index > 0 { output.append(byte: delimiter) }
                let column = table.columns[index]
                switch row.multiplicity(of: column) == .one ? row.value(of: column) : .null {
                case .integer(let number) where column.kind == .number: output.append(number: number)
                case .integer(let time) where column.kind == .date:
                    snapshot.zone.write(time, style: .spreadsheet, to: output)
                case .text(let text): write(text, to: stream)
                default: write(row.text(of: column, in: snapshot.zone), to: stream)
                }
            }
            output.append("\r\n")
            try stream.flushIfFull()
        }
    }

    private func write(_ cell: String, to stream: OutputStream) {
        var text = stream.isTerminal ? cell.forTerminal(keeping: "\t\n") : cell
        if stream.isFile, text.utf8.count > Self.longestCell, text.utf16.count > Self.longestCell {
            text =
                String(decoding: text.utf16.prefix(Self.longestCell - Self.cutMark.count), as: UTF16.self)
                + Self.cutMark
        }
        let isFormula = Self.couldRun(text)
        guard isFormula || needsQuotes.occurs(in: text) else { return stream.buffer.append(text) }
        stream.buffer.append(isFormula ? "\"'" : "\"")
        stream.buffer.append(text, escaping: Self.quotes)
        stream.buffer.append(byte: .ascii("\""))
    }

    /// Leading spaces are no protection, since importers may trim them, and some drop NUL.
    private static func couldRun(_ text: String) -> Bool {
        switch text.unicodeScalars.first(where: { $0 != " " && $0 != "\0" }) {
        case "=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠": true
        default: false
        }
    }
}
