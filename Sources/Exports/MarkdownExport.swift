import CommitStore
import Fetching
import Notes
import Rendering
import Text

/// A digest to paste into a release, a chat or a job summary. It holds no e-mail address.
struct MarkdownExport: Export {
    private let title: String
    private let unit: String
    private let selection: String
    private let lines: CommitLines?
    private let table: Table
    private let trackers: Trackers

    init(_ shape: ExportShape) throws {
        title = shape.title
        trackers = shape.trackers
        unit = shape.rows == .changes ? "change" : "commit"
        selection = shape.selection.isEmpty ? "" : ": " + Self.inline(shape.selection.joined(separator: "; "))
        lines = try CommitLines(shape)
        table = try Table(
            shape, keyPaths: shape.keyPaths(forCommits: []).filter { !shape.columns.isEmpty || !$0.hasSuffix(".email") }
        )
    }

    var listsAlsoLanded: Bool { lines != nil }

    func write(_ content: ExportContent, to stream: OutputStream) throws {
        try writeCommits(content, to: stream)
        if !content.quietMembers.isEmpty {
            stream.buffer.append(
                "\n## No commits\n\n\(content.quietMembers.map(Self.inline).joined(separator: ", "))\n")
        }
        guard lines != nil, let before = content.before else { return }
        stream.buffer.append("\n## Against \(before.name)\n\n| | Commits | \(before.name) |\n| --- | --: | --: |\n")
        let now = Dictionary(content.results.sections.map { ($0.shownName, $0.count) }, uniquingKeysWith: +)
        let then = Dictionary(before.results.sections.map { ($0.shownName, $0.count) }, uniquingKeysWith: +)
        var seen: Set<String> = []
        for section in content.results.sections + before.results.sections
        where !section.isWhole && seen.insert(section.shownName).inserted {
            let name = section.shownName
            stream.buffer.append(
                "| \(Self.inline(name)) | \((now[name] ?? 0).grouped) | \((then[name] ?? 0).grouped) |\n")
        }
        stream.buffer.append(
            "| **All** | \(content.results.ids.count.grouped) | \(before.results.ids.count.grouped) |\n")
    }

    private func writeCommits(_ content: ExportContent, to stream: OutputStream) throws {
        let total = content.results.ids.count
        stream.buffer.append(
            "# \(Self.inline(title))\n\n\(total == 0 ? "No \(unit)s" : total.counted(unit))\(selection).\n")
        guard let lines else {
            if total > 0 { try writeTable(content.results.sections, from: content.snapshot, to: stream) }
            return
        }
        try write(content.results.sections, as: lines, headings: "##", from: content.snapshot, to: stream)
        guard let late = content.alsoLanded, !late.ids.isEmpty else { return }
        stream.buffer.append("\n## Also landed\n\n\(CommitLines.explanation(ofAlsoLanded: late.ids.count))\n")
        try write(late.sections, as: lines, headings: "###", from: content.snapshot, to: stream)
    }

    private func write(
        _ sections: [Section], as lines: CommitLines, headings: String, from snapshot: Snapshot, to stream: OutputStream
    ) throws {
        let output = stream.buffer
        let forges = try snapshot.forges()
        let mask = AddressMask(embedded: snapshot.embeddedAddresses)
        try lines.forEach(of: sections, in: snapshot) { line in
            if let section = line.heading {
                output.append(
                    section.isWhole
                        ? "\n" : "\n\(headings) \(Self.inline(section.shownName)) (\(section.count.grouped))\n\n")
            }
            let hash =
                line.url.map { "[`\(line.shortHash)`](\(Escapes.markdownURL.apply(to: $0)))" } ?? "`\(line.shortHash)`"
            let notes = (line.context.map(Self.inline) + [line.day, hash]).joined(separator: ", ")
            let issuePrefix = line.repository.flatMap { forges[$0]?.issuePrefix }
            let subject = MarkdownText.line(
                mask.applied(to: line.subject), issuePrefix: issuePrefix, trackers: trackers)
            output.append("- \(subject) (\(notes))\n")
            try stream.flushIfFull()
        }
    }

    private func writeTable(_ sections: [Section], from snapshot: Snapshot, to stream: OutputStream) throws {
        func writeRow(_ cells: [String]) { stream.buffer.append("| " + cells.joined(separator: " | ") + " |\n") }
        stream.buffer.append("\n")
        writeRow(table.headings)
        writeRow(table.columns.map { $0.kind == .number ? "--:" : "---" })
        try table.forEachRow(of: sections, in: snapshot) { row in
            writeRow(
                table.columns.map {
                    Self.inline(row.text(of: $0, in: snapshot.zone).withPlainLines.replacing("\n", with: " "))
                })
            try stream.flushIfFull()
        }
    }

    private static func inline(_ text: String) -> String { MarkdownText.line(text.maskingAddresses) }
}
