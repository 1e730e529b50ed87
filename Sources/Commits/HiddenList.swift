import Bytes
import Diagnostics

/// The commits and people that appear in no output.
package struct HiddenList: Equatable, Sendable {
    package enum Item: Hashable, Sendable {
        /// A hash in lower case, or at least its first seven digits.
        case commit(String)
        case person(String)

        /// Reads a line of the file; nil for a blank line or a comment.
        package init?(line: String) throws {
            let text = line.bytes.trimmed
            guard let first = text.first, first != .ascii("#") else { return nil }
            let word = text.prefix { !$0.isWhitespace && !$0.isOne(of: ",:#") }
            let rest = text[word.endIndex...].drop { $0.isWhitespace || $0.isOne(of: ",:") }
            if word.text.lowercased() == "author", !rest.isEmpty {
                self = .person(Self.name(in: rest))
            } else if word.count >= 7, CommitHash.isAbbreviation(word.text), rest.first ?? 35 == .ascii("#") {
                self = .commit(word.text.lowercased())
            } else {
                throw Failure.usage(
                    "this line is neither a commit hash nor a person", excerpt: [text.text],
                    remedy: "Write one hash of at least 7 digits, or 'author NAME'. Start a comment with '#'.")
            }
        }

        package var line: String {
            switch self {
            case .commit(let hash): hash
            case .person(let name): "author \"\(name)\""
            }
        }

        private static func name(in text: ArraySlice<UInt8>) -> String {
            if let quote = text.first, quote.isOne(of: "\"'"), let close = text.dropFirst().lastIndex(of: quote) {
                return text[..<close].dropFirst().text
            }
            let end = text.indices.first { text.has(" #", at: $0) || text[$0] == .ascii("<") } ?? text.endIndex
            let name = text[..<end].trimmed
            return name.dropLast(name.last == .ascii(",") ? 1 : 0).trimmed.text
        }
    }

    package private(set) var items: Set<Item> = []

    package init(_ items: Set<Item> = []) { self.items = items }

    /// Adds the lines of a file. `name` is for messages.
    package mutating func read(_ text: String, named name: String) throws {
        for (index, line) in text.bytes.lines.enumerated() {
            if let item = try locatingFailures(in: "\(name):\(index + 1)", { try Item(line: line.text) }) {
                items.insert(item)
            }
        }
    }

    package var hashes: [String] { items.compactMap { if case .commit(let hash) = $0 { hash } else { nil } } }

    package var people: [String] { items.compactMap { if case .person(let name) = $0 { name } else { nil } } }
}
