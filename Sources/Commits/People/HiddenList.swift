import Diagnostics
import Text

/// The commits and people that appear in no output.
package struct HiddenList: Equatable, Sendable {
    package enum Item: Hashable, Sendable {
        /// A hash in lower case, or at least its first seven digits.
        case commit(String)
        /// The names, or addresses, that one person goes by.
        case person([String])

        /// Reads a line of the file; nil for a blank line or a comment.
        package init?(line: String) throws {
            let text = line.bytes.trimmed
            guard let first = text.first, first != .ascii("#") else { return nil }
            let word = text.prefix { !$0.isWhitespace && !$0.isOne(of: ",:#") }
            let rest = text[word.endIndex...].drop { $0.isWhitespace || $0.isOne(of: ",:") }
            if word.text.lowercased() == "author", !rest.isEmpty {
                self = .person(Self.names(in: rest))
            } else if word.count >= 7, ObjectID.isAbbreviation(word.text), rest.first ?? 35 == .ascii("#") {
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
            case .person(let names): "author " + names.map { "\"\($0)\"" }.joined(separator: ", ")
            }
        }

        private static func names(in text: ArraySlice<UInt8>) -> [String] {
            var (names, rest): ([String], _) = ([], text)
            while let quote = rest.first, quote.isOne(of: "\"'") {
                // A name may hold quotes, so it ends at one that the line's end, a comment or another name follows.
                func after(_ index: Int) -> ArraySlice<UInt8> { rest[(index + 1)...].drop { $0.isOne(of: " \t,") } }
                let close = rest.indices.dropFirst().first { index in
                    rest[index] == quote
                        && (after(index).first?.isOne(of: "#<") != false
                            || (after(index).first == quote && rest[index + 1] == .ascii(",")))
                }
                guard let close else { break }
                (names, rest) = (names + [rest[..<close].dropFirst().text], after(close))
            }
            guard names.isEmpty else { return names }
            let end = text.indices.first { text.has(" #", at: $0) || text[$0] == .ascii("<") } ?? text.endIndex
            let name = text[..<end].trimmed
            return [
                name.isEmpty
                    ? text.dropFirst().prefix { $0 != .ascii(">") }.text
                    : name.dropLast(name.last == .ascii(",") ? 1 : 0).trimmed.text
            ]
        }
    }

    package static let fileName = "commitreport.hidden"

    package private(set) var items: Set<Item> = []

    package init(_ items: Set<Item> = []) { self.items = items }

    /// Adds the lines of a file. `name` is for messages.
    package mutating func read(_ text: String, named name: String) throws {
        for (index, line) in text.withPlainLines.bytes.lines.enumerated() {
            if let item = try locatingFailures(in: "\(name):\(index + 1)", { try Item(line: line.text) }) {
                items.insert(item)
            }
        }
    }

    package var hashes: [String] { items.compactMap { if case .commit(let hash) = $0 { hash } else { nil } } }

    package var people: [String] { items.flatMap { if case .person(let names) = $0 { names } else { [String]() } } }
}
