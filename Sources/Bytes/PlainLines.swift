extension String {
    /// The text without a byte-order mark, and with line feeds for the line ends of any system.
    package var withPlainLines: String {
        let bytes = bytes.dropFirst(unicodeScalars.first == "\u{FEFF}" ? 3 : 0)
        guard contains(byte: .carriageReturn) else { return bytes.text }
        let plain = bytes.indices.compactMap { index -> UInt8? in
            guard bytes[index] == .carriageReturn else { return bytes[index] }
            return index + 1 < bytes.endIndex && bytes[index + 1] == .newline ? nil : .newline
        }
        return plain[...].text
    }
}
