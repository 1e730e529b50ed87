import Commits
import Rendering

/// The lines at the tip by the year in which each was last changed.
struct CodeAge: TemplateContext {
    fileprivate struct Vintage: TemplateContext {
        let year: Int
        let lineCount: Int
        let total: Int
        let largest: Int

        static let variables: Variables<Self> = [
            "year": .text { String($0.year) },
            "lineCount": .number { $0.lineCount },
            "share": .text { share($0.lineCount, of: $0.total) },
            "bar": .text { percent($0.lineCount, of: $0.largest) },
        ]
    }

    /// A wider span comes from a wrong clock, and its empty years are left out.
    private static let longestSpan = 40

    private let years: [Vintage]
    private let median: Moment?

    /// Nil unless a commit with a date has lines.
    init?(of code: Code, in table: CommitTable) {
        let lines = code.survivingLines
        let dated = lines.indices.filter { lines[$0] > 0 && table.days[$0] != nil }
        let byYear = dated.grouped { table.days[$0]?.year ?? 0 }.mapValues { $0.reduce(0) { $0 + lines[$1] } }
        guard let first = byYear.keys.min(), let last = byYear.keys.max(), let largest = byYear.values.max() else {
            return nil
        }
        let total = code.ownership?.lineCount ?? 0
        let shown = last - first < Self.longestSpan ? Array(first...last) : byYear.keys.sorted()
        years = shown.reversed().map { Vintage(year: $0, lineCount: byYear[$0] ?? 0, total: total, largest: largest) }
        // Lines of commits outside the site may be of any age, which leaves the middle unknown.
        let isWhole = code.ownership?.ownedLines == total
        var newer = 0
        let middle = dated.first { index in
            newer += lines[index]
            return newer * 2 >= total
        }
        median = isWhole ? middle.flatMap { table.directory.moment(table.commits[$0].date) } : nil
    }

    static let variables: Variables<Self> = [
        "years": .list { $0.years },
        "median": .object { $0.median },
    ]
}
