import Commits

/// A span of days cut into at most about 120 equal periods, with the totals of each.
struct Timeline {
    struct Period {
        let start: Day
        let name: String
        var path: String?
        var commitCount = 0
        var netLines = 0
    }

    private static let mostPeriods = 120

    let unit: String
    private(set) var periods: [Period] = []
    /// The periods that get a label on the axis.
    private(set) var ticks: [(period: Int, label: String)] = []

    /// Nil unless a commit has a date.
    init?(of commits: CommitList) {
        let days = commits.table.days
        guard let last = commits.newestDay, let first = commits.indices.reversed().lazy.compactMap({ days[$0] }).first
        else { return nil }
        let length = first.distance(to: last)
        if length <= Self.mostPeriods {
            unit = "day"
            // A fortnight at least, so that a young project's few bars are not slabs.
            periods = (min(first, last.advanced(by: -13))...last).map {
                Period(start: $0, name: $0.inWords, path: Address.day($0))
            }
        } else if length <= Self.mostPeriods * 7 {
            unit = "week"
            periods = stride(from: first.monday, through: last, by: 7).map {
                Period(start: $0, name: "Week of \($0.inWords)", path: Address.week(of: $0))
            }
        } else {
            let years = last.year - first.year + 1
            let months = years <= 11 ? 1 : years <= 32 ? 3 : 12 * ((years + 119) / 120)
            unit = months == 1 ? "month" : months == 3 ? "quarter" : months == 12 ? "year" : "\(months / 12) years"
            let from = first.year * 12 + first.parts.month - 1
            let to = last.year * 12 + last.parts.month - 1
            periods = stride(from: from - from % months, through: to, by: months).map { month in
                let prefix =
                    months == 1
                    ? Day.monthAbbreviations[month % 12] + " " : months == 3 ? "Q\(month % 12 / 3 + 1) " : ""
                return Period(start: Day(year: month / 12, month: month % 12 + 1), name: "\(prefix)\(month / 12)")
            }
        }
        var position = periods.count - 1
        for index in commits.indices {
            guard let day = days[index], case let size = commits.table.commits[index].size else { continue }
            while position > 0, day < periods[position].start { position -= 1 }
            periods[position].commitCount += 1
            periods[position].netLines += (size.additions ?? 0) - (size.deletions ?? 0)
        }
        ticks = chosenTicks()
    }

    /// At most five, which fit a phone.
    private func chosenTicks() -> [(period: Int, label: String)] {
        let candidates: [(period: Int, label: String)] = periods.indices.compactMap { index in
            let (year, month, day) = periods[index].start.parts
            let name = Day.monthAbbreviations[month - 1]
            switch unit {
            case "day": return (index, "\(day) \(name)")
            case "week": return day <= 7 ? (index, "\(name) ’\(Day.twoDigits(year % 100))") : nil
            default: return month == 1 ? (index, String(year)) : nil
            }
        }.filter { $0.period * 100 < periods.count * 94 }
        return stride(from: 0, to: candidates.count, by: max(1, (candidates.count + 4) / 5)).map { candidates[$0] }
    }
}
