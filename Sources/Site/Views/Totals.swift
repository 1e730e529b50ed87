import CommitStore
import Commits
import Rendering

/// The sums of some commits.
final class Totals: TemplateContext {
    private(set) var mergeCount = 0
    /// The commits whose lines are unknown.
    private(set) var uncounted = 0
    private(set) var additions = 0
    private(set) var deletions = 0
    private var firstDate: Int?
    private var lastDate: Int?
    private let indices: [CommitIndex]
    private let table: CommitTable

    /// `sizes` stand in for the commits' own, where only some of their files count.
    init(of indices: [CommitIndex], in table: CommitTable, sizes: [ChangeSize]? = nil) {
        self.indices = indices
        self.table = table
        let commits = table.commits
        for (position, index) in indices.enumerated() {
            let size = sizes?[position] ?? commits[index].size
            if commits[index].isMerge { mergeCount += 1 }
            if size.additions == nil { uncounted += 1 }
            additions += size.additions ?? 0
            deletions += size.deletions ?? 0
            guard let date = commits[index].date else { continue }
            firstDate = min(firstDate ?? date, date)
            lastDate = max(lastDate ?? date, date)
        }
    }

    var commitCount: Int { indices.count }

    /// False when no commit's lines are known, which must not read as zero.
    var hasLineCounts: Bool { uncounted == 0 || uncounted < commitCount - mergeCount }

    private(set) lazy var authorCount = indices.distinctCount { table.commits[$0].author.number }
    private lazy var dayCount = indices.distinctCount { table.days[$0]?.number }

    private var period: String {
        let days = [firstDate, lastDate].compactMap { table.directory.moment($0)?.day.inWords }
        return days.dropFirst(days.first == days.last ? 1 : 0).joined(separator: " – ")
    }

    static let variables: Variables<Totals> = [
        "commitCount": .number { $0.commitCount },
        "mergeCount": .number { $0.mergeCount },
        "isAllMerges": .flag { $0.mergeCount == $0.commitCount },
        "netLines": .text { $0.hasLineCounts ? ($0.additions - $0.deletions).signed : nil },
        "authorCount": .number { $0.authorCount },
        "dayCount": .number { $0.dayCount },
        "additions": .number { $0.hasLineCounts ? $0.additions : nil },
        "deletions": .number { $0.hasLineCounts ? $0.deletions : nil },
        "uncountedCommits": .number { $0.uncounted > 0 ? $0.uncounted : nil },
        "period": .text { $0.period },
        "firstDate": .object { $0.table.directory.moment($0.firstDate) },
        "lastDate": .object { $0.table.directory.moment($0.lastDate) },
    ]
}
