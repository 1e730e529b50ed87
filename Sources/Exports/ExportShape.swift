import CommitStore
import Diagnostics
import Fetching
import Rendering
import Text

/// What one row of an export stands for.
package enum RowKind: String, CaseIterable, Sendable {
    case commits, changes, authors, files, sections, credits, ownership

    var isSection: Bool { [.authors, .sections, .ownership].contains(self) }

    /// For a row that is one member of a commit's relationship: a key path behind that.
    var memberKeyPath: String? { [.files: "files.path", .credits: "credits.role"][self] }
}

/// What the user chose about an export's rows and columns.
package struct ExportShape: Sendable {
    package var entity = CommitEntity.usual
    package var rows = RowKind.commits
    /// Empty for the format's usual ones.
    package var columns: [String] = []
    /// The key paths that name the sections.
    package var sectionKeys: [String] = []
    package var delimiter = UInt8.ascii(",")
    package var title = ""
    /// What was selected, in words.
    package var selection: [String] = []
    package var hasManyRepositories = false
    package var trackers = Trackers()
    package var changelogTemplate: Template.Source = ("", "")
    /// What `release.name` may give; nil for the leading series.
    package var releases: [ReleaseID]?

    package init() {}

    /// Whether the digest and the terminal give a line to each row, and not a table.
    package var isList: Bool { [.commits, .changes].contains(rows) && columns.isEmpty }

    /// The totals that the fetch must add up.
    package var sectionTotals: [String] {
        keyPaths(forCommits: []).map(total).filter { $0.lowercased().hasPrefix("section.") }
    }

    /// A row of ownership is a section, whose `survivingLines` is its total.
    func total(for keyPath: String) -> String {
        rows == .ownership && keyPath.lowercased() == "survivinglines" ? "section.survivingLines" : keyPath
    }

    /// What was written, in words.
    package func summary(of results: FetchResults) -> String {
        let commits = results.ids.count.counted("commit")
        switch rows {
        case .commits: return commits
        case .changes: return results.ids.count.counted("change")
        case .files, .credits: return "the \(rows.rawValue) of \(commits)"
        case .authors, .sections, .ownership: return "\(results.sections.count.counted("row")), from \(commits)"
        }
    }

    func keyPaths(forCommits usual: [String]) -> [String] {
        guard columns.isEmpty else { return columns }
        let lines = ["section.additions", "section.deletions"]
        switch rows {
        case .commits: return usual
        case .changes:
            return [
                "repository.name", "release.name", "date", "pullRequest", "type", "scope", "title", "isBreaking",
                "author.name", "additions", "deletions", "url",
            ]
        case .sections:
            return (sectionKeys.isEmpty ? ["section.name"] : sectionKeys) + ["section.count", "section.fileCount"]
                + lines
        case .authors:
            return sectionKeys.filter { $0 != "author.name" } + [
                "author.name", "author.email", "author.commitCount", "section.count",
            ]
                + lines + ["author.firstDate", "author.lastDate", "author.isBot"]
        case .ownership: return ["repository.name", "files.path", "author.name", "survivingLines", "files.isGenerated"]
        case .credits:
            return ["repository.name", "sha", "date", "author.name", "credits.role", "credits.name", "credits.email"]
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
