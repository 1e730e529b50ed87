/// E-mail addresses, to be found wherever they stand in a text: inside a URL or a file's name too.
package struct AddressSet: Sendable {
    private struct Address {
        let text: String
        let user: ArraySlice<UInt8>
        let domain: ArraySlice<UInt8>
    }

    /// By the bytes on either side of the `@`.
    private var addresses: [[UInt8]: [Address]] = [:]

    package init(_ texts: some Sequence<String> = [String]()) {
        for text in texts {
            let bytes = text.lowercasedASCII.bytes
            guard let at = bytes.lastIndex(of: .ascii("@")), at > 0, at + 1 < bytes.endIndex else { continue }
            let address = Address(text: text, user: bytes[..<at], domain: bytes[(at + 1)...])
            addresses[[bytes[at - 1], bytes[at + 1]], default: []].append(address)
        }
    }

    package var isEmpty: Bool { addresses.isEmpty }

    /// The addresses that `text` holds, in order, each with the range of its domain. A URL may write `@` as `%40`.
    package func occurrences(in text: String) -> [(address: String, domain: Range<Int>)] {
        guard !isEmpty, text.contains(byte: .ascii("@")) || text.contains(byte: .ascii("%")) else { return [] }
        let bytes = text.lowercasedASCII.bytes
        return bytes.indices.compactMap { at in
            guard bytes[at] == .ascii("@") || (bytes[at] == .ascii("%") && bytes.has("%40", at: at)) else { return nil }
            let start = at + (bytes[at] == .ascii("@") ? 1 : "%40".count)
            let candidates = addresses[[bytes[padded: at - 1], bytes[padded: start]]] ?? []
            let found = candidates.filter {
                bytes[start...].starts(with: $0.domain) && bytes[..<at].suffix($0.user.count) == $0.user
            }
            let longest = found.max { ($0.domain.count, $0.text) < ($1.domain.count, $1.text) }
            return longest.map { ($0.text, start..<start + $0.domain.count) }
        }
    }
}
