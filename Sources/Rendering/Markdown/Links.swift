import Text

/// Finds what plain text refers to: URLs, `#123`, `!123` and known hashes.
package struct Links {
    private struct Reference {
        let end: Int
        /// Nil for a URL that is not whole.
        let address: String?
        var isURL = false
    }

    /// Followed by a number, what `#123` means.
    private let issuePrefix: String?
    /// Followed by a number, what `!123` means.
    private let mergeRequestPrefix: String?
    /// The address for each known hash, by its spelling in lower case.
    private let hashes: [String: String]
    private let trackers: Trackers

    package init(
        issuePrefix: String? = nil, mergeRequestPrefix: String? = nil, hashes: [String: String] = [:],
        trackers: Trackers = Trackers()
    ) {
        self.trackers = trackers
        self.issuePrefix = issuePrefix
        self.mergeRequestPrefix = mergeRequestPrefix
        self.hashes = hashes
    }

    /// Writes the text as HTML. In code, `#1` is more likely a stack frame or a colour than an issue.
    /// With `rest`, the text between links becomes a link to that address.
    func write(_ text: ArraySlice<UInt8>, isCode: Bool, rest: String? = nil, to output: TextBuffer) {
        func write(_ part: ArraySlice<UInt8>, linkingTo address: String?, isForeign: Bool = false) {
            guard let address, part.contains(where: { $0.isAlphanumeric || $0 >= 0x80 }) else {
                return output.append(part, escaping: .html)
            }
            Self.open(address, isForeign: isForeign, in: output)
            output.append(part, escaping: .html)
            output.append("</a>")
        }
        var written = text.startIndex
        if mayHaveLinks(text) {
            var index = written
            while index < text.endIndex {
                guard let reference = reference(in: text, at: index, isCode: isCode) else {
                    index = max(index + 1, text.skipping(from: index, while: \.isAlphanumeric))
                    continue
                }
                write(text[written..<index], linkingTo: rest)
                write(text[index..<reference.end], linkingTo: reference.address, isForeign: reference.isURL)
                written = reference.end
                index = reference.end
            }
        }
        write(text[written...], linkingTo: rest)
    }

    private func mayHaveLinks(_ text: ArraySlice<UInt8>) -> Bool {
        func has(_ sign: Unicode.Scalar) -> Bool { text.position(of: .ascii(sign), from: text.startIndex) != nil }
        return !hashes.isEmpty || !trackers.isEmpty || (issuePrefix != nil && has("#"))
            || (mergeRequestPrefix != nil && has("!"))
            || Self.endOfScheme(in: text) != nil
    }

    /// Where the first `://` is.
    static func endOfScheme(in text: ArraySlice<UInt8>) -> Int? {
        var start = text.startIndex
        while let colon = text.position(of: .ascii(":"), from: start) {
            if text.has("://", at: colon) { return colon }
            start = colon + 1
        }
        return nil
    }

    /// A link that a message's author chose gets no endorsement from the site.
    static func open(_ address: String, isForeign: Bool, in output: TextBuffer) {
        output.append("<a href=\"")
        output.append(address, escaping: .html)
        output.append(isForeign ? "\" rel=\"nofollow\">" : "\">")
    }

    /// Whether an ellipsis stands for a part of the URL, as it does for the domain of a masked address.
    static func isCut(_ url: ArraySlice<UInt8>) -> Bool { url.indices.contains { url.has("…", at: $0) } }

    @inline(__always) private func reference(in text: ArraySlice<UInt8>, at start: Int, isCode: Bool) -> Reference? {
        let first = text[start]
        if first == .ascii("h"), text.has("https://", at: start) || text.has("http://", at: start) {
            let url = Self.url(in: text, at: start)
            if text.has("…", at: text.skipping(from: url.endIndex, while: Self.isPunctuation)) {
                return Reference(end: text.skipping(from: url.endIndex) { !$0.isWhitespace }, address: nil)
            }
            return url.count > "https://".count ? Reference(end: url.endIndex, address: url.text, isURL: true) : nil
        }
        if !isCode, let ticket = trackers.ticket(in: text, at: start) {
            return Reference(end: ticket.end, address: ticket.address)
        }
        if first.isOne(of: "#!"), !isCode, let prefix = first == .ascii("#") ? issuePrefix : mergeRequestPrefix {
            let before = text[padded: start - 1]
            let end = text.skipping(from: start + 1, while: \.isDigit)
            guard end > start + 1, text[start + 1] != .ascii("0"), !text[padded: end].isAlphanumeric,
                !before.isAlphanumeric, !before.isOne(of: "&/!")
            else { return nil }
            return Reference(end: end, address: prefix + text[(start + 1)..<end].text)
        }
        guard !hashes.isEmpty, first.isHexDigit, case let end = text.skipping(from: start, while: \.isAlphanumeric),
            end - start >= 7
        else { return nil }
        return hashes[text[start..<end].text.lowercased()].map { Reference(end: end, address: $0) }
    }

    private static func isPunctuation(_ byte: UInt8) -> Bool { byte.isOne(of: ".,;:!?'*") }

    /// Up to a space or a bracket that the URL did not open, without the sentence's punctuation.
    static func url(in text: ArraySlice<UInt8>, at start: Int) -> ArraySlice<UInt8> {
        var depth = 0
        var url = text[start...].prefix { byte in
            depth += byte.isOne(of: "([") ? 1 : byte.isOne(of: ")]") ? -1 : 0
            return byte > .space && byte < 0xE0 && depth >= 0 && !byte.isOne(of: "<>\"`")
        }
        while url.last.map(isPunctuation) == true { url.removeLast() }
        return url
    }
}
