import Foundation
import Text

/// Takes what is hidden out of the messages that are shown.
///
/// With Ada hidden, `Reviewed-by: Ada Quill <ada@example.org>` is dropped, and "Thanks to Ada Quill" becomes "Thanks to
/// [hidden]". A hidden commit's subject is replaced likewise, but only in the merges and reverts of that commit.
package struct Redactor: Sendable {
    package static let standIn = "[hidden]"
    /// A forge cuts a long subject with an ellipsis. A shorter start than this could be any text's.
    private static let shortestCutQuotation = 10

    private let names: Set<String>
    /// What is replaced wherever it stands as whole words, longest first, each with a word to look for before trying.
    private let phrases: [(text: String, clue: String)]
    private let quotations: [String: [String]]

    /// `names` and `addresses` are in lower case. `quotations` are by the hash of the commit that has them.
    package init(names: Set<String>, addresses: Set<String>, quotations: [String: [String]]) {
        self.names = names
        self.quotations = quotations.mapValues { $0.sorted { ($0.utf8.count, $0) > ($1.utf8.count, $1) } }
        // A name of one word may be an ordinary word too, so it goes only where it is plainly an account.
        let forms =
            names.flatMap { $0.contains(" ") || !$0.isASCII ? [$0] : ["@\($0)", "from \($0)/"] }
            + addresses.flatMap { [$0, $0.replacing("@", with: "%40")] }
        phrases = forms.sorted { ($0.utf8.count, $0) > ($1.utf8.count, $1) }.map { phrase in
            (phrase, phrase.components(separatedBy: " ").max { $0.count < $1.count } ?? phrase)
        }
    }

    /// `text` is the message of the commit with that hash, or a part of it.
    package func redacting(_ text: String, of hash: String) -> String {
        let unquoted = (quotations[hash] ?? []).reduce(text, Self.removingQuotation)
        guard !phrases.isEmpty else { return unquoted }
        let lowercase = unquoted.folded(.letterCase)
        guard (names + phrases.map(\.clue)).contains(where: lowercase.contains(bytesOf:)) else { return unquoted }
        let lines = unquoted.bytes.lines.enumerated().filter { $0 == 0 || !isOnlyAboutHiddenPerson($1) }.map(\.element)
        let kept = ArraySlice(lines.joined(separator: [.newline])).text.folded()
        return phrases.filter { lowercase.contains(bytesOf: $0.clue) }.reduce(kept) { Self.removing($1.text, from: $0) }
    }

    /// Whether a name holds a hidden person's, as "Ada Quill and Ben" does.
    package func mentionsHiddenPerson(_ name: String) -> Bool { redacting(name, of: "") != name }

    /// Whether a message has the quotation, whole or cut.
    package static func isQuoted(_ quotation: String, in message: String) -> Bool {
        message.contains(bytesOf: quotation)
            || (message.contains(bytesOf: "…") && removingQuotation(from: message, quotation) != message)
    }

    /// `Any-key: Name <address>`, with either part or both.
    private func isOnlyAboutHiddenPerson(_ line: ArraySlice<UInt8>) -> Bool {
        guard let value = Message.trailer(in: line.trimmed)?.value, value.count(where: { $0 == "@" }) < 2 else {
            return false
        }
        let person = Identity(written: value)
        let address = person.email.folded(.letterCase)
        return names.contains(Identity.key(person.name)) || phrases.contains { $0.text == address }
    }

    private static func removing(_ phrase: String, from text: String) -> String {
        let words = phrase.split(separator: " ").map { NSRegularExpression.escapedPattern(for: String($0)) }
        let end = phrase.hasSuffix("/") ? "" : "(?![A-Za-z0-9])"
        let pattern = "(?<![A-Za-z0-9])" + words.joined(separator: "\\s+") + end
        let replacement = phrase.hasSuffix("/") ? "from \(standIn)/" : standIn
        return text.replacingOccurrences(
            of: pattern, with: replacement, options: [.regularExpression, .caseInsensitive])
    }

    private static func removingQuotation(from text: String, _ quotation: String) -> String {
        let lines = text.replacing(quotation, with: standIn).bytes.lines.map { line in
            let piece = line.trimmed.text.trimmingCharacters(in: ["…"])
            let isCut = line.text.contains("…") && quotation.contains(piece)
            let isDistinct = piece.count >= shortestCutQuotation || quotation.hasSuffix(piece)
            return isCut && isDistinct ? standIn : line.text
        }
        return lines.joined(separator: "\n")
    }
}
