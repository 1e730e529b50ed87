import Commits
import Rendering

/// The sums of some commits.
final class Totals: TemplateContext {
    let commitCount: Int
    private(set) var additions = 0
    private(set) var deletions = 0
    private(set) var firstDate: Int?
    private(set) var lastDate: Int?
    private var mergeCount = 0
    private var uncounted = 0
    private let indices: [Int]
    private let outline: Outline

    init(of indices: [Int], in outline: Outline) {
        (self.indices, self.outline, commitCount) = (indices, outline, indices.count)
        for index in indices {
            let commit = outline.commits[index]
            if commit.isMerge { mergeCount += 1 }
            if commit.size.additions == nil { uncounted += 1 }
            additions += commit.size.additions ?? 0
            deletions += commit.size.deletions ?? 0
            guard let date = commit.date else { continue }
            (firstDate, lastDate) = (min(firstDate ?? date, date), max(lastDate ?? date, date))
        }
    }

    /// False when no commit's lines are known, which must not read as zero.
    var hasLineCounts: Bool { uncounted == 0 || uncounted < commitCount - mergeCount }

    private lazy var authorCount = indices.distinctCount { Int(outline.commits[$0].authorID) }
    private lazy var dayCount = indices.distinctCount { outline.days[$0]?.number }

    static let variables: Variables<Totals> = [
        "commitCount": .number { $0.commitCount },
        "mergeCount": .number { $0.mergeCount },
        "isAllMerges": .flag { $0.mergeCount == $0.commitCount },
        "netLines": .text { totals in
            let net = totals.additions - totals.deletions
            return totals.hasLineCounts ? (net < 0 ? "−" : "+") + abs(net).grouped : nil
        },
        "authorCount": .number { $0.authorCount },
        "dayCount": .number { $0.dayCount },
        "additions": .number { $0.hasLineCounts ? $0.additions : nil },
        "deletions": .number { $0.hasLineCounts ? $0.deletions : nil },
        "uncountedCommits": .number { $0.uncounted > 0 ? $0.uncounted : nil },
        "period": .text { totals in
            let days = [totals.firstDate, totals.lastDate].compactMap {
                $0.map(totals.outline.snapshot.zone.day)?.inWords
            }
            return days.dropFirst(days.first == days.last ? 1 : 0).joined(separator: " – ")
        },
        "firstDate": .object { $0.outline.moment($0.firstDate) },
        "lastDate": .object { $0.outline.moment($0.lastDate) },
    ]
}

extension [Int] {
    func distinctCount(of key: (Int) -> Int?) -> Int {
        var keys: [Int] = []
        for index in self { if let key = key(index), key != keys.last { keys.append(key) } }
        guard let lowest = keys.min(), let highest = keys.max() else { return 0 }
        // The keys are row ids and days, so a bit for each costs less than hashing.
        var seen = [UInt64](repeating: 0, count: (highest - lowest) / 64 + 1)
        for key in keys { seen[(key - lowest) / 64] |= 1 << UInt64((key - lowest) % 64) }
        return seen.reduce(0) { $0 + $1.nonzeroBitCount }
    }
}
