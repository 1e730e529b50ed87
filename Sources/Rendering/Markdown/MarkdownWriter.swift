import Text

/// Writes cmark's tree as HTML in which raw HTML is text, images are links, and links cannot run script.
struct MarkdownWriter {
    enum Style {
        /// Headings stay small, short lines stay lines, and list items keep their numbers.
        case message
        case document
    }

    /// A line of such a length was probably broken only to fit a terminal.
    private static let wrappedLineLengths = 50...100

    private let style: Style
    private let links: Links
    private let output: TextBuffer
    /// Undoes whatever the caller did to keep text away from cmark.
    private let restore: (ArraySlice<UInt8>) -> ArraySlice<UInt8>
    private var openLinks: [Bool] = []
    private var lineLength = 0
    /// A paragraph whose first line is short, or ends in a colon, is a list of lines.
    private var keepsBreaks = false
    private var isFirstLine = true
    private var lineEnding: ArraySlice<UInt8> = []

    static func write(
        _ source: ArraySlice<UInt8>, style: Style, links: Links, to output: TextBuffer,
        restore: @escaping (ArraySlice<UInt8>) -> ArraySlice<UInt8>
    ) {
        var writer = MarkdownWriter(style: style, links: links, output: output, restore: restore)
        var lines: [ArraySlice<UInt8>] = []
        MarkdownNode.walk(source) { node, isEntering in
            guard style == .message, isEntering, node.kind == .item, node.parent?.isNumbered == true else {
                return writer.write(node, isEntering: isEntering)
            }
            // Markdown renumbers items, which would change "3." in someone's message to "2.".
            if lines.isEmpty { lines = source.lines }
            let line = lines.indices.contains(node.start.line) ? lines[node.start.line] : []
            let number = line.dropFirst(max(0, node.start.column)).prefix(while: \.isDigit)
            output.append(number.isEmpty ? "<li>" : "<li value=\"\(number.text)\">")
        }
    }

    private init(
        style: Style, links: Links, output: TextBuffer, restore: @escaping (ArraySlice<UInt8>) -> ArraySlice<UInt8>
    ) {
        self.style = style
        self.links = links
        self.output = output
        self.restore = restore
    }

    private mutating func write(_ node: MarkdownNode, isEntering: Bool) {
        func tag(_ name: String, attributes: String = "") {
            output.append(isEntering ? "<" : "</")
            output.append(name)
            if isEntering { output.append(attributes) }
            output.append(">")
        }
        switch node.kind {
        case .document: break
        case .paragraph, .htmlBlock:
            lineLength = 0
            keepsBreaks = false
            isFirstLine = true
            tag("p")
            guard node.kind == .htmlBlock else { return }
            text(node.literal, isCode: false)
            output.append("</p>")
        case .quote: tag("blockquote")
        case .list:
            tag(node.isNumbered ? "ol" : "ul", attributes: node.firstNumber > 1 ? " start=\"\(node.firstNumber)\"" : "")
        case .item: tag("li")
        case .heading: tag(style == .message ? "h3" : "h\(min(6, max(2, node.headingLevel)))")
        case .emphasis: tag("em")
        case .strong: tag("strong")
        case .rule: tag("hr")
        case .lineBreak, .softBreak:
            let lastWord = lineEnding[(lineEnding.lastIndex(of: .space) ?? lineEnding.startIndex)...].trimmed
            let isShort = lineLength < Self.wrappedLineLengths.lowerBound
            keepsBreaks = keepsBreaks || (isFirstLine && (isShort || lastWord.last == .ascii(":")))
            let isDeliberate =
                keepsBreaks || !Self.wrappedLineLengths.contains(lineLength)
                || lastWord.has("http", at: lastWord.startIndex)
            output.append(node.kind == .lineBreak || (style == .message && isDeliberate) ? "<br>\n" : "\n")
            lineLength = 0
            isFirstLine = false
        case .text: text(node.literal, isCode: false)
        case .code:
            output.append("<code>")
            text(node.literal, isCode: true)
            output.append("</code>")
        case .codeBlock: codeBlock(node)
        case .link: isEntering ? openLink(node) : closeLink(node)
        }
    }

    private mutating func text(_ literal: ArraySlice<UInt8>, isCode: Bool) {
        lineLength += literal.count
        lineEnding = literal
        guard openLinks.isEmpty else { return output.append(restore(literal), escaping: .html) }
        links.write(restore(literal), isCode: isCode, to: output)
    }

    private mutating func codeBlock(_ node: MarkdownNode) {
        output.append("<pre>")
        if case let info = node.fenceInfo, !info.isEmpty {
            output.append("<small>")
            text(info, isCode: true)
            output.append("</small>\n")
        }
        output.append("<code>")
        text(node.literal.trimmedAtEnd, isCode: true)
        output.append("</code></pre>")
    }

    private mutating func openLink(_ node: MarkdownNode) {
        let url = restore(node.url)
        let scheme = url.prefix { !$0.isOne(of: ":/?#") }
        let isRelative = url[padded: scheme.endIndex] != .ascii(":")
        let isLinked =
            openLinks.isEmpty && !url.isEmpty && !Links.isCut(url)
            && (isRelative || ["http", "https", "mailto"].contains(scheme.text.lowercased()))
        openLinks.append(isLinked)
        if isLinked { Links.open(url.text, isForeign: style == .message, in: output) }
    }

    private mutating func closeLink(_ node: MarkdownNode) {
        if node.isEmpty { text(node.url, isCode: false) }
        let wasLinked = openLinks.popLast() == true
        if wasLinked { output.append("</a>") }
        for rest in [wasLinked || node.isEmpty ? [] : node.url, node.title] where !rest.isEmpty {
            text(" (".bytes + rest + ")".bytes, isCode: false)
        }
    }
}
