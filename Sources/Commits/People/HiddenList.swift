import Diagnostics
import Text

/// The commits and people that appear in no output, as the lines of `commitreport.hidden` name them.
package struct HiddenList: Equatable, Sendable {
    package enum Item: Hashable, Sendable {
        /// A hash in lower case, or at least its first seven digits, and what its copies are known by.
        case commit(String, copies: CopyKey? = nil)
        /// The names, or addresses, that one person goes by.
        case person([String])

        /// As `hide` writes it.
        package var line: String {
            switch self {
            case .commit(let hash, let copies): hash + (copies.map { " copies \($0)" } ?? "")
            case .person(let names):
                "author " + names.map { "\"\($0)\"" }.joined(separator: ", ") + "  # " + HiddenList.confirmation
            }
        }
    }

    package struct Line: Equatable, Sendable {
        package let item: Item
        /// The file and the line's number, for messages.
        package let place: String
        /// Whether `hide` wrote it or its writer vouches for it, so that it may match nothing.
        package let isConfirmed: Bool
    }

    package static let fileName = "commitreport.hidden"
    /// The comment that vouches for a line.
    package static let confirmation = "confirmed"

    package private(set) var lines: [Line] = []

    package init(_ items: [Item] = []) { lines = items.map { Line(item: $0, place: Self.fileName, isConfirmed: true) } }

    /// Adds the lines of a file. `name` is for messages.
    package mutating func read(_ text: String, named name: String) throws {
        for (index, typed) in text.withPlainLines.bytes.lines.enumerated() {
            let place = "\(name):\(index + 1)"
            guard let item = try locatingFailures(in: place, { try Item(line: typed.text) }) else { continue }
            let comments = typed.split(separator: .ascii("#")).dropFirst().map(\.trimmed.text.lowercasedASCII)
            var isConfirmed = comments.contains { $0.hasPrefix(Self.confirmation) }
            if case .commit(_, _?) = item { isConfirmed = true }
            lines.append(Line(item: item, place: place, isConfirmed: isConfirmed))
        }
    }

    package var items: Set<Item> { Set(lines.map(\.item)) }

    package var hashes: [String] { lines.compactMap { if case .commit(let hash, _) = $0.item { hash } else { nil } } }

    package var people: [String] {
        lines.flatMap { if case .person(let names) = $0.item { names } else { [String]() } }
    }
}
