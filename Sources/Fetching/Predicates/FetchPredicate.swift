import Diagnostics
import SQLite
import Text

/// A condition on the rows of an entity.
package indirect enum FetchPredicate: Hashable, Sendable {
    case all([FetchPredicate])
    case any([FetchPredicate])
    case not(FetchPredicate)
    case comparison(Comparison)
    /// For conditions that only the store can state. It must never yield NULL.
    /// `meaning` stands in for SQL that holds row ids, where two stores must agree on what was asked.
    case sql(SQL, meaning: String? = nil)

    /// Parses NSPredicate's syntax.
    package init(_ text: String) throws {
        var parser = try PredicateParser(text)
        self = try parser.predicate()
    }

    private static let literals = Escapes { $0.isOne(of: "\\'") ? "\\" + [$0][...].text : nil }

    /// Parses `template`, in which each `%@` stands for the next of `texts`.
    package init(_ template: String, _ texts: String...) throws {
        let pieces = template.split(separator: "%@", omittingEmptySubsequences: false)
        try self.init(zip(pieces, texts.map { "'\(Self.literals.apply(to: $0))'" } + [""]).map { $0 + $1 }.joined())
    }

    /// The conditions that must each hold.
    var conjuncts: [FetchPredicate] { if case .all(let parts) = self { parts.flatMap(\.conjuncts) } else { [self] } }
}

package struct Comparison: Hashable, Sendable {
    enum Quantifier: String {
        case any = "ANY"
        case all = "ALL"
        case none = "NONE"
    }

    enum Operator: String, CaseIterable {
        case equal = "=="
        case notEqual = "!="
        case less = "<"
        case lessOrEqual = "<="
        case greater = ">"
        case greaterOrEqual = ">="
        case contains = "CONTAINS"
        case beginsWith = "BEGINSWITH"
        case endsWith = "ENDSWITH"
        case like = "LIKE"
        case matches = "MATCHES"
        case `in` = "IN"
        case between = "BETWEEN"
    }

    var quantifier: Quantifier?
    var left: Operand
    var test: Operator
    var folding: Folding
    var right: Operand
    var testPlace: SourceSpan
}

struct Operand: Hashable, Sendable {
    enum Value: Hashable {
        case keyPath(String)
        case text(String)
        case number(SQLValue)
        case flag(Bool)
        case null
        case list([Operand])
    }

    let value: Value
    let place: SourceSpan

    var keyPath: String? { if case .keyPath(let keyPath) = value { keyPath } else { nil } }
}

/// A part of what the user typed.
struct SourceSpan: Hashable, Sendable {
    let source: String
    /// In UTF-8 bytes.
    let range: Range<Int>

    var text: String { source.bytes[range].text }

    /// A failure that shows this part underlined.
    func failure(_ cause: String, remedy: String) -> Failure {
        let bytes = source.bytes.map { $0.isWhitespace ? .space : $0 }
        var before = bytes[..<range.lowerBound].text
        if before.count > 60 { before = "…" + before.suffix(59) }
        let marked = bytes[range].text.prefix(60)
        let after = bytes[range.lowerBound...].text.prefix(100)
        let carets = String(repeating: " ", count: before.count) + String(repeating: "^", count: max(1, marked.count))
        return .usage(cause, excerpt: [before + after, carets], remedy: remedy)
    }

    /// Runs `work`, and underlines this part in any failure that it throws.
    func marking<Result>(_ work: () throws -> Result) rethrows -> Result {
        do {
            return try work()
        } catch let cause as Failure {
            throw failure(cause.cause, remedy: cause.remedy)
        }
    }
}
