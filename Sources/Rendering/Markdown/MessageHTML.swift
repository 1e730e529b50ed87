import Text

/// HTML for text that was written as plain text, with perhaps some Markdown. No word of it is lost.
package enum MessageHTML {
    /// cmark 0.30 takes quadratic time on some input, so longer text is shown as it is.
    package static let markdownLimit = 32 << 10

    package static func body(_ text: String, links: Links, asMarkdown: Bool = true) -> String {
        guard !text.isEmpty else { return "" }
        let output = TextBuffer()
        if asMarkdown, text.utf8.count <= markdownLimit {
            let source = PlainTextGuard.source(for: text)
            MarkdownWriter.write(source, style: .message, links: links, to: output, restore: PlainTextGuard.restore)
        } else {
            output.append("<pre class=\"plain\">")
            links.write(text.withPlainLines.bytes, isCode: false, to: output)
            output.append("</pre>")
        }
        return output.text
    }

    /// One line, with inline code and links only. With `rest`, the text between links becomes a link to that address.
    package static func line(_ text: String, links: Links, asMarkdown: Bool = true, rest: String? = nil) -> String {
        let line = text.bytes
        let output = TextBuffer()
        var written = 0
        for span in asMarkdown && line.count <= markdownLimit ? codeSpans(in: line) : [] {
            links.write(line[written..<span.lowerBound], isCode: false, rest: rest, to: output)
            output.append("<code>")
            links.write(line[span].dropFirst().dropLast(), isCode: true, rest: rest, to: output)
            output.append("</code>")
            written = span.upperBound
        }
        links.write(line[written...], isCode: false, rest: rest, to: output)
        return output.text
    }

    /// One line of Markdown that shows the text as `line` does.
    package static func markdownLine(_ text: String) -> String {
        let line = text.forTerminal().bytes
        let output = TextBuffer()
        var written = 0
        for span in line.count <= markdownLimit ? codeSpans(in: line) : [] where !line[span].contains(.ascii("|")) {
            output.append(line[written..<span.lowerBound], escaping: .markdown)
            output.append(line[span])
            written = span.upperBound
        }
        output.append(line[written...], escaping: .markdown)
        // What would begin a heading, a list or a rule gets a backslash too.
        let escaped = output.bytes.trimmed
        let digits = escaped.prefix(while: \.isDigit)
        guard escaped[padded: digits.endIndex].isOne(of: digits.isEmpty ? "#+-=" : ".)"),
            digits.isEmpty || escaped[padded: digits.endIndex + 1].isWhitespace
        else { return escaped.text }
        return digits.text + "\\" + escaped[digits.endIndex...].text
    }

    /// Spans between single backticks, with the backticks.
    private static func codeSpans(in line: ArraySlice<UInt8>) -> [Range<Int>] {
        let backtick = UInt8.ascii("`")
        var spans: [Range<Int>] = []
        var index = 0
        while let open = line.position(of: backtick, from: index),
            let close = line.position(of: backtick, from: open + 1)
        {
            let isSingle = close > open + 1 && line[padded: open - 1] != backtick && line[padded: close + 1] != backtick
            let isSpan = isSingle && !PlainTextGuard.isOldStyleQuote(open..<open + 1, in: line)
            if isSpan { spans.append(open..<close + 1) }
            index = isSpan ? close + 1 : close
        }
        return spans
    }
}
