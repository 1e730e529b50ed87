import Bytes

extension String {
    /// The text with each e-mail address cut to `ada@…`. URLs, versions and names such as `icon@2x.png` are spared.
    package var maskingAddresses: String {
        guard contains(byte: .ascii("@")) else { return self }
        let text = bytes
        let masked = TextBuffer()
        var (copied, searched, isInURL) = (0, 0, false)
        while let at = text.position(of: .ascii("@"), from: searched) {
            let word = text[searched..<at].lastIndex { $0.isWhitespace || $0.isOne(of: "<>\"(),;") }
            if word != nil { isInURL = false }
            isInURL = isInURL || ((word ?? searched)..<at).contains { text.has("://", at: $0) }
            searched = at + 1
            guard !isInURL, let end = AddressMask.endOfDomain(after: at, in: text) else { continue }
            masked.append(text[copied...at])
            masked.append("…")
            (copied, searched) = (end, end)
        }
        masked.append(text[copied...])
        return masked.text
    }
}

private enum AddressMask {
    /// None of these is a top-level domain.
    static let fileExtensions: Set = [
        "png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "ico", "pdf", "js", "css", "json", "txt", "html", "patch",
        "service", "socket", "timer", "tgz", "gz", "rb", "yml", "yaml", "swift",
    ]

    static func endOfDomain(after at: Int, in text: ArraySlice<UInt8>) -> Int? {
        let before = text[padded: at - 1]
        guard before.isAlphanumeric || before >= 0x80 || before.isOne(of: "._-+]\"") else { return nil }
        // Two-byte characters are the alphabets; longer ones are scripts that may follow without a space.
        func isLetter(_ byte: UInt8) -> Bool { byte.isLetter || (0xC3..<0xE0).contains(byte) || byte & 0xC0 == 0x80 }
        let domain = text[(at + 1)...].prefix(255).prefix { isLetter($0) || $0.isDigit || $0.isOne(of: ".-") }
        let labels = domain.split(separator: .ascii("."), omittingEmptySubsequences: false).prefix { !$0.isEmpty }
        guard let last = labels.dropFirst().last(where: { $0.prefix(while: isLetter).count >= 2 }) else { return nil }
        let isVersion = labels[0].dropFirst().allSatisfy(\.isDigit) && labels[1].first?.isDigit == true
        let isSSHRemote = text.has("git@", at: at - 3) && text[padded: last.endIndex] == .ascii(":")
        return isVersion || isSSHRemote || fileExtensions.contains(last.text.lowercased()) ? nil : last.endIndex
    }
}
