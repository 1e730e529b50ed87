import Diagnostics
import Foundation
import Text

extension HiddenList.Item {
    private static let curlyQuotes = ["“": "\"", "”": "\"", "„": "\"", "«": "\"", "»": "\"", "‘": "'", "`": "'"]

    /// Reads a line of the file, as people type it; nil for a blank line or a comment.
    package init?(line: String) throws {
        let text = line.withSingleSpaces.bytes
        guard let first = text.first, first != .ascii("#") else { return nil }
        // A bullet, or the dashes of the option, may come first.
        let start = text.drop { $0.isOne(of: "-* ") }
        let word = start.prefix { !$0.isOne(of: " ,:=#\"") }
        let rest = start[word.endIndex...].drop { $0.isOne(of: " ,:=") }
        let notes = rest.prefix { $0 != .ascii("#") }.split(separator: .space).map(\.text)
        let copies = notes.count == 2 && notes[0] == "copies" ? CopyKey(notes[1]) : nil

        if ["author", "authors"].contains(word.text.lowercased()), case let names = Self.names(in: rest), !names.isEmpty
        {
            self = .person(names)
        } else if ObjectID.abbreviationLengths.contains(word.count), ObjectID.isAbbreviation(word.text),
            notes.isEmpty || copies != nil
        {
            self = .commit(word.text.lowercased(), copies: copies)
        } else {
            throw Failure.usage(
                "this line is neither a commit hash nor a person", excerpt: [text.text],
                remedy: "Write one hash of at least 7 digits, or 'author NAME'. Start a comment with '#'.")
        }
    }

    private static func names(in typed: ArraySlice<UInt8>) -> [String] {
        var text = typed.text
        if !text.hasPrefix("\"") {
            if text.hasPrefix("‘"), let close = text.lastIndex(of: "’") {
                text.replaceSubrange(close...close, with: "'")
            }
            for (curly, straight) in curlyQuotes { text = text.replacing(curly, with: straight) }
        }
        var names: [String] = []
        var rest = text.bytes
        while let close = closingQuote(in: rest) {
            names += namesAndAddresses(in: rest[..<close].dropFirst().text)
            rest = rest[(close + 1)...].drop { $0.isOne(of: " ,;.") }
        }
        let end = rest.indices.first { index in
            (rest[index] == .ascii("#") || rest.has("//", at: index)) && rest[padded: index - 1].isWhitespace
        }
        let unquoted = rest[..<(end ?? rest.endIndex)].text
        let parts = unquoted.split { $0 == "," || $0 == ";" }.map { String($0).trimmed }.filter { !$0.isEmpty }
        names += parts.flatMap(namesAndAddresses)
        // "Quill, Ada" may be one name, written either way round.
        if parts.count == 2, !unquoted.contains("@") {
            names += [parts.joined(separator: ", "), "\(parts[1]) \(parts[0])"]
        }
        return names
    }

    /// A name may hold quotes, so it ends at one that the line's end, a comment, an address or another name follows.
    private static func closingQuote(in text: ArraySlice<UInt8>) -> Int? {
        guard let quote = text.first, quote.isOne(of: "\"'") else { return nil }
        return text.indices.dropFirst().first { index in
            guard text[index] == quote else { return false }
            let next = text[(index + 1)...].drop { $0.isOne(of: " .") }.first
            return next == nil || next == quote && text[index + 1] == .space || next?.isOne(of: "#<(/,;") == true
        }
    }

    /// `Ada Quill <ada@example.org>`, with any brackets or none, gives both.
    private static func namesAndAddresses(in text: String) -> [String] {
        let words = text.replacing("<", with: " <").split(separator: " ").map(String.init)
        let addresses = words.filter { $0.contains("@") }.map { word in
            let bare = word.trimmingCharacters(in: CharacterSet(charactersIn: "<>()[]\"'."))
            return String(bare.trimmingPrefix("mailto:").trimmingPrefix("@"))
        }
        let name = words.filter { !$0.contains("@") }.joined(separator: " ")
        return ([name] + addresses).filter { !$0.isEmpty }
    }
}
