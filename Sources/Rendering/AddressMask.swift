import Text

/// Cuts the e-mail addresses in a text to `ada@…`: whatever looks like one, and those that are known to be someone's
/// wherever they stand.
package final class AddressMask: Sendable {
    package let isOff: Bool
    private let embedded: AddressSet

    package init(isOff: Bool = false, embedded: AddressSet) {
        self.isOff = isOff
        self.embedded = embedded
    }

    package func applied(to text: String) -> String {
        guard !isOff else { return text }
        let masked = text.maskingAddresses
        let domains = embedded.occurrences(in: masked).map(\.domain)
        guard !domains.isEmpty else { return masked }
        let bytes = masked.bytes
        let output = TextBuffer()
        var copied = 0
        for domain in domains where domain.lowerBound >= copied {
            output.append(bytes[copied..<domain.lowerBound])
            output.append("…")
            copied = domain.upperBound
        }
        output.append(bytes[copied...])
        return output.text
    }
}

extension String {
    /// The text with each e-mail address cut to `ada@…`. URLs, versions and names such as `icon@2x.png` are spared.
    package var maskingAddresses: String {
        guard contains(byte: .ascii("@")) else { return self }
        let text = bytes
        let masked = TextBuffer()
        var copied = 0
        var searched = 0
        while let at = text.position(of: .ascii("@"), from: searched) {
            if let url = Links.endOfScheme(in: text[searched..<at]) {
                searched = Links.url(in: text, at: url + 1).endIndex
                continue
            }
            searched = at + 1
            guard let end = AddressSyntax.endOfDomain(after: at, in: text) else { continue }
            masked.append(text[copied...at])
            masked.append("…")
            copied = end
            searched = end
        }
        masked.append(text[copied...])
        return masked.text
    }
}

private enum AddressSyntax {
    /// None of these is a top-level domain.
    static let fileExtensions: Set = [
        "png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "ico", "pdf", "js", "css", "json", "txt", "html", "patch",
        "service", "socket", "timer", "tgz", "gz", "rb", "yml", "yaml", "swift",
    ]

    static func endOfDomain(after at: Int, in text: ArraySlice<UInt8>) -> Int? {
        let before = text[padded: at - 1]
        guard before.isAlphanumeric || before >= 0x80 || before.isOne(of: "._-+]\"") else { return nil }
        // Two-byte characters are the alphabets. Longer ones are scripts that may follow a domain without a space.
        func isLetter(_ byte: UInt8) -> Bool { byte.isLetter || (0xC3..<0xE0).contains(byte) || byte & 0xC0 == 0x80 }
        var isFirstLabel = true
        let domain = text[(at + 1)...].prefix(255).prefix { byte in
            isFirstLabel = isFirstLabel && byte != .ascii(".")
            return isLetter(byte) || byte.isDigit || byte.isOne(of: "._-")
                || (isFirstLabel && (0xE3..<0xF0).contains(byte))
        }
        let labels = domain.split(separator: .ascii("."), omittingEmptySubsequences: false).prefix { !$0.isEmpty }
        guard let last = labels.dropFirst().last(where: { $0.prefix(while: isLetter).count >= 2 }) else { return nil }
        let isVersion =
            labels[0].drop { $0 == .ascii("v") }.allSatisfy(\.isDigit) && labels[0].last?.isDigit == true
            && labels[1].first?.isDigit == true
        let isSSHRemote = text.has("git@", at: at - 3) && text[padded: last.endIndex] == .ascii(":")
        return isVersion || isSSHRemote || fileExtensions.contains(last.text.lowercased()) ? nil : last.endIndex
    }
}
