import CommitStore
import Fetching
import Rendering
import Text

/// A digest to paste into a release, a chat or a job summary. It holds no e-mail address.
struct MarkdownExport: Export {
    private let title: String
    private let selection: String
    private let lines: CommitLines?
    private let table: Table

    init(_ shape: ExportShape) throws {
        title = shape.title
        selection = shape.selection.isEmpty ? "" : ": " + Self.inline(shape.selection.joined(separator: "; "))
        lines = try CommitLines(shape)
        table = try Table(
            shape, keyPaths: shape.keyPaths(forCommits: []).filter { !shape.columns.isEmpty || $0 != "author.email" })
    }

    func write(_ sections: [Section], from snapshot: Snapshot, to stream: OutputStream) throws {
        let (output, total) = (stream.buffer, sections.reduce(0) { $0 + $1.count })
        output.append(
            "# \(Self.inline(title))\n\n\(total == 0 ? "No commits" : total.counted("commit"))\(selection).\n")
        guard total > 0 else { return }
        guard let lines else { return try writeTable(sections, from: snapshot, to: stream) }
        try lines.forEach(of: sections, in: snapshot) { line in
            if let section = line.heading {
                output.append(
                    section.isWhole ? "\n" : "\n## \(Self.inline(section.shownName)) (\(section.count.grouped))\n\n")
            }
            let hash =
                line.url.map { "[`\(line.shortHash)`](\(Escapes.markdownURL.apply(to: $0)))" } ?? "`\(line.shortHash)`"
            let notes = (line.context.map(Self.inline) + [line.day, hash]).joined(separator: ", ")
            output.append("- \(Self.inline(line.subject)) (\(notes))\n")
            try stream.flushIfFull()
        }
    }

    private func writeTable(_ sections: [Section], from snapshot: Snapshot, to stream: OutputStream) throws {
        func writeRow(_ cells: [String]) { stream.buffer.append("| " + cells.joined(separator: " | ") + " |\n") }
        stream.buffer.append("\n")
        writeRow(table.keyPaths)
        writeRow(table.columns.map { $0.kind == .number ? "--:" : "---" })
        try table.forEachRow(of: sections, in: snapshot) { row in
            writeRow(
                table.columns.map {
                    Self.inline(row.text(of: $0, in: snapshot.zone).withPlainLines.replacing("\n", with: " "))
                })
            try stream.flushIfFull()
        }
    }

    private static func inline(_ text: String) -> String { MessageHTML.markdownLine(text.maskingAddresses) }
}
