import Diagnostics
import Text

/// Recursive descent over NSPredicate's syntax. NOT binds tighter than AND, and AND tighter than OR.
struct PredicateParser {
    // The last two keep the SQL within what SQLite's parser takes.
    private static let maximumBytes = 100_000
    private static let maximumDepth = 32
    private static let maximumComparisons = 500

    private static let otherSpellings: [String: Comparison.Operator] = [
        "=": .equal, "<>": .notEqual, "=<": .lessOrEqual, "=>": .greaterOrEqual,
    ]
    private static let unsupported: Set = ["CAST", "FUNCTION", "SELF", "TERNARY"]

    private let tokens: [PredicateToken]
    private var position = 0
    private var comparisonCount = 0

    private var current: PredicateToken { tokens[position] }

    init(_ text: String) throws {
        guard text.utf8.count <= Self.maximumBytes else {
            throw Failure.usage("the predicate is over \(Self.maximumBytes.grouped) bytes long", remedy: "Shorten it.")
        }
        var lexer = PredicateLexer(text)
        tokens = try lexer.tokens()
    }

    mutating func predicate() throws -> FetchPredicate {
        let predicate = try alternatives(depth: 0)
        guard current.kind == .end else {
            throw expected("AND, OR or the end", remedy: "Join conditions with AND or OR.")
        }
        return predicate
    }

    private mutating func alternatives(depth: Int) throws -> FetchPredicate {
        var alternatives: [FetchPredicate] = []
        repeat {
            var parts: [FetchPredicate] = []
            repeat { parts.append(try condition(depth: depth)) } while accept("AND", "&&")
            alternatives.append(parts.count == 1 ? parts[0] : .all(parts))
        } while accept("OR", "||")
        return alternatives.count == 1 ? alternatives[0] : .any(alternatives)
    }

    private mutating func condition(depth: Int) throws -> FetchPredicate {
        guard depth <= Self.maximumDepth else {
            throw current.place.failure(
                "the predicate is nested more than \(Self.maximumDepth) deep", remedy: "Use fewer parentheses and NOTs."
            )
        }
        if accept("NOT", "!") { return .not(try condition(depth: depth + 1)) }
        if accept("(") {
            let inner = try alternatives(depth: depth + 1)
            guard accept(")") else { throw expected("')'", remedy: "Close each parenthesis.") }
            return inner
        }
        comparisonCount += 1
        guard comparisonCount <= Self.maximumComparisons else {
            throw current.place.failure(
                "the predicate has more than \(Self.maximumComparisons) comparisons",
                remedy: "Compare with a list instead: sha IN {'…', '…'}.")
        }
        if accept("TRUEPREDICATE") { return .all([]) }
        if accept("FALSEPREDICATE") { return .any([]) }
        return .comparison(try comparison())
    }

    private mutating func comparison() throws -> Comparison {
        let quantifier = current.spelling == "SOME" ? .any : Comparison.Quantifier(rawValue: current.spelling)
        if quantifier != nil { position += 1 }
        let left = try operand()
        let place = current.place
        guard let test = Comparison.Operator(rawValue: current.spelling) ?? Self.otherSpellings[current.spelling] else {
            // A flag may stand alone: "NOT isMerge".
            guard current.kind == .end || ["AND", "&&", "OR", "||", ")"].contains(current.spelling) else {
                throw missingOperator()
            }
            let yes = Operand(value: .flag(true), place: place)
            return Comparison(
                quantifier: quantifier, left: left, test: .equal, folding: [], right: yes, testPlace: place)
        }
        position += 1
        return Comparison(
            quantifier: quantifier, left: left, test: test, folding: try modifiers(), right: try operand(),
            testPlace: place)
    }

    private func missingOperator() -> Failure {
        switch current.spelling {
        case "[": current.place.failure("indexes are not supported", remedy: "Use ANY, ALL, NONE or @count.")
        case "NOT": expected("a comparison", remedy: "Put NOT in front: NOT subject CONTAINS 'x'.")
        case let word:
            expected(
                "a comparison",
                remedy: word.isEmpty
                    ? "Put one between the two, such as == or CONTAINS."
                    : Suggestion.question(for: word, among: Comparison.Operator.allCases.map(\.rawValue)))
        }
    }

    private mutating func modifiers() throws -> Folding {
        guard accept("[") else { return [] }
        let known: [String: Folding] = ["C": .letterCase, "D": .diacritics, "CD": .all, "DC": .all]
        guard let folding = known[current.spelling] else {
            throw current.place.failure("this modifier is not supported", remedy: "Use [c], [d] or [cd].")
        }
        position += 1
        guard accept("]") else { throw expected("']'", remedy: "Use [c], [d] or [cd].") }
        return folding
    }

    private mutating func operand() throws -> Operand {
        let start = current.place
        guard accept("{") else { return try singleOperand() }
        var members: [Operand] = []
        while !accept("}") {
            members.append(try singleOperand())
            guard accept(",") || current.spelling == "}" else {
                throw expected("',' or '}'", remedy: "Write a list as {'a', 'b'}.")
            }
        }
        let range = start.range.lowerBound..<tokens[position - 1].place.range.upperBound
        return Operand(value: .list(members), place: SourceSpan(source: start.source, range: range))
    }

    private mutating func singleOperand() throws -> Operand {
        let token = current
        let value: Operand.Value
        switch token.kind {
        case .text(let text): value = .text(text)
        case .number(let number): value = .number(number)
        case .word where ["TRUE", "YES"].contains(token.spelling): value = .flag(true)
        case .word where ["FALSE", "NO"].contains(token.spelling): value = .flag(false)
        case .word where ["NIL", "NULL"].contains(token.spelling): value = .null
        case .word(let word):
            guard !Self.unsupported.contains(token.spelling), tokens[position + 1].spelling != "(" else {
                throw token.place.failure(
                    "\(word) is not supported", remedy: "Compare a key path with a value: date > '2026-08-01'.")
            }
            value = .keyPath(word)
        case .symbol, .end:
            throw expected(
                "a key path or a value", remedy: "Write conditions such as fileCount > 3 or type IN {'fix'}.")
        }
        position += 1
        return Operand(value: value, place: token.place)
    }

    private mutating func accept(_ spellings: String...) -> Bool {
        guard spellings.contains(current.spelling) else { return false }
        position += 1
        return true
    }

    private func expected(_ what: String, remedy: String) -> Failure {
        current.place.failure("expected \(what) here", remedy: remedy)
    }
}
