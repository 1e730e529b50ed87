import CommitStore
import Diagnostics
import Fetching
import Text

/// Who knows some files: each person's surviving lines, and their work there lately.
package struct Owners {
    package struct Person {
        package let name: String
        package fileprivate(set) var lines = 0
        /// In the year up to the newest branch tip.
        package fileprivate(set) var recentCommits = 0
        package fileprivate(set) var lastDate: Int?
    }

    private static let secondsInYear = 365 * 86400

    /// Those with lines or recent commits, most lines first.
    package private(set) var people: [Person] = []
    /// From the top of the repository.
    package private(set) var paths: [String] = []
    /// False where the source lacks history or contents.
    package let areLinesKnown: Bool
    /// They are left out, unless there are no others.
    package private(set) var generatedLines = 0

    init(of paths: TypedPaths, in project: Project, snapshot: Snapshot) throws {
        let repositories = try snapshot.repositories()
        areLinesKnown = !repositories.contains(where: \.lacksOwnership)
        var request = SelectionRequest()
        request.paths = paths
        var byName: [String: Person] = [:]
        if areLinesKnown {
            for (name, lines) in try lines(for: request, in: project, snapshot: snapshot) {
                byName[name] = Person(name: name, lines: lines)
            }
        }
        request.followsRenames = !paths.patterns.isEmpty
        request.leavesOutMerges = true
        let selected = try Selection(request, in: project).resolved(in: snapshot)
        if let warning = try Surprises.unmatched(selected.selection.paths, of: "the path", in: snapshot).first {
            throw Failure.usage(warning, remedy: "Give a file, a folder or a pattern.")
        }
        self.paths = selected.selection.paths.map(\.text).filter { $0 != "*" }
        let results = try selected.results()
        let dates = try snapshot.summaries(of: results, from: selected.query.plan).map { ($0.id, $0.date) }
        let dateOf = Dictionary(uniqueKeysWithValues: dates).compactMapValues { $0 }
        let yearAgo = (repositories.compactMap(\.tipDate).max() ?? 0) - Self.secondsInYear
        for section in results.sections {
            let dates = section.ids.compactMap { dateOf[$0] }
            var person = byName[section.name] ?? Person(name: section.name)
            person.recentCommits = dates.count { $0 > yearAgo }
            person.lastDate = dates.max()
            byName[section.name] = person
        }
        people = byName.values.filter { $0.lines + $0.recentCommits > 0 }.sorted {
            ($1.lines, $1.recentCommits, $0.name) < ($0.lines, $0.recentCommits, $1.name)
        }
    }

    private mutating func lines(for selection: SelectionRequest, in project: Project, snapshot: Snapshot) throws
        -> [String: Int]
    {
        var request = selection
        request.subject = .linesAtTip
        request.groupBy = [SortKey("author"), SortKey("files.isGenerated")]
        request.sectionTotals = ["section.survivingLines"]
        let selected = try Selection(request, in: project).resolved(in: snapshot)
        let total = try selected.query.plan.entity.sectionAttribute(at: "section.survivingLines")
        var written: [String: Int] = [:]
        var generated: [String: Int] = [:]
        for section in try selected.results().sections {
            let name = section.keys[0].text ?? ""
            let lines = total?.value(section).integer
            if section.keys[1].integer == 1 { generated[name] = lines } else { written[name] = lines }
        }
        guard !written.isEmpty else { return generated }
        generatedLines = generated.values.reduce(0, +)
        return written
    }
}
