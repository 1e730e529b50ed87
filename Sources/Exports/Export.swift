import CommitStore
import Commits
import Fetching

package enum ExportFormat: String, CaseIterable, Sendable {
    case csv, json, jsonl, markdown, changelog, sqlite

    package var fileExtension: String { self == .markdown || self == .changelog ? "md" : rawValue }

    package func fileName(for rows: RowKind) -> String {
        "\(self == .changelog ? rawValue : self == .sqlite ? "report" : rows.rawValue).\(fileExtension)"
    }

    /// Throws for a column that does not exist, before anything is synced.
    package func export(_ shape: ExportShape) throws -> any Export {
        switch self {
        case .csv: try CSVExport(shape)
        case .json, .jsonl: try JSONExport(shape, asLines: self == .jsonl)
        case .markdown: try MarkdownExport(shape)
        case .sqlite: DatabaseExport()
        case .changelog: try ChangelogExport(shape)
        }
    }
}

package struct ExportContent {
    /// For a selection of a whole month, quarter or year.
    package struct Comparison {
        let period: CalendarPeriod
        /// The same selection in the period before.
        let before: FetchResults

        package init(of period: CalendarPeriod, with before: FetchResults) {
            self.period = period
            self.before = before
        }
    }

    package let results: FetchResults
    /// What landed in the period with a date before it.
    package let alsoLanded: FetchResults?
    package var comparison: Comparison?
    /// The day of the newest branch tip, where the selected period goes on beyond it.
    package var historyEnd: Day?
    /// The members of the selected teams who have no commit here.
    package var quietMembers: [String] = []
    /// The same selection as rows of another kind. Nil where those cannot be known.
    package var otherRows: (ExportShape) throws -> (ExportShape, FetchResults)? = { _ in nil }
    let snapshot: Snapshot

    package init(_ results: FetchResults, alsoLanded: FetchResults? = nil, in snapshot: Snapshot) {
        self.results = results
        self.alsoLanded = alsoLanded
        self.snapshot = snapshot
    }
}

package protocol Export {
    var listsAlsoLanded: Bool { get }
    func write(_ content: ExportContent, to stream: OutputStream) throws
}

extension Export {
    package var listsAlsoLanded: Bool { false }
}
