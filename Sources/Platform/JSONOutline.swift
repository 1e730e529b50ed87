import Text

/// The strings, words and punctuation of a JSON5 text, for the questions that a decoder does not answer. It checks no syntax.
struct JSONOutline {
    private let text: ArraySlice<UInt8>

    init(_ text: ArraySlice<UInt8>) { self.text = text }

    /// What would close everything that is still open at the end.
    var closingBrackets: [UInt8] {
        var open: [UInt8] = []
        forEachToken { token in
            if token.first == .ascii("[") { open.append(.ascii("]")) }
            if token.first == .ascii("{") { open.append(.ascii("}")) }
            if token.first?.isOne(of: "]}") == true { _ = open.popLast() }
        }
        return open.reversed()
    }

    /// The first key that its object already has, without its quotes.
    var repeatedKey: ArraySlice<UInt8>? {
        var openObjects: [Set<String>] = []
        var previous: ArraySlice<UInt8> = []
        var repeated: ArraySlice<UInt8>?
        forEachToken { token in
            defer { previous = token }
            if token.first == .ascii("{") { openObjects.append([]) }
            if token.first == .ascii("}") { _ = openObjects.popLast() }
            guard token.first == .ascii(":"), let innermost = openObjects.indices.last else { return }
            let key = previous.first?.isOne(of: "\"'") == true ? previous.dropFirst().dropLast().trimmed : previous
            if !openObjects[innermost].insert(key.text).inserted { repeated = repeated ?? key }
        }
        return repeated
    }

    /// `[…][…]` as `[[…],[…]]`, on the same lines. A single value stays as it is.
    var asOneValue: ArraySlice<UInt8> {
        var ends: [Int] = []
        var depth = 0
        forEachToken { token in
            if token.first?.isOne(of: "[{") == true { depth += 1 }
            guard token.first?.isOne(of: "]}") == true else { return }
            depth -= 1
            if depth == 0 { ends.append(token.endIndex) }
        }
        guard ends.count > 1, let end = ends.last else { return text }
        let values = zip([text.startIndex] + ends, ends).map { text[$0..<$1] }
        return "[".bytes + values.joined(separator: ",".bytes) + "]".bytes + text[end...]
    }

    /// Leaves out white space and comments.
    private func forEachToken(_ body: (ArraySlice<UInt8>) -> Void) {
        var start = text.skipping(from: text.startIndex, while: \.isWhitespace)
        while start < text.endIndex {
            let end = min(endOfToken(at: start), text.endIndex)
            if text[start] != .ascii("/") { body(text[start..<end]) }
            start = text.skipping(from: end, while: \.isWhitespace)
        }
    }

    private func endOfToken(at start: Int) -> Int {
        let first = text[start]
        if first.isOne(of: "\"'") {
            var index = start + 1
            while index < text.endIndex, text[index] != first { index += text[index] == .ascii("\\") ? 2 : 1 }
            return index + 1
        }
        if text.has("//", at: start) { return text.skipping(from: start) { !$0.isOne(of: "\n\r") } }
        if text.has("/*", at: start) {
            let close = (start + 2..<text.endIndex).first { text.has("*/", at: $0) }
            return close.map { $0 + 2 } ?? text.endIndex
        }
        return max(start + 1, text.skipping(from: start) { !$0.isWhitespace && !$0.isOne(of: "[]{}:,/\"'") })
    }
}
