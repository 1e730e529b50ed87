import Text

package enum SQLValue: Hashable, Sendable {
    case null
    case integer(Int)
    case real(Double)
    case text(String)

    package var integer: Int? { if case .integer(let number) = self { number } else { nil } }

    package var text: String? { if case .text(let text) = self { text } else { nil } }
}

package protocol SQLBindable: SendableMetatype {
    var sqlValue: SQLValue { get }
}

extension SQLValue: SQLBindable {
    package var sqlValue: SQLValue { self }
}

extension Int: SQLBindable {
    package var sqlValue: SQLValue { .integer(self) }
}

extension Bool: SQLBindable {
    package var sqlValue: SQLValue { .integer(self ? 1 : 0) }
}

extension String: SQLBindable {
    package var sqlValue: SQLValue { .text(self) }
}

extension Optional: SQLBindable where Wrapped: SQLBindable {
    package var sqlValue: SQLValue { self?.sqlValue ?? .null }
}

/// SQL with its bound values. Interpolating a value binds it; interpolating `SQL` splices it.
package struct SQL: Hashable, Sendable, ExpressibleByStringInterpolation, StringInterpolationProtocol {
    package private(set) var text = ""
    package private(set) var values: [SQLValue] = []

    package init(stringLiteral text: String) { self.text = text }

    package init(stringInterpolation: SQL) { self = stringInterpolation }

    package init(literalCapacity: Int, interpolationCount: Int) {}

    package mutating func appendLiteral(_ literal: String) { text += literal }

    package mutating func appendInterpolation(_ value: (some SQLBindable)?) {
        text += "?"
        values.append(value.sqlValue)
    }

    package mutating func appendInterpolation(_ sql: SQL) {
        text += sql.text
        values += sql.values
    }

    /// The text, then the values.
    package var description: String {
        let bound = values.map { $0.text.map { "'\($0)'" } ?? $0.integer.map(String.init) ?? "\($0)" }
        return bound.isEmpty ? text : "\(text)\n  -- \(bound.joined(separator: ", "))"
    }

    /// A table of the numbers, whose `value` is the number and whose `key` is its position.
    package static func table(of numbers: some Sequence<Int>) -> SQL {
        "json_each(\(numbers.json))"
    }

    /// The numbers as the right side of `IN`, however many they are.
    package static func list(of numbers: some Sequence<Int>) -> SQL { "(SELECT value FROM \(table(of: numbers)))" }
}

extension Sequence<SQL> {
    package func joined(by separator: SQL) -> SQL {
        var joined: SQL = ""
        for (index, part) in enumerated() {
            if index > 0 { joined.appendInterpolation(separator) }
            joined.appendInterpolation(part)
        }
        return joined
    }
}

extension Sequence<Int> {
    /// `[1,2,3]`, which `json_each` reads as a table.
    package var json: String {
        let list = TextBuffer()
        for number in self {
            if list.count > 0 { list.append(byte: .ascii(",")) }
            list.append(number: number)
        }
        return "[" + list.text + "]"
    }
}

extension [Int] {
    /// Reads what `json` wrote of numbers that are not negative.
    package init(json: String) {
        self = json.bytes.split { !$0.isDigit }.map { digits in digits.reduce(0) { $0 &* 10 &+ Int($1 - .ascii("0")) } }
    }
}
