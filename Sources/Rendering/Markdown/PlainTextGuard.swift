import Text

/// Prepares text that was written as plain text for cmark. Punctuation that Markdown would misread is swapped for a
/// control byte, which means nothing to cmark, and swapped back on the way out. Unlike a backslash, that also works
/// inside code. Paragraphs whose spacing matters are fenced.
struct PlainTextGuard {
    private static let guarded = "_<\\&]*#+>-=`~".bytes
    private static let standIns: [UInt8] = [1, 2, 3, 4, 5, 6, 7, 8, 14, 15, 16, 17, 18]
    private static let guardedSet = ByteSet(where: guarded.contains)
    private static let standInSet = ByteSet(where: standIns.contains)
    private static let hiding = table(from: guarded, to: standIns[...])
    private static let showing = table(from: standIns[...], to: guarded)
    private static let controls = Escapes { $0 == .tab || $0 == .newline ? nil : Escapes.picture(ofControl: $0) }

    private var source: [UInt8] = []
    private var isAfterList = false

    static func source(for text: String) -> ArraySlice<UInt8> {
        var lines = controls.apply(to: text.withPlainLines).bytes.lines
        for index in lines.indices where lines[index].last?.isWhitespace == true {
            lines[index] = lines[index].trimmedAtEnd
        }
        var writer = PlainTextGuard()
        writer.source.reserveCapacity(text.utf8.count + 16)
        var start = 0
        while start < lines.count { start = writer.addBlock(of: lines, from: start) }
        return writer.source[...]
    }

    static func restore(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        standInSet.position(in: text, from: text.startIndex) != nil ? text.map { showing[Int($0)] }[...] : text
    }

    /// Returns the line after the block.
    private mutating func addBlock(of lines: [ArraySlice<UInt8>], from start: Int) -> Int {
        if let fence = Self.fence(in: lines[start]) {
            let end = lines[(start + 1)...].firstIndex { $0.trimmed.starts(with: fence) && Set($0.trimmed).count == 1 }
            let indentation = lines[start].count - lines[start].trimmed.count
            let code = lines[(start + 1)..<(end ?? lines.count)].map {
                $0.dropFirst($0.prefix(indentation).prefix { $0 == .space }.count)
            }
            addFenced(
                code, info: lines[start].trimmed.dropFirst(fence.count),
                indentation: isAfterList ? min(indentation, 3) : 0)
            return (end ?? lines.count) + 1
        }
        func paragraph(from start: Int) -> ArraySlice<ArraySlice<UInt8>> {
            lines[start...].prefix { !$0.isEmpty && Self.fence(in: $0) == nil }
        }
        var block = paragraph(from: start)
        guard !block.isEmpty else {
            source.append(.newline)
            return start + 1
        }
        guard isAligned(block) else {
            isAfterList = block.contains(where: Self.isListItem) || (isAfterList && block.first?.first == .space)
            for (number, line) in block.enumerated() { addProse(line, mayUnderline: number <= 1) }
            return block.endIndex
        }
        while block.endIndex < lines.count, lines[block.endIndex].isEmpty,
            case let next = paragraph(from: block.endIndex + 1),
            !next.isEmpty, isAligned(next)
        {
            block = lines[start..<next.endIndex]
        }
        let first = lines[start].prefix(while: \.isWhitespace)
        let shared = block.filter { !$0.isEmpty }.map { zip($0, first).prefix { $0 == $1 }.count }.min() ?? 0
        addFenced(block.map { $0.dropFirst(shared) }, info: [], indentation: 0)
        return block.endIndex
    }

    private mutating func addFenced(_ lines: [ArraySlice<UInt8>], info: ArraySlice<UInt8>, indentation: Int) {
        let margin = repeatElement(UInt8.space, count: indentation)
        func hidden(_ line: ArraySlice<UInt8>) -> [UInt8] { line.map { Self.hiding[Int($0)] } }
        source += margin + Array("~~~".utf8) + hidden(info) + [.newline]
        for line in lines { source += margin + hidden(line) + [.newline] }
        source += margin + Array("~~~\n".utf8)
    }

    private mutating func addProse(_ line: ArraySlice<UInt8>, mayUnderline: Bool) {
        let content = line.trimmed
        let isRule =
            content.count >= 3 && content.first?.isOne(of: "-=*") == true && content.allSatisfy { $0 == content.first }
        let offset = source.count - line.startIndex
        source += line
        source.append(.newline)
        if isRule, mayUnderline { return }
        var searched = content.startIndex
        while let index = Self.guardedSet.position(in: line, from: searched) {
            let run = index..<line.skipping(from: index) { $0 == line[index] }
            if !Self.isMarkup(run, in: content) {
                for position in run { source[position + offset] = Self.hiding[Int(line[position])] }
            }
            searched = run.upperBound
        }
    }

    /// Whether a run of one punctuation mark is what its author would call Markdown.
    private static func isMarkup(_ run: Range<Int>, in line: ArraySlice<UInt8>) -> Bool {
        let before = line[padded: run.lowerBound - 1]
        let after = line[padded: run.upperBound]
        let startsLine = run.lowerBound == line.startIndex
        switch Unicode.Scalar(line[run.lowerBound]) {
        case "]": return line.has("(http://", at: run.upperBound) || line.has("(https://", at: run.upperBound)
        case "#": return startsLine && run.count > 1 && after == .space
        case ">": return startsLine && run.count == 1 && after.isWhitespace
        case "-": return startsLine && run.count == 1 && after == .space
        case "`": return !isOldStyleQuote(run, in: line)
        case "*":
            if startsLine, run.count == 1, after == .space { return true }
            let opens =
                (before.isWhitespace || before.isOne(of: "(["))
                && (after.isLetter || after >= 0x80 || after.isOne(of: "`["))
            // One star stresses one word. Anything looser would turn pointers and globs into emphasis.
            let word = line[run.upperBound...].prefix { $0.isLetter || $0 >= 0x80 || $0.isOne(of: "-'") }
            if opens { return run.count == 2 || (run.count == 1 && line[padded: word.endIndex] == .ascii("*")) }
            return !before.isWhitespace && !before.isOne(of: "/(")
                && (after.isWhitespace || after.isOne(of: ".,;:!?)]"))
        default: return false
        }
    }

    /// The backtick of `this' style, which opens no code.
    static func isOldStyleQuote(_ run: Range<Int>, in line: ArraySlice<UInt8>) -> Bool {
        func opens(_ index: Int) -> Bool {
            line[padded: index - 1].isWhitespace || line[padded: index - 1] == .ascii("(")
        }
        let next = line.position(of: .ascii("`"), from: run.upperBound)
        return opens(run.lowerBound) && next.map(opens) != false
            && line[run.upperBound..<(next ?? line.endIndex)].contains(.ascii("'"))
    }

    /// Whether the paragraph is a table, diagram, diff, stack trace or indented listing.
    private func isAligned(_ block: ArraySlice<ArraySlice<UInt8>>) -> Bool {
        let isList = block.contains(where: Self.isListItem)
        let indents = block.map { $0.prefix(while: \.isWhitespace).reduce(0) { $0 + ($1 == .tab ? 8 : 1) } }
        let startsAsList = block.first.map(Self.isListItem) == true
        if indents.allSatisfy({ $0 >= 4 }), !isAfterList || indents[0] >= 8 { return true }
        if !isList,
            indents.contains(where: { $0 >= indents[0] + 2 }) || (!isAfterList && indents.allSatisfy { $0 >= 2 })
        {
            return true
        }
        let isDiff = block.contains { $0.first == .ascii("+") } && block.contains { $0.first?.isOne(of: "-@") == true }
        return isDiff || block.count(where: Self.looksDrawn) >= (startsAsList || block.count > 3 ? 2 : 1)
    }

    private static func looksDrawn(_ line: ArraySlice<UInt8>) -> Bool {
        let text = line.trimmed
        if text.first?.isOne(of: "|$") == true, text[padded: text.startIndex + 1].isOne(of: " -:/\\") { return true }
        if text.has("+--", at: text.startIndex) { return true }
        return text.withUnsafeBufferPointer { text in
            func bit(_ isTrue: Bool) -> UInt8 { isTrue ? 1 : 0 }
            // Without branches, the compiler tests many bytes at once.
            return text.indices.dropFirst(3).reduce(0) { found, index in
                let byte = text[index]
                let previous = text[index &- 1]
                let endsGap = bit(byte == .space) & bit(previous == .space) & bit(text[index &- 2] == .space)
                // U+2500 to U+257F draw boxes.
                return found | bit(byte == .tab) | endsGap | bit(byte & 0xFE == 0x94) & bit(previous == 0xE2)
            } != 0
        }
    }

    private static func isListItem(_ line: ArraySlice<UInt8>) -> Bool {
        let text = line.drop(while: \.isWhitespace)
        let digits = text.prefix(while: \.isDigit)
        return text[padded: digits.endIndex].isOne(of: digits.isEmpty ? "-*" : ".)")
            && text[padded: digits.endIndex + 1] == .space
    }

    private static func fence(in line: ArraySlice<UInt8>) -> ArraySlice<UInt8>? {
        let text = line.drop { $0 == .space }
        let run = text.prefix { $0 == .ascii("`") }
        return run.count >= 3 && !text[run.endIndex...].contains(.ascii("`")) ? run : nil
    }

    private static func table(from: ArraySlice<UInt8>, to: ArraySlice<UInt8>) -> [UInt8] {
        let swaps = Dictionary(zip(from, to)) { first, _ in first }
        return (0...255).map { swaps[$0] ?? $0 }
    }
}
