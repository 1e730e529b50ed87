import CommitStore
import Commits
import Rendering

/// The sums of some commits.
final class Totals: TemplateContext {
    private let sums: Sums
    private let outline: Outline
    /// Where the sums lack the counts of distinct things, which few templates ask of a section.
    private var indices: [Int]?

    init(_ sums: Sums, in outline: Outline) { (self.sums, self.outline) = (sums, outline) }

    convenience init(of indices: [Int], in outline: Outline) {
        self.init(Sums(of: indices, in: outline), in: outline)
        self.indices = indices
    }

    var commitCount: Int { sums.commitCount }

    /// False when no commit's lines are known, which must not read as zero.
    var hasLineCounts: Bool { sums.uncounted == 0 || sums.uncounted < commitCount - sums.mergeCount }

    private lazy var authorCount = indices.map(outline.authorCount) ?? sums.authorCount
    private lazy var dayCount = indices.map(outline.dayCount) ?? sums.dayCount

    static let variables: Variables<Totals> = [
        "commitCount": .number { $0.commitCount },
        "mergeCount": .number { $0.sums.mergeCount },
        "isAllMerges": .flag { $0.sums.mergeCount == $0.commitCount },
        "netLines": .text { totals in
            let net = totals.sums.additions - totals.sums.deletions
            return totals.hasLineCounts ? (net < 0 ? "−" : "+") + abs(net).grouped : nil
        },
        "authorCount": .number { $0.authorCount },
        "dayCount": .number { $0.dayCount },
        "additions": .number { $0.hasLineCounts ? $0.sums.additions : nil },
        "deletions": .number { $0.hasLineCounts ? $0.sums.deletions : nil },
        "uncountedCommits": .number { $0.sums.uncounted > 0 ? $0.sums.uncounted : nil },
        "period": .text { totals in
            let days = [totals.sums.firstDate, totals.sums.lastDate].compactMap {
                $0.map(totals.outline.snapshot.zone.day)?.inWords
            }
            return days.dropFirst(days.first == days.last ? 1 : 0).joined(separator: " – ")
        },
        "firstDate": .object { $0.outline.moment($0.sums.firstDate) },
        "lastDate": .object { $0.outline.moment($0.sums.lastDate) },
    ]
}

extension Planner {
    /// Of all the selected commits, or of one repository's.
    func totals(in repositoryID: Int32 = 0) -> Totals {
        var sums = ledger[.init(.days, in: repositoryID)].total
        sums.authorCount = authorCount(in: repositoryID)
        return Totals(sums, in: outline)
    }

    func totals(of person: Person, in repositoryID: Int32 = 0) -> Totals {
        var sums = ledger[.init(.authored, of: person.record.id, in: repositoryID)].total
        sums.authorCount = min(1, sums.commitCount)
        return Totals(sums, in: outline)
    }

    func authorCount(in repositoryID: Int32 = 0) -> Int {
        outline.people.count { commitCount(of: $0, in: repositoryID) > 0 }
    }

    func commitCount(of person: Person, in repositoryID: Int32 = 0) -> Int {
        ledger[.init(.authored, of: person.record.id, in: repositoryID)].commitCount
    }

    func coauthoredCount(of person: Person, in repositoryID: Int32 = 0) -> Int {
        ledger[.init(.credited, of: person.record.id, in: repositoryID)].commitCount
    }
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
