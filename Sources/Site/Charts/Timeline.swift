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

    enum Unit {
        case day, week, month, quarter
        case years(Int)

        var inWords: String {
            guard case .years(let count) = self else { return "\(self)" }
            return count == 1 ? "year" : "\(count) years"
        }
    }

    private static let mostPeriods = 120
    /// So that a young project's few bars are not slabs.
    private static let fewestDays = 14
    private static let mostYearsInMonths = 11
    private static let mostYearsInQuarters = 32
    /// As many as fit a phone.
    private static let mostTicks = 5
    /// A label further to the right, in per cent, would stick out of the chart.
    private static let lastTickPosition = 94

    let unit: Unit
    private(set) var periods: [Period] = []
    /// The periods that get a label on the axis.
    private(set) var ticks: [(period: Int, label: String)] = []

    /// Nil unless a commit has a date.
    init?(of commits: CommitList) {
        let days = commits.table.days
        guard let last = commits.newestDay, let first = commits.indices.reversed().lazy.compactMap({ days[$0] }).first
        else { return nil }
        let length = first.distance(to: last)
        let years = last.year - first.year + 1
        if length <= Self.mostPeriods {
            unit = .day
            periods = (min(first, last.advanced(by: 1 - Self.fewestDays))...last).map {
                Period(start: $0, name: $0.inWords, path: Address.day($0))
            }
        } else if length <= Self.mostPeriods * 7 {
            unit = .week
            periods = stride(from: first.monday, through: last, by: 7).map {
                Period(start: $0, name: "Week of \($0.inWords)", path: Address.week(of: $0))
            }
        } else if years <= Self.mostYearsInMonths {
            unit = .month
            periods = Self.periods(ofMonths: 1, from: first, to: last) {
                "\(Day.monthAbbreviations[$0.parts.month - 1]) \($0.year)"
            }
        } else if years <= Self.mostYearsInQuarters {
            unit = .quarter
            periods = Self.periods(ofMonths: 3, from: first, to: last) {
                CalendarPeriod(.quarter, containing: $0).inWords
            }
        } else {
            let yearsEach = (years + Self.mostPeriods - 1) / Self.mostPeriods
            unit = .years(yearsEach)
            periods = Self.periods(ofMonths: 12 * yearsEach, from: first, to: last) { String($0.year) }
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

    private func chosenTicks() -> [(period: Int, label: String)] {
        let candidates: [(period: Int, label: String)] = periods.indices.compactMap { index in
            let (year, month, day) = periods[index].start.parts
            let name = Day.monthAbbreviations[month - 1]
            switch unit {
            case .day: return (index, "\(day) \(name)")
            case .week: return day <= 7 ? (index, "\(name) ’\(Day.twoDigits(year % 100))") : nil
            default: return month == 1 ? (index, String(year)) : nil
            }
        }.filter { $0.period * 100 < periods.count * Self.lastTickPosition }
        let step = max(1, (candidates.count + Self.mostTicks - 1) / Self.mostTicks)
        return stride(from: 0, to: candidates.count, by: step).map { candidates[$0] }
    }

    /// Periods of so many months, which begin at multiples of that.
    private static func periods(ofMonths length: Int, from first: Day, to last: Day, name: (Day) -> String) -> [Period]
    {
        func monthsSinceYearZero(_ day: Day) -> Int { day.year * 12 + day.parts.month - 1 }
        let start = monthsSinceYearZero(first) / length * length
        return stride(from: start, through: monthsSinceYearZero(last), by: length).map { month in
            let day = Day(year: month / 12, month: month % 12 + 1)
            return Period(start: day, name: name(day))
        }
    }
}
