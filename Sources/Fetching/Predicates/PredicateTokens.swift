import Diagnostics
import SQLite
import Text

struct PredicateToken {
    enum Kind: Equatable {
        /// A keyword or key path.
        case word(String)
        case symbol(String)
        case text(String)
        case number(SQLValue)
        case end
    }

    let kind: Kind
    let place: SourceSpan

    /// The keyword in upper case, or the symbol.
    var spelling: String {
        switch kind {
        case .word(let word): word.uppercased()
        case .symbol(let symbol): symbol
        case .text, .number, .end: ""
        }
    }
}

/// Splits a predicate into tokens, the last of which is `.end`.
struct PredicateLexer {
    private static let pairs = ["==", "!=", "<>", "<=", "=<", ">=", "=>", "&&", "||"]

    private let source: String
    private let bytes: ArraySlice<UInt8>
    private var position = 0

    init(_ source: String) {
        self.source = source
        bytes = source.bytes
    }

    mutating func tokens() throws -> [PredicateToken] {
        var tokens: [PredicateToken] = []
        while tokens.last?.kind != .end {
            position = bytes.skipping(from: position, while: \.isWhitespace)
            let start = position
            let kind = try position == bytes.endIndex ? .end : nextKind()
            tokens.append(PredicateToken(kind: kind, place: place(from: start)))
        }
        return tokens
    }

    private func place(from start: Int) -> SourceSpan { SourceSpan(source: source, range: start..<position) }

    private mutating func nextKind() throws -> PredicateToken.Kind {
        let start = position
        let first = bytes[position]
        if first.isOne(of: "'\"") { return .text(try quotedText()) }
        if first.isDigit || first == .ascii("-") && bytes[padded: start + 1].isDigit { return .number(try number()) }
        if first.isLetter || first.isOne(of: "_@#") {
            position = bytes.skipping(from: start + 1) { $0.isAlphanumeric || $0.isOne(of: "_.@") }
            // What follows it has a variable, of which an error would say less.
            guard bytes[start..<position].text.uppercased() != "SUBQUERY" else {
                throw place(from: start).failure("SUBQUERY is not supported", remedy: "Use ANY, ALL, NONE or @count.")
            }
            return .word(bytes[start..<position].drop { $0 == .ascii("#") }.text)
        }
        if case let pair = bytes[start...].prefix(2).text, Self.pairs.contains(pair) {
            position += 2
            return .symbol(pair)
        }
        position = bytes.skipping(from: start + 1) { $0 & 0xC0 == 0x80 }
        let symbol = bytes[start..<position].text
        if first.isOne(of: "=<>!(){}[],") { return .symbol(symbol) }
        throw switch symbol {
        case "%", "$": place(from: start).failure("variables are not supported", remedy: "Write the value in quotes.")
        case "+", "-", "*", "/":
            place(from: start).failure("arithmetic is not supported", remedy: "Compare a key path with a value.")
        case "‘", "’", "“", "”":
            place(from: start).failure("this is a curly quote", remedy: "Put text between straight quotes: 'text'.")
        default: place(from: start).failure("unexpected '\(symbol)'", remedy: "Put text between quotes: 'text'.")
        }
    }

    private mutating func number() throws -> SQLValue {
        let start = position
        position = bytes.skipping(from: start + 1) { $0.isAlphanumeric || $0.isOne(of: ".-+:") }
        let text = bytes[start..<position].text.lowercased()
        for (prefix, radix) in [("", 10), ("0x", 16), ("0o", 8), ("0b", 2)] where text.hasPrefix(prefix) {
            if let number = Int(text.dropFirst(prefix.count), radix: radix) { return .integer(number) }
        }
        if let number = Double(text), number.isFinite { return .real(number) }
        let place = place(from: start)
        throw place.failure("this is not a number", remedy: "Put dates and text between quotes: '\(place.text)'.")
    }

    private mutating func quotedText() throws -> String {
        let start = position
        let quote = bytes[position]
        var text: [UInt8] = []
        position += 1
        while position < bytes.endIndex {
            let byte = bytes[position]
            position += 1
            if byte == quote { return text[...].text }
            text += byte == .ascii("\\") && position < bytes.endIndex ? escaped() : [byte]
        }
        throw place(from: start).failure("this text has no closing quote", remedy: "End it with \([quote][...].text).")
    }

    /// An unknown escape keeps its backslash, so that `\d` reaches a regular expression.
    private mutating func escaped() -> [UInt8] {
        let letter = bytes[position]
        let (skip, length, radix) = letter == .ascii("x") ? (1, 2, 16) : letter == .ascii("u") ? (1, 4, 16) : (0, 3, 8)
        let digits = bytes[position...].dropFirst(skip).prefix(length)
        if digits.count == length, digits.allSatisfy(\.isHexDigit),
            let scalar = UInt32(digits.text, radix: radix).flatMap(Unicode.Scalar.init)
        {
            position = digits.endIndex
            return Array(String(scalar).utf8)
        }
        position += 1
        switch letter {
        case .ascii("n"): return [.newline]
        case .ascii("r"): return [.carriageReturn]
        case .ascii("t"): return [.tab]
        default: return letter.isOne(of: "\\'\"") ? [letter] : [.ascii("\\"), letter]
        }
    }
}
