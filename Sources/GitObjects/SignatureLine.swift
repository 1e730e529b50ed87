import Commits
import Text

/// Who and when, as in `Ada Quill <ada@example.org> 1704110400 +0100`.
struct SignatureLine {
    /// More digits could overflow.
    private static let digitLimit = 18
    /// A space, a sign and four digits.
    private static let zoneLength = 6

    let time: Int
    private let name: ArraySlice<UInt8>
    private let email: ArraySlice<UInt8>
    /// Minutes east of UTC.
    private let offset: Int?

    /// Nil for a line of any other form.
    init?(_ line: ArraySlice<UInt8>) {
        let zone = line.endIndex - Self.zoneLength
        guard let open = line.position(of: .ascii("<"), from: line.startIndex),
            let close = line.position(of: .ascii(">"), from: open),
            close + 2 < zone, line[close + 1] == .space, line[zone] == .space, line[zone + 1].isOne(of: "+-"),
            let time = Self.number(line[(close + 2)..<zone]), let clock = Self.number(line[(zone + 2)...])
        else { return nil }
        var nameEnd = open
        while nameEnd > line.startIndex, line[nameEnd - 1].isOne(of: " \t\r") { nameEnd -= 1 }
        name = line[..<nameEnd]
        email = line[(open + 1)..<close]
        self.time = time
        offset = Signature.minutes(inZone: line[zone + 1] == .ascii("-") ? -clock : clock)
    }

    var signature: Signature { Signature(Identity(name: name.text, email: email.text), time: time, offset: offset) }

    private static func number(_ digits: ArraySlice<UInt8>) -> Int? {
        guard digits.count <= digitLimit, digits.allSatisfy(\.isDigit) else { return nil }
        return digits.reduce(0) { 10 * $0 + Int($1 - .ascii("0")) }
    }
}

extension Signature {
    /// The minutes in a zone that is written as hours and minutes, such as -130; nil if those are no minutes.
    package static func minutes(inZone zone: Int) -> Int? {
        zone.magnitude % 100 < 60 ? zone / 100 * 60 + zone % 100 : nil
    }
}
