extension String {
    /// The text without a byte-order mark, and with line feeds for the line ends of any system.
    package var withPlainLines: String {
        let isMarked = unicodeScalars.first == "\u{FEFF}"
        guard isMarked || contains(byte: .carriageReturn) else { return self }
        let bytes = bytes.dropFirst(isMarked ? 3 : 0)
        let plain = bytes.indices.compactMap { index -> UInt8? in
            guard bytes[index] == .carriageReturn else { return bytes[index] }
            return index + 1 < bytes.endIndex && bytes[index + 1] == .newline ? nil : .newline
        }
        return plain[...].text
    }
}
