import Diagnostics
import Text

/// Reads dates and times as people type them.
package struct TimeReader: Sendable {
    package static let examples =
        "2026-08-01, 2026-08, 2026-Q3, '1 Aug 2026', 2026-08-01T09:30+02:00, 7d or 'last quarter'"

    package let zone: Zone
    package let now: Int

    package init(zone: Zone, now: Int) {
        self.zone = zone
        self.now = now
    }

    /// The seconds that `typed` names: a whole day for `2026-08-01`, one second for `12h`. Nil if it is no date.
    /// Throws where it could be either of two dates.
    package func span(of typed: String) throws -> Range<Int>? {
        let text = typed.trimmed.lowercased()
        guard text.utf8.count <= 80 else { return nil }
        switch text {
        case "now": return now..<now + 1
        case "today": return span(from: zone.day(of: now), days: 1)
        case "yesterday": return span(from: zone.day(of: now).advanced(by: -1), days: 1)
        default: return try calendarSpan(text) ?? relativeTime(text).map { $0..<$0 + 1 } ?? absoluteSpan(text)
        }
    }

    /// Whether what `typed` names moves with the clock, as `7d` and `last week` do.
    package func isRelative(_ typed: String) -> Bool {
        let twoYearsAgo = TimeReader(zone: zone, now: now - 2 * 366 * 86400)
        return (try? span(of: typed)) != (try? twoYearsAgo.span(of: typed))
    }

    /// `monday` for the latest one, or `this` or `last` with a week, month, quarter or year.
    private func calendarSpan(_ text: String) -> Range<Int>? {
        let today = zone.day(of: now)
        if let weekday = Day.weekdayNames.firstIndex(where: { $0.lowercased() == text }) {
            return span(from: today.advanced(by: -((today.weekday - weekday + 7) % 7)), days: 1)
        }
        let words = text.split { " -_.".contains($0) }
        guard words.count == 2, ["this", "last"].contains(words[0]),
            let unit = CalendarPeriod.Unit(rawValue: String(words[1]))
        else { return nil }
        let current = CalendarPeriod(unit, containing: today)
        let days = (words[0] == "this" ? current : current.previous).days
        return span(from: days.lowerBound, days: days.count)
    }

    private func span(from day: Day, days: Int) -> Range<Int> {
        let start = zone.time(on: day)
        return start..<max(start, zone.time(on: day.advanced(by: days)))
    }

    private func relativeTime(_ text: String) throws -> Int? {
        let digits = text.prefix { $0.isASCII && $0.isNumber }
        var words = text.dropFirst(digits.count).split { $0 == " " || $0 == "." }
        if words.last == "ago" { words.removeLast() }
        guard digits.count <= 5, let amount = Int(digits), words.count == 1 else { return nil }
        // Days and longer keep the time on the clock, across a daylight-saving change too.
        let today = zone.day(of: now)
        func sameTime(on day: Day) -> Int { zone.time(on: day, second: zone.secondOfDay(at: now)) }
        func sameTime(monthsAgo months: Int) -> Int {
            let index = max(12, today.year * 12 + today.parts.month - 1 - months)
            let first = Day(year: index / 12, month: index % 12 + 1)
            return sameTime(on: first.advanced(by: min(today.parts.day, Self.length(ofMonthFrom: first)) - 1))
        }
        switch words[0] {
        case "min", "mins", "minute", "minutes": return now - amount * 60
        case "h", "hour", "hours": return now - amount * 3600
        case "d", "day", "days": return sameTime(on: today.advanced(by: -amount))
        case "w", "week", "weeks": return sameTime(on: today.advanced(by: -7 * amount))
        case "mo", "month", "months": return sameTime(monthsAgo: amount)
        case "y", "year", "years": return sameTime(monthsAgo: 12 * amount)
        case "m":
            throw Failure.usage("'\(text)' could be minutes or months", remedy: "Write \(amount)min or \(amount)mo.")
        default: return nil
        }
    }

    private func absoluteSpan(_ text: String) throws -> Range<Int>? {
        let bytes = text.bytes
        guard let colon = bytes.firstIndex(of: .ascii(":")) else {
            return try days(bytes).map { span(from: $0.first, days: $0.count) }
        }
        let clockStart = bytes[..<colon].lastIndex { !$0.isDigit }.map { $0 + 1 } ?? 0
        guard clockStart > 0, bytes[clockStart - 1].isOne(of: "t "),
            let date = try days(bytes[..<(clockStart - 1)]), date.count == 1
        else { return nil }
        let clockEnd = bytes.skipping(from: clockStart) { $0.isDigit || $0 == .ascii(":") }
        let fields = bytes[clockStart..<clockEnd].split(separator: .ascii(":"), omittingEmptySubsequences: false)
        let numbers = fields.compactMap { $0.count <= 2 ? Int($0.text) : nil }
        guard numbers.count == fields.count, numbers.count <= 3, zip(numbers, [24, 60, 60]).allSatisfy({ $0 < $1 })
        else { return nil }
        let suffix = bytes[clockEnd...].drop { $0.isDigit || $0 == .ascii(".") }.trimmed.text
        let stated = Zone.offset(in: suffix).map { Zone(name: suffix, offset: $0) }
        guard suffix.isEmpty || stated != nil else { return nil }
        let start = (stated ?? zone).time(on: date.first, second: zip(numbers, [3600, 60, 1]).map(*).reduce(0, +))
        return start..<start + (numbers.count == 3 ? 1 : 60)
    }

    private func days(_ text: ArraySlice<UInt8>) throws -> (first: Day, count: Int)? {
        let words = text.split { $0.isOne(of: "-/., ") }.map(\.text)
        func number(_ word: String) -> Int? { word.count <= 2 && word.utf8.allSatisfy(\.isDigit) ? Int(word) : nil }
        func year(_ word: String?) -> Int? {
            word.flatMap { $0.count == 4 && $0.utf8.allSatisfy(\.isDigit) ? Int($0) : nil }.flatMap {
                $0 > 0 ? $0 : nil
            }
        }
        func month(_ word: String) -> Int? {
            Day.monthNames.firstIndex { word.count >= 3 && $0.lowercased().hasPrefix(word) }.map { $0 + 1 }
        }

        if let year = year(words.first) {
            let rest = Array(words.dropFirst())
            if rest.isEmpty { return (Day(year: year), Day.days(of: year).count) }
            if rest.count == 1, rest[0].hasPrefix("w"), let week = number(String(rest[0].dropFirst())) {
                let monday = Day(year: year, month: 1, day: 4).monday.advanced(by: 7 * (week - 1))
                return monday.isoWeek == (year, week) ? (monday, 7) : nil
            }
            if rest.count == 1, let quarter = ["q1", "q2", "q3", "q4"].firstIndex(of: rest[0]) {
                let first = Day(year: year, month: 3 * quarter + 1)
                return (first, first.distance(to: Day(year: year + quarter / 3, month: (3 * quarter + 3) % 12 + 1)))
            }
            guard rest.count <= 2, let month = number(rest[0]) ?? month(rest[0]) else { return nil }
            return rest.count == 1
                ? Self.days(year, month, nil) : number(rest[1]).flatMap { Self.days(year, month, $0) }
        }
        guard let year = year(words.last) else { return nil }
        if words.count == 2 { return month(words[0]).flatMap { Self.days(year, $0, nil) } }
        guard words.count == 3 else { return nil }
        if let month = month(words[1]), let day = number(words[0]) { return Self.days(year, month, day) }
        if let month = month(words[0]), let day = number(words[1]) { return Self.days(year, month, day) }
        guard let left = number(words[0]), let right = number(words[1]) else { return nil }
        let readings = [Self.days(year, right, left), Self.days(year, left, right)].compactMap { $0?.first }
        guard readings.count == 2, left != right else { return readings.first.map { ($0, 1) } }
        throw Failure.usage(
            "'\(text.text)' could be \(readings[0].inWords) or \(readings[1].inWords)",
            remedy: "Write \(readings[0]) or \(readings[1]).")
    }

    private static func days(_ year: Int, _ month: Int, _ day: Int?) -> (first: Day, count: Int)? {
        guard (1...12).contains(month) else { return nil }
        let first = Day(year: year, month: month)
        guard let day else { return (first, length(ofMonthFrom: first)) }
        return (1...length(ofMonthFrom: first)).contains(day) ? (first.advanced(by: day - 1), 1) : nil
    }

    private static func length(ofMonthFrom first: Day) -> Int { 32 - first.advanced(by: 31).parts.day }
}
