import CommitStore
import Diagnostics
import Exports
import Platform
import Site
import Text

/// Writes a report's exports, or shows it in the terminal.
final class ExportSetup {
    private let request: ReportRequest
    private let narrator: any Narrator
    private var shape: ExportShape
    /// The checksum of each file that the user named, by its absolute path.
    private var written: [String: Int] = [:]

    /// Refuses a column that does not exist.
    init(_ request: ReportRequest, selection: Selection, in project: Project) throws {
        self.request = request
        narrator = project.narrator
        shape = request.shape
        shape.sectionKeys = selection.sectionKeys
        shape.hasManyRepositories = project.sources.count > 1
        _ = try ExportFormat.csv.export(shape)
        guard selection.isForNotes else { return }
        shape.rows = .changes
        shape.changelogTemplate = try TemplateSet(overriddenFrom: request.templateFolder).source(
            named: ChangelogExport.templateName)
        _ = try ExportFormat.changelog.export(shape)
    }

    func write(
        _ selected: ResolvedSelection, as format: ExportFormat, to path: String, by destinations: Destinations,
        store: Store
    )
        throws
    {
        let export = try format.export(shape(for: selected))
        var content = try content(of: selected)
        if format == .markdown {
            content.comparison = try selected.comparison()
            content.historyEnd = try selected.historyEnd()
            content.quietMembers = try selected.quietMembers()
        }
        content.otherRows = selected.rows
        let guardsFile = destinations.replacesOnlyOwnFiles && destinations.isNamed(path) && Files.isRegular(path)
        let foreign = try guardsFile ? Self.foreignChecksum(at: path, store: store) : nil
        try narrator.stage("Writing \(path)") { _ in
            try destinations.replaceFile(at: path) { file in
                let checksum = try OutputStream.writing(to: file) { try export.write(content, to: $0) }
                // Giving a file the bytes that it has loses nothing.
                guard foreign == nil || foreign == checksum else {
                    throw Failure.usage(
                        "\(path) exists, and is not an unedited export that was written from this store",
                        remedy: "Choose another name, or add --format \(format.rawValue) to replace it.")
                }
                if destinations.isNamed(path) { written[Files.resolve(path)] = checksum }
            }
        }
        if path != Destinations.standardOutput { narrator.say("Wrote \(path): \(shape.summary(of: content.results))") }
        if format == .changelog { try selected.snapshot.adviceOnSecondNames().map(narrator.say) }
        guard !export.listsAlsoLanded, let late = content.alsoLanded?.ids.count, late > 0 else { return }
        narrator.say(
            "It leaves out \(late.counted("commit")) that landed in this period with an earlier date. "
                + "--format markdown lists those, and --date landed counts each commit when it landed.")
    }

    func show(_ selected: ResolvedSelection) throws {
        guard case .terminal(let usesColour) = request.target else { return }
        let content = try content(of: selected)
        if content.results.ids.isEmpty {
            narrator.say(
                "No commits." + (try selected.historyEnd().map { " The history ends on \($0.inWords)." } ?? ""))
        }
        let log = try TerminalLog(shape(for: selected), usesColour: usesColour)
        try Pager.writing(through: request.project.environment["PAGER"]) { file in
            try OutputStream.writing(to: file) { try log.write(content, to: $0) }
        }
    }

    /// So that the next run can tell these files from the user's own. Call it once the snapshot is closed.
    func recordWrittenFiles(in store: Store) throws {
        for (path, checksum) in written where Files.isRegular(path) {
            try store.recordExport(at: path, checksum: checksum)
        }
    }

    private func content(of selected: ResolvedSelection) throws -> ExportContent {
        ExportContent(try selected.results(), alsoLanded: try selected.alsoLanded(), in: selected.snapshot)
    }

    private func shape(for selected: ResolvedSelection) throws -> ExportShape {
        var shape = shape
        shape.entity = selected.query.plan.entity
        shape.title = try request.title ?? Site.title(for: selected.snapshot.repositories())
        shape.selection = selected.words
        shape.releases = selected.query.perspective.releases?.ids
        return shape
    }

    /// Nil if the file is empty, or is as we last wrote it.
    private static func foreignChecksum(at path: String, store: Store) throws -> Int? {
        let checksum = try OutputStream.checksum(ofFileAt: path)
        let isOurs = try checksum == Checksum().value || store.checksumOfExport(at: Files.resolve(path)) == checksum
        return isOurs ? nil : checksum
    }
}
