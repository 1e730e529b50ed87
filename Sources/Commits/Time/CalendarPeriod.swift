/// A week, a month, a quarter or a year.
package struct CalendarPeriod: Hashable, Sendable {
    package enum Unit: String, CaseIterable, Sendable {
        case week, month, quarter, year
    }

    package let unit: Unit
    package let days: ClosedRange<Day>

    package init(_ unit: Unit, containing day: Day) {
        self.unit = unit
        guard let length = [Unit.month: 1, .quarter: 3, .year: 12][unit] else {
            days = day.monday...day.monday.advanced(by: 6)
            return
        }
        let (year, month, _) = day.parts
        // Months are counted from zero here.
        let first = (month - 1) / length * length
        let next = first + length
        days = Day(year: year, month: first + 1)...Day(year: year + next / 12, month: next % 12 + 1).advanced(by: -1)
    }

    package var previous: CalendarPeriod { CalendarPeriod(unit, containing: days.lowerBound.advanced(by: -1)) }

    /// As the key path of its unit gives it: `2026-Q3`.
    package var key: String {
        switch unit {
        case .week: days.lowerBound.week
        case .month: days.lowerBound.month
        case .quarter: days.lowerBound.quarter
        case .year: String(days.lowerBound.year)
        }
    }

    /// `August 2026`
    package var inWords: String {
        let (year, month, _) = days.lowerBound.parts
        return switch unit {
        case .week: "Week \(days.lowerBound.isoWeek.number), \(days.lowerBound.isoWeek.year)"
        case .month: "\(Day.monthNames[month - 1]) \(year)"
        case .quarter: "Q\((month + 2) / 3) \(year)"
        case .year: String(year)
        }
    }
}
