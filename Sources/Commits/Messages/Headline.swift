import Text

/// What a subject says of its change.
///
/// `✨ feat(parser)!: accept tabs (#12)` has the type `feat`, the scope `parser` and the title `accept tabs`, and is
/// breaking. In `net: close sockets`, the word is no known type, so it is the scope.
package struct Headline: Equatable, Sendable {
    private static let types: Set = [
        "build", "chore", "ci", "docs", "feat", "fix", "perf", "refactor", "revert", "style", "test",
    ]
    private static let longestPrefix = 60
    /// Bounds the work on a subject that is nothing but labels.
    private static let longestLabelledSubject = 1000

    package private(set) var type: String?
    package private(set) var scope: String?
    /// Without prefix and pull request number.
    package private(set) var title: String
    package private(set) var isBreaking = false

    package init(_ subject: String) {
        let whole = Self.withoutBranchLabels(PullRequest.withoutNumber(subject.bytes))
        title = whole.text
        let text = Self.withoutEmoji(whole)
        if text.has("revert \"", at: text.startIndex) {
            type = "revert"
            return
        }
        let word = text.prefix { $0.isAlphanumeric || $0.isOne(of: "-_./,@") }
        var rest = text[word.endIndex...]
        var inner: String?
        if rest.first == .ascii("("), let close = rest.firstIndex(of: .ascii(")")) {
            inner = rest[..<close].dropFirst().trimmed.text
            rest = rest[(close + 1)...]
        }
        let hasMark = rest.first == .ascii("!")
        if hasMark { rest = rest.dropFirst() }
        guard !word.isEmpty, rest.first == .ascii(":") else { return }
        if case let lowercase = word.text.lowercasedASCII, Self.types.contains(lowercase) {
            type = lowercase
            scope = inner?.isEmpty == false ? inner : nil
        } else if rest[padded: rest.startIndex + 1] == .space, rest.startIndex - word.startIndex <= Self.longestPrefix {
            scope = word.text + (inner.map { "(\($0))" } ?? "")
        } else {
            return
        }
        isBreaking = hasMark
        if case let after = rest.dropFirst().trimmed, !after.isEmpty { title = after.text }
    }

    /// Passes over what a backport puts in front: `[9.0.x]`, `[release/6.1]` or `[Backport #12]`.
    private static func withoutBranchLabels(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        guard text.first == .ascii("["), let close = text.firstIndex(of: .ascii("]")) else { return text }
        let label = text[..<close].dropFirst()
        let branch = label.split(separator: .ascii("/")).last?.drop { $0 == .ascii("v") } ?? []
        let isVersion =
            branch.first?.isDigit == true && branch.contains(.ascii("."))
            && branch.allSatisfy { $0.isDigit || $0.isOne(of: ".x") }
        let isBackport = label.indices.contains { label.has("backport", at: $0) }
        let rest = text[(close + 1)...].trimmed
        guard isVersion || isBackport, !rest.isEmpty, text.count <= longestLabelledSubject else { return text }
        return withoutBranchLabels(rest)
    }

    /// Passes over `✨ ` and `:sparkles: `.
    private static func withoutEmoji(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        let first = text.prefix { $0 != .space }
        if first.count > 2, first.first == .ascii(":"), first.last == .ascii(":") {
            return text[first.endIndex...].trimmed
        }
        guard let lead = text.first, lead >= 0x80, case let symbols = text.prefix(while: { $0 >= 0x80 }),
            !symbols.text.contains(where: \.isLetter)
        else { return text }
        return text[symbols.endIndex...].trimmed
    }
}
