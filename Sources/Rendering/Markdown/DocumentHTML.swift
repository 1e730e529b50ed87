import Text

/// HTML for Markdown that the site's owner wrote.
package enum DocumentHTML {
    /// The last private-use character.
    private static let marker: Unicode.Scalar = "\u{10FFFD}"

    package static func render(_ markdown: String) -> String { render(markdown.bytes) { $0 } }

    /// Renders a Mustache template of Markdown. cmark sees only a numbered marker for each text value, so that no
    /// value can become markup, wherever the template puts it.
    package static func render(_ template: Template, _ stack: [TemplateValue], filter: @escaping (String) -> String)
        throws -> String
    {
        let markdown = TextBuffer()
        var values: [String] = []
        try template.render(stack, to: markdown) { text, _, output in
            guard !text.isEmpty else { return }
            output.append("\(marker)\(values.count)\(marker)")
            values.append(filter(text))
        }
        return render(markdown.bytes) { literal in
            let pieces = literal.text.unicodeScalars.split(separator: marker, omittingEmptySubsequences: false).map(
                String.init)
            return pieces.enumerated().map { position, piece in
                guard position % 2 == 1, let index = Int(piece), values.indices.contains(index) else { return piece }
                return values[index]
            }.joined().bytes
        }
    }

    private static func render(_ source: ArraySlice<UInt8>, restore: @escaping (ArraySlice<UInt8>) -> ArraySlice<UInt8>)
        -> String
    {
        let output = TextBuffer()
        MarkdownWriter.write(source, style: .document, links: Links(), to: output, restore: restore)
        return output.text
    }
}
