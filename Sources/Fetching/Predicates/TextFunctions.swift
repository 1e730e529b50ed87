import Diagnostics
import Foundation
import SQLite
import Text

extension Connection {
    /// Defines what compiled predicates call. SQLite's own LIKE and lower() know only ASCII.
    package func defineTextFunctions(matchAllowance: Duration = .seconds(10)) throws {
        func defineTest(_ name: String, arity: Int = 2, _ test: @escaping (String, String, [SQLValue]) throws -> Bool)
            throws
        {
            try define(name, arity: arity) { arguments in
                guard let text = arguments[0].text, let pattern = arguments[1].text else { return .null }
                return try test(text, pattern, arguments).sqlValue
            }
        }
        try define("fold", arity: 2) { ($0[0].text?.folded(Folding(rawValue: $0[1].integer ?? 0))).sqlValue }
        try define("fold_case", arity: 1) { ($0[0].text?.folded(.letterCase)).sqlValue }
        try defineTest("ends_with") { text, end, _ in text.utf8.reversed().starts(with: end.utf8.reversed()) }

        var wildcards: [String: Wildcard] = [:]
        try defineTest("wildcard") { text, pattern, _ in
            if wildcards[pattern] == nil { wildcards[pattern] = Wildcard(pattern) }
            return wildcards[pattern]?.matches(text) ?? false
        }

        var expressions: [[SQLValue]: WholeMatch] = [:]
        var allowance = matchAllowance
        try defineTest("matches", arity: 3) { text, pattern, arguments in
            let key = Array(arguments[1...])
            let expression = try expressions[key] ?? WholeMatch(pattern, ignoringCase: arguments[2] == .integer(1))
            expressions[key] = expression
            // Each value earns a little time, so that only a slow pattern runs out, however long the history.
            let deadline = ContinuousClock.now + min(allowance + .milliseconds(1), matchAllowance)
            defer { allowance = deadline - .now }
            return try expression.matches(text, before: deadline)
        }
    }
}

/// An ICU regular expression that must match a whole text.
struct WholeMatch {
    private let pattern: String
    private let expression: NSRegularExpression

    init(_ pattern: String, ignoringCase: Bool = false) throws {
        let options: NSRegularExpression.Options = [.dotMatchesLineSeparators, ignoringCase ? .caseInsensitive : []]
        guard pattern.isEmpty || (try? NSRegularExpression(pattern: pattern)) != nil,
            let expression = try? NSRegularExpression(pattern: "\\A(?:\(pattern))\\z", options: options)
        else {
            throw Failure.usage(
                "'\(pattern)' is not a regular expression", remedy: "Check its brackets, or use LIKE for * and ?.")
        }
        self.pattern = pattern
        self.expression = expression
    }

    func matches(_ text: String, before deadline: ContinuousClock.Instant) throws -> Bool {
        var isMatch = false
        var gaveUp = false
        let whole = NSRange(location: 0, length: text.utf16.count)
        expression.enumerateMatches(in: text, options: [.anchored, .reportProgress, .reportCompletion], range: whole) {
            match, flags, stop in
            isMatch = isMatch || match != nil
            gaveUp = gaveUp || flags.contains(.internalError)
            if isMatch || .now > deadline { stop.pointee = true }
        }
        guard .now <= deadline, isMatch || !gaveUp else {
            throw Failure(
                "MATCHES '\(pattern)' takes too long",
                remedy: "Avoid repeats inside repeats, such as (a+)+, or use CONTAINS or LIKE.")
        }
        return isMatch
    }
}
