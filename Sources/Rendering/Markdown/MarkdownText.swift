import Text

/// Users' text for Markdown that will be pasted into a forge.
package enum MarkdownText {
    /// One line in which `#12` links to its own repository, wherever it is pasted, and `@word` mentions nobody.
    package static func line(_ text: String, issuePrefix: String? = nil, trackers: Trackers = Trackers()) -> String {
        let line = MessageHTML.markdownLine(text).bytes
        let output = TextBuffer()
        var index = line.startIndex
        while index < line.endIndex {
            let start = index
            let startsWord = !line[padded: start - 1].isAlphanumeric && !line[padded: start - 1].isOne(of: "/&")
            let isEscapedNumber = line.has("\\#", at: start)
            index += 1
            if line[start] == .ascii("`") {
                index = line.position(of: .ascii("`"), from: index).map { $0 + 1 } ?? index
            } else if line[start] == .ascii("@"), startsWord, line[padded: index].isAlphanumeric {
                // Neither a backslash nor an entity stops a mention, but a word joiner does, and takes no room.
                output.append("@\u{2060}")
                continue
            } else if line[start] == .ascii("#") || isEscapedNumber, startsWord, let issuePrefix,
                case let digits = line[(start + (isEscapedNumber ? 2 : 1))...].prefix(while: \.isDigit),
                !digits.isEmpty, digits.first != .ascii("0"), !line[padded: digits.endIndex].isAlphanumeric
            {
                output.append("[#\(digits.text)](\(Escapes.markdownURL.apply(to: issuePrefix))\(digits.text))")
                index = digits.endIndex
                continue
            } else if startsWord, let ticket = trackers.ticket(in: line, at: start) {
                if line[padded: start - 1] == .ascii("!") { output.append("\u{2060}") }
                output.append("[\(line[start..<ticket.end].text)](\(Escapes.markdownURL.apply(to: ticket.address)))")
                index = ticket.end
                continue
            } else if line[start] == .ascii("\\") {
                index = min(index + 1, line.endIndex)
            }
            output.append(line[start..<index])
        }
        // An exclamation mark would turn the link after it into an image.
        let written = output.text
        return written.contains(byte: .ascii("!")) ? written.replacing("![#", with: "\\![#") : written
    }
}
