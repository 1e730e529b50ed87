import CommitStore
import Fetching
import Rendering
import Text

/// The fetch for reading in a terminal.
package struct TerminalLog: Export {
    /// How many rows decide the widths of a table's columns.
    private static let measuredRows = 2000

    private let lines: CommitLines?
    private let table: Table
    private let usesColour: Bool

    package init(_ shape: ExportShape, usesColour: Bool) throws {
        lines = try CommitLines(shape)
        // A terminal is narrower than a spreadsheet.
        let spared = [
            "author.email", "author.commitCount", "author.firstDate", "author.lastDate", "author.isBot",
            "files.previousPath",
        ]
        let keyPaths = shape.keyPaths(forCommits: [])
        table = try Table(
            shape,
            keyPaths: shape.columns.isEmpty
                ? keyPaths.filter { !spared.contains($0) || shape.sectionKeys.contains($0) } : keyPaths)
        self.usesColour = usesColour
    }

    package func write(_ content: ExportContent, to stream: OutputStream) throws {
        try write(content.results.sections, from: content.snapshot, to: stream)
        guard let late = content.alsoLanded, !late.ids.isEmpty else { return }
        let explanation = CommitLines.explanation(ofAlsoLanded: late.ids.count)
        stream.buffer.append("\n\(styled("Also landed", "1;4"))  \(styled(explanation, "2"))\n\n")
        try write(late.sections, from: content.snapshot, to: stream)
    }

    private func write(_ sections: [Section], from snapshot: Snapshot, to stream: OutputStream) throws {
        guard !sections.isEmpty else { return }
        guard let lines else { return try writeTable(sections, from: snapshot, to: stream) }
        var gap = ""
        try lines.forEach(of: sections, in: snapshot) { line in
            if let section = line.heading {
                let name = styled(section.shownName.forTerminal(), "1")
                stream.buffer.append(
                    "\(gap)\(name) \(styled("(\(section.count.counted(lines.unit))\(try lines.merges(in: section)))", "2"))\n"
                )
                gap = "\n"
            }
            stream.buffer.append("  \(styled(line.shortHash, "33"))  \(styled(line.day, "2"))  ")
            stream.buffer.append(line.subject.forTerminal())
            if case let context = [line.pullRequest?.name].compactMap({ $0 }) + line.context, !context.isEmpty {
                stream.buffer.append("  " + styled(context.joined(separator: ", ").forTerminal(), "36"))
            }
            stream.buffer.append(byte: .newline)
            try stream.flushIfFull()
        }
    }

    private func writeTable(_ sections: [Section], from snapshot: Snapshot, to stream: OutputStream) throws {
        var pending = [table.headings]
        var widths: [Int] = []
        func writePending() throws {
            let hasHeader = widths.isEmpty
            if hasHeader {
                widths = table.columns.indices.map { index in min(60, pending.map { $0[index].count }.max() ?? 0) }
            }
            for (number, cells) in pending.enumerated() {
                let padded = cells.indices.map { index in
                    let padding = String(repeating: " ", count: max(0, widths[index] - cells[index].count))
                    return table.columns[index].kind == .number ? padding + cells[index] : cells[index] + padding
                }
                let line = padded.joined(separator: "  ").bytes.trimmedAtEnd.text
                stream.buffer.append((hasHeader && number == 0 ? styled(line, "1") : line) + "\n")
            }
            pending = []
            try stream.flushIfFull()
        }
        try table.forEachRow(of: sections, in: snapshot) { row in
            pending.append(table.columns.map { row.text(of: $0, in: snapshot.zone).forTerminal() })
            if pending.count >= Self.measuredRows { try writePending() }
        }
        try writePending()
    }

    private func styled(_ text: String, _ code: String) -> String {
        usesColour ? "\u{1B}[\(code)m\(text)\u{1B}[0m" : text
    }
}
