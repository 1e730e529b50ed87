import Diagnostics
import Text

/// The user's own links, which turn `KEY-123` in a message into the address of a ticket.
package struct Trackers: Sendable {
    private static let placeholder = "<num>"

    /// Longest prefix first.
    private let rules: [(prefix: String, address: String)]

    package init() { rules = [] }

    /// By the text that a number follows, an address in which `<num>` stands for the number.
    package init(_ addresses: [String: String]) throws {
        for (prefix, address) in addresses {
            let isWeb = address.hasPrefix("https://") || address.hasPrefix("http://")
            guard prefix.utf8.first?.isLetter == true, isWeb, address.contains(Self.placeholder) else {
                throw Failure.usage(
                    "the link for '\(prefix)' has another form",
                    remedy: "Write links: { 'KEY-': 'https://tracker.example.org/browse/KEY-\(Self.placeholder)' }.")
            }
        }
        rules = addresses.map { ($0, $1) }.sorted { ($0.0.count, $0.0) > ($1.0.count, $1.0) }
    }

    package var digest: Digest { Digest(of: rules.flatMap { [$0.prefix, $0.address] }) }

    var isEmpty: Bool { rules.isEmpty }

    /// The ticket whose name is the word at `start`.
    func ticket(in text: ArraySlice<UInt8>, at start: Int) -> (end: Int, address: String)? {
        for rule in rules where text[start...].starts(with: rule.prefix.utf8) {
            let digits = text[(start + rule.prefix.utf8.count)...].prefix(while: \.isDigit)
            guard !digits.isEmpty, !text[padded: digits.endIndex].isAlphanumeric else { continue }
            return (digits.endIndex, rule.address.replacing(Self.placeholder, with: digits.text))
        }
        return nil
    }
}
