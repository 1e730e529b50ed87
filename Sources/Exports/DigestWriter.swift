import CommitStore
import Fetching
import Rendering
import Text

/// Writes the blocks of a Markdown digest. Text that it is given stays text, with its addresses masked.
final class DigestWriter {
    private let snapshot: Snapshot
    private let trackers: Trackers
    private let stream: OutputStream
    private let mask: AddressMask
    private var isEmpty = true

    init(snapshot: Snapshot, trackers: Trackers, stream: OutputStream) {
        self.snapshot = snapshot
        self.trackers = trackers
        self.stream = stream
        mask = AddressMask(embedded: snapshot.embeddedAddresses)
    }

    func inline(_ text: String) -> String { MarkdownText.line(mask.applied(to: text)) }

    func write(heading: String, level: Int, note: String = "") {
        beginBlock()
        stream.buffer.append("\(String(repeating: "#", count: level)) \(inline(heading))\(note)\n")
    }

    func write(paragraph: String) {
        beginBlock()
        stream.buffer.append(inline(paragraph) + "\n")
    }

    func write(_ sections: [Section], as lines: CommitLines, level: Int) throws {
        try lines.forEach(of: sections, in: snapshot) { line in
            if let section = line.heading {
                if !section.isWhole {
                    let note = " (\(section.count.grouped)\(try lines.merges(in: section)))"
                    write(heading: section.shownName, level: level, note: note)
                }
                beginBlock()
            }
            let hash = "`\(line.shortHash)`"
            let link = line.url.map { "[\(hash)](\(Escapes.markdownURL.apply(to: $0)))" } ?? hash
            let notes = [line.pullRequest?.markdown].compactMap { $0 } + line.context.map(inline) + [line.day, link]
            let subject = MarkdownText.line(
                mask.applied(to: line.subject), issuePrefix: line.forge?.issuePrefix, trackers: trackers)
            stream.buffer.append("- \(subject) (\(notes.joined(separator: ", ")))\n")
            try stream.flushIfFull()
        }
    }

    func write(_ sections: [Section], as table: Table) throws {
        beginTable(headings: table.headings, isNumber: table.columns.map { $0.kind == .number })
        try table.forEachRow(of: sections, in: snapshot) { row in
            let cells = table.columns.map { row.text(of: $0, in: snapshot.zone).withPlainLines }
            writeRow(cells.map { inline($0.replacing("\n", with: " ")) })
            try stream.flushIfFull()
        }
    }

    func beginTable(headings: [String], isNumber: [Bool]) {
        beginBlock()
        writeRow(headings)
        writeRow(isNumber.map { $0 ? "--:" : "---" })
    }

    /// The cells are Markdown.
    func writeRow(_ cells: [String]) { stream.buffer.append("| " + cells.joined(separator: " | ") + " |\n") }

    private func beginBlock() {
        if !isEmpty { stream.buffer.append("\n") }
        isEmpty = false
    }
}
