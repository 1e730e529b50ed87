import Diagnostics
import Foundation
import Text

/// The time zone in which a report reads and shows dates.
package struct Zone: Sendable {
    package enum Style: Sendable {
        /// `2026-08-21 14:05:09`, which spreadsheets read as a date.
        case spreadsheet
        /// `2026-08-21T14:05:09+02:00`
        case iso
    }

    package let name: String
    private let rules: TimeZone?
    private let fixedOffset: Int

    package static let utc = Zone(name: "UTC", offset: 0)

    package init(name: String, offset: Int) {
        self.name = name
        rules = nil
        fixedOffset = offset
    }

    /// Takes `UTC`, an offset such as `+05:30`, or a name such as `Europe/Berlin` in any letter case.
    package init(_ typed: String) throws {
        if let offset = Self.offset(in: typed) {
            self = offset == 0 ? .utc : Zone(name: "UTC" + Self.text(forOffset: offset), offset: offset)
            return
        }
        let known = TimeZone.knownTimeZoneIdentifiers
        let spelled = typed.replacing(" ", with: "_")
        let name = known.first { $0.lowercased() == spelled.lowercased() } ?? spelled
        // Abbreviations are refused: "IST" and "CST" each mean several zones.
        guard name.contains("/"), let rules = TimeZone(identifier: name) else {
            let cities = Dictionary(known.map { ($0.split(separator: "/").last.map(String.init) ?? $0, $0) }) { $1 }
            let city = Suggestion.nearest(
                to: String(spelled.split(separator: "/").last ?? ""), among: [String](cities.keys))
            throw Failure.usage(
                "'\(typed)' is not a time zone",
                remedy:
                    "Give a name such as \(city.first.flatMap { cities[$0] } ?? "UTC"), or an offset such as +05:30.")
        }
        self.name = name
        self.rules = rules
        fixedOffset = 0
    }

    /// Seconds east of UTC.
    package func offset(at time: Int) -> Int {
        rules?.secondsFromGMT(for: Date(timeIntervalSince1970: Double(time))) ?? fixedOffset
    }

    package func day(of time: Int) -> Day { Day(localSeconds: time + offset(at: time)) }

    package func secondOfDay(at time: Int) -> Int {
        let local = time + offset(at: time)
        return local - Day(localSeconds: local).number * 86400
    }

    /// When clocks here first show that time. One that a clock change skips moves on by the length of the gap.
    package func time(on day: Day, second: Int = 0) -> Int {
        let local = day.number * 86400 + second
        let candidates = [local - offset(at: local - 86400), local - offset(at: local + 86400)]
        return candidates.first { $0 + offset(at: $0) == local } ?? candidates[0]
    }

    package func write(_ time: Int, style: Style, to buffer: TextBuffer) {
        let offset = offset(at: time)
        let day = Day(localSeconds: time + offset)
        let parts = day.parts
        let second = time + offset - day.number * 86400
        func field(_ separator: Unicode.Scalar, _ number: Int) {
            buffer.append(byte: .ascii(separator))
            buffer.append(number: number, width: 2)
        }
        buffer.append(number: parts.year, width: 4)
        field("-", parts.month)
        field("-", parts.day)
        field(style == .iso ? "T" : " ", second / 3600)
        field(":", second / 60 % 60)
        field(":", second % 60)
        if style == .iso { buffer.append(offset == 0 ? "Z" : Self.text(forOffset: offset)) }
    }

    package func text(for time: Int, style: Style) -> String {
        let buffer = TextBuffer()
        write(time, style: style, to: buffer)
        return buffer.text
    }

    /// Seconds east of UTC for `Z`, `UTC`, `+02`, `-0530`, `UTC+5:30` and the like.
    static func offset(in typed: String) -> Int? {
        var text = Substring(typed.lowercased())
        if ["z", "utc", "gmt"].contains(text) { return 0 }
        if text.hasPrefix("utc") || text.hasPrefix("gmt") { text = text.dropFirst(3) }
        guard let sign = text.popFirst(), sign == "+" || sign == "-" else { return nil }
        let digits = text.filter { $0 != ":" }
        guard (1...4).contains(digits.count), digits.utf8.allSatisfy(\.isDigit), let number = Int(digits) else {
            return nil
        }
        let (hours, minutes) = digits.count <= 2 ? (number, 0) : (number / 100, number % 100)
        return hours <= 18 && minutes < 60 ? (sign == "-" ? -60 : 60) * (hours * 60 + minutes) : nil
    }

    private static func text(forOffset offset: Int) -> String {
        (offset < 0 ? "-" : "+") + Day.twoDigits(abs(offset) / 3600) + ":" + Day.twoDigits(abs(offset) / 60 % 60)
    }
}
