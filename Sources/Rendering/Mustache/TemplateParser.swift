import Diagnostics
import Text

enum TemplateNode: Sendable {
    struct Tag: Sendable {
        let text: String
        /// Empty for `.`, the current value.
        let names: [String]
        let line: Int
    }

    case text(String)
    /// Where the indentation of a partial goes.
    case lineStart
    case variable(Tag, isRaw: Bool)
    case section(Tag, isInverted: Bool, [TemplateNode])
    case partial(Tag, indentation: String?)
}

struct TemplateParser {
    static let maximumDepth = 100

    private let name: String
    private let source: ArraySlice<UInt8>
    private var opener = "{{".bytes
    private var closer = "}}".bytes
    private var position = 0
    private var line = 1
    private var nodes: [TemplateNode] = []
    private var openSections: [(tag: TemplateNode.Tag, isInverted: Bool, before: [TemplateNode])] = []

    /// `name` is for messages.
    static func parse(_ text: String, named name: String) throws -> [TemplateNode] {
        var parser = TemplateParser(name: name, source: text.bytes)
        while let start = parser.find(parser.opener, from: parser.position) { try parser.readTag(at: start) }
        parser.addText(upTo: parser.source.endIndex)
        if let open = parser.openSections.last?.tag {
            throw parser.failure(
                "the section '\(open.text)' is never closed", at: open.line, remedy: "Add {{/\(open.text)}}.")
        }
        return parser.nodes
    }

    private init(name: String, source: ArraySlice<UInt8>) {
        self.name = name
        self.source = source
    }

    private mutating func readTag(at start: Int) throws {
        let tagLine = line + source[position..<start].count { $0 == .newline }
        let inside = source.skipping(from: start + opener.count) { $0 == .space }
        let kind = source[padded: inside].isOne(of: "#^/>!=&{") ? source[inside] : nil
        let ending =
            kind == .ascii("{") ? [.ascii("}")] + closer : kind == .ascii("=") ? [.ascii("=")] + closer : closer
        let contentStart = kind == nil ? inside : inside + 1
        guard let contentEnd = find(ending, from: contentStart) else {
            throw failure("this tag is never closed", at: tagLine, remedy: "End it with \(ending.text).")
        }
        let content = source[contentStart..<contentEnd].trimmed

        // A tag that prints nothing itself and stands alone takes its whole line with it.
        let lineStart = source[position..<start].lastIndex { !$0.isOne(of: " \t") }.map { $0 + 1 } ?? position
        var lineEnd = source.skipping(from: contentEnd + ending.count) { $0.isOne(of: " \t") }
        if source.has("\r\n", at: lineEnd) { lineEnd += 1 }
        let standsAlone =
            kind?.isOne(of: "#^/>!=") == true && source[padded: lineStart - 1] == .newline
            && source[padded: lineEnd] == .newline
        addText(upTo: standsAlone ? lineStart : start)
        if !standsAlone, source[padded: start - 1] == .newline { nodes.append(.lineStart) }
        position = standsAlone ? min(lineEnd + 1, source.endIndex) : contentEnd + ending.count
        line = tagLine + source[start..<position].count { $0 == .newline }

        let names = content.text == "." ? [] : content.split(separator: .ascii("."), omittingEmptySubsequences: false)
        let tag = TemplateNode.Tag(
            text: content.text, names: names.map(\.text),
            line: tagLine)
        try add(tag, kind: kind, indentation: standsAlone ? source[lineStart..<start].text : nil)
    }

    private mutating func add(_ tag: TemplateNode.Tag, kind: UInt8?, indentation: String?) throws {
        switch kind.map(Unicode.Scalar.init) {
        case "!": break
        case ">": nodes.append(.partial(tag, indentation: indentation))
        case "=":
            let delimiters = tag.text.bytes.split(whereSeparator: \.isWhitespace)
            guard delimiters.count == 2 else {
                throw failure("this does not give two delimiters", at: tag.line, remedy: "Write them as {{=<% %>=}}.")
            }
            opener = delimiters[0]
            closer = delimiters[1]
        case "#", "^":
            guard openSections.count < Self.maximumDepth else {
                throw failure("sections nest more than \(Self.maximumDepth) deep", at: tag.line, remedy: "Close some.")
            }
            openSections.append((tag, kind == .ascii("^"), nodes))
            nodes = []
        case "/":
            guard let open = openSections.last, open.tag.text == tag.text else {
                let remedy = openSections.last.map { "Close '\($0.tag.text)' from line \($0.tag.line) first." }
                throw failure(
                    "no section '\(tag.text)' is open here", at: tag.line, remedy: remedy ?? "Remove the tag.")
            }
            openSections.removeLast()
            nodes = open.before + [.section(open.tag, isInverted: open.isInverted, nodes)]
        default: nodes.append(.variable(tag, isRaw: kind != nil))
        }
    }

    private mutating func addText(upTo end: Int) {
        while position < end {
            if source[padded: position - 1] == .newline { nodes.append(.lineStart) }
            let stop = source[..<end].position(of: .newline, from: position).map { $0 + 1 } ?? end
            nodes.append(.text(source[position..<stop].text))
            position = stop
        }
    }

    private func find(_ marker: ArraySlice<UInt8>, from start: Int) -> Int? {
        (start..<source.endIndex).first { source[$0...].starts(with: marker) }
    }

    private func failure(_ cause: String, at line: Int, remedy: String) -> Failure {
        Failure.usage(cause, remedy: remedy).located(in: "\(name):\(line)")
    }
}
