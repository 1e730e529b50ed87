import CommitStore
import Fetching
import Rendering
import Text

/// A digest to paste into a release, a chat or a job summary. It holds no e-mail address.
struct MarkdownExport: Export {
    private let shape: ExportShape
    private let lines: CommitLines?
    private let table: Table

    init(_ shape: ExportShape) throws {
        self.shape = shape
        lines = try CommitLines(shape)
        let keyPaths = shape.keyPaths(forCommits: [])
        table = try Table(shape, keyPaths: keyPaths.filter { !shape.columns.isEmpty || !$0.hasSuffix(".email") })
    }

    var listsAlsoLanded: Bool { lines != nil }

    func write(_ content: ExportContent, to stream: OutputStream) throws {
        let digest = DigestWriter(snapshot: content.snapshot, trackers: shape.trackers, stream: stream)
        let total = content.results.ids.count
        let unit = shape.rows == .changes ? "change" : "commit"
        let selection = shape.selection.isEmpty ? "" : ": " + shape.selection.joined(separator: "; ")
        digest.write(heading: shape.title, level: 1)
        digest.write(paragraph: "\(total == 0 ? "No \(unit)s" : total.counted(unit))\(selection).")
        if let end = content.historyEnd, total == 0 || content.comparison != nil {
            digest.write(paragraph: "The history ends on \(end.inWords).")
        }
        if let lines {
            try content.comparison.map { try write($0, of: content, lines: lines, to: digest) }
            try digest.write(content.results.sections, as: lines, level: 2)
            if let late = content.alsoLanded, !late.ids.isEmpty {
                digest.write(heading: "Also landed", level: 2)
                digest.write(paragraph: CommitLines.explanation(ofAlsoLanded: late.ids.count))
                try digest.write(late.sections, as: lines, level: 3)
            }
        } else if total > 0 {
            try digest.write(content.results.sections, as: table)
        }
        guard !content.quietMembers.isEmpty else { return }
        digest.write(heading: "No commits", level: 2)
        digest.write(paragraph: content.quietMembers.joined(separator: ", "))
    }

    /// A row for each section of either period, the largest first.
    private func write(
        _ comparison: ExportContent.Comparison, of content: ExportContent, lines: CommitLines, to digest: DigestWriter
    ) throws {
        struct Counts {
            var now = 0
            var merges = 0
            var before = 0
        }
        var byName: [String: Counts] = [:]
        for section in content.results.sections where !section.isWhole {
            byName[section.shownName, default: Counts()].now += section.count
            byName[section.shownName, default: Counts()].merges += try lines.mergeCount(of: section)
        }
        for section in comparison.before.sections where !section.isWhole {
            byName[section.shownName, default: Counts()].before += section.count
        }
        let hasMerges = byName.values.contains { $0.merges > 0 }
        let name = comparison.period.inWords
        let nameBefore = comparison.period.previous.inWords
        digest.write(
            heading: content.historyEnd == nil
                ? "Against \(nameBefore)" : "So far, against the whole of \(nameBefore)", level: 2)
        let headings = [name] + (hasMerges ? ["Of them merges"] : []) + [nameBefore, "Change"]
        digest.beginTable(headings: [""] + headings, isNumber: [false] + headings.map { _ in true })
        func writeRow(_ label: String, now: Int, merges: Int?, before: Int) {
            let mergeCells = hasMerges ? [merges?.grouped ?? ""] : []
            digest.writeRow([label, now.grouped] + mergeCells + [before.grouped, (now - before).asChange])
        }
        let ordered = byName.sorted {
            ($1.value.now, $1.value.before, $0.key) < ($0.value.now, $0.value.before, $1.key)
        }
        for (name, counts) in ordered {
            writeRow(digest.inline(name), now: counts.now, merges: counts.merges, before: counts.before)
        }
        // Under a key with many values, sections overlap and their merges cannot be added up.
        let isDisjoint = byName.values.reduce(0) { $0 + $1.now } == content.results.ids.count
        writeRow(
            "**All**", now: content.results.ids.count,
            merges: isDisjoint ? byName.values.reduce(0) { $0 + $1.merges } : nil, before: comparison.before.ids.count)
    }
}
