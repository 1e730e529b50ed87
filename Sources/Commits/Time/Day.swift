import Text

/// A day of the Gregorian calendar. Reports place every commit in one, which `Calendar` is too slow for.
package struct Day: Hashable, Comparable, Strideable, Sendable, CustomStringConvertible {
    /// Days since 1970-01-01.
    package let number: Int

    package init(number: Int) { self.number = number }

    package init(localSeconds: Int) { number = Self.floorDivide(localSeconds, 86400) }

    package init(year: Int, month: Int = 1, day: Int = 1) {
        // Years that begin in March have the leap day at their end.
        let shifted = month <= 2 ? year - 1 : year
        let leapDays = Self.floorDivide(shifted, 4) - Self.floorDivide(shifted, 100) + Self.floorDivide(shifted, 400)
        number = shifted * 365 + leapDays + (153 * ((month + 9) % 12) + 2) / 5 + day - 719_469
    }

    package var parts: (year: Int, month: Int, day: Int) {
        let era = Self.floorDivide(number + 719_468, 146_097)
        let dayOfEra = number + 719_468 - era * 146_097
        let yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36524 - dayOfEra / 146_096) / 365
        let dayOfYear = dayOfEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100)
        let monthFromMarch = (5 * dayOfYear + 2) / 153
        let month = (monthFromMarch + 2) % 12 + 1
        return (era * 400 + yearOfEra + (month <= 2 ? 1 : 0), month, dayOfYear - (153 * monthFromMarch + 2) / 5 + 1)
    }

    package var year: Int { parts.year }

    /// Monday is 0.
    package var weekday: Int { number + 3 - Self.floorDivide(number + 3, 7) * 7 }

    package var monday: Day { advanced(by: -weekday) }

    /// A week belongs to the year of its Thursday.
    package var isoWeek: (year: Int, number: Int) {
        let thursday = monday.advanced(by: 3)
        return (thursday.year, Day(year: thursday.year).distance(to: thursday) / 7 + 1)
    }

    /// `2026-08-21`
    package var description: String {
        let (year, month, day) = parts
        guard (1000...9999).contains(year) else { return "\(self.month)-\(Self.twoDigits(day))" }
        // Every link to a commit needs one, so this avoids the strings that interpolation would build.
        return String(unsafeUninitializedCapacity: 10) { text in
            Self.write(year * 1_000_000 + month * 1000 + day, to: text.extracting(..<10))
            text[4] = .ascii("-")
            text[7] = .ascii("-")
            return 10
        }
    }

    /// `2026-08`
    package var month: String { "\(year)-\(Self.twoDigits(parts.month))" }

    /// `2026-Q3`
    package var quarter: String { "\(year)-Q\((parts.month + 2) / 3)" }

    /// `2026-W34`
    package var week: String { "\(isoWeek.year)-W\(Self.twoDigits(isoWeek.number))" }

    /// `21 Aug 2026`
    package var inWords: String {
        let (year, month, day) = parts
        guard (1000...9999).contains(year) else { return "\(day) \(Self.monthAbbreviations[month - 1]) \(year)" }
        return String(unsafeUninitializedCapacity: 11) { text in
            let start = day < 10 ? 1 : 2
            Self.write(day, to: text.extracting(..<start))
            for (index, letter) in Self.monthAbbreviations[month - 1].utf8.enumerated() {
                text[start + 1 + index] = letter
            }
            Self.write(year, to: text.extracting(start + 5..<start + 9))
            text[start] = .space
            text[start + 4] = .space
            return start + 9
        }
    }

    package static func days(of year: Int) -> ClosedRange<Day> { Day(year: year)...Day(year: year, month: 12, day: 31) }

    package func advanced(by days: Int) -> Day { Day(number: number + days) }

    package func distance(to other: Day) -> Int { other.number - number }

    package static let monthNames = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]
    package static let monthAbbreviations = monthNames.map { String($0.prefix(3)) }
    package static let weekdayNames = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]

    package static func twoDigits(_ number: Int) -> String { number < 10 ? "0\(number)" : String(number) }

    @inline(__always) private static func write(_ number: Int, to digits: UnsafeMutableBufferPointer<UInt8>) {
        var rest = number.magnitude
        for index in digits.indices.reversed() {
            digits[index] = .ascii("0") + UInt8(rest % 10)
            rest /= 10
        }
    }

    private static func floorDivide(_ number: Int, _ divisor: Int) -> Int {
        (number < 0 ? number - divisor + 1 : number) / divisor
    }
}
