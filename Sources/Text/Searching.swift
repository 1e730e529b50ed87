import Foundation

extension ArraySlice<UInt8> {
    /// Like `firstIndex(of:)`, at the C library's speed.
    package func position(of byte: UInt8, from start: Int) -> Int? {
        guard start < endIndex else { return nil }
        return withUnsafeBytes { bytes in
            guard let base = bytes.baseAddress,
                let found = memchr(base + (start - startIndex), Int32(byte), endIndex - start)
            else { return nil }
            return startIndex + base.distance(to: found)
        }
    }
}

extension String {
    package func contains(byte: UInt8) -> Bool {
        var text = self
        return text.withUTF8 { bytes in bytes.baseAddress.flatMap { memchr($0, Int32(byte), bytes.count) } != nil }
    }

    /// Compares bytes, so it is quick, and a combining mark after `other` makes no difference.
    package func contains(bytesOf other: String) -> Bool { strstr(self, other) != nil }

    /// With each run of white space, no-break spaces included, as one space, and none at the ends.
    package var withSingleSpaces: String {
        let isPlain = isASCII && !contains(bytesOf: "  ") && !contains(byte: .tab) && !contains(byte: .newline)
        guard !isPlain else { return trimmed }
        let visible = unicodeScalars.filter { $0 != "\u{200B}" && $0 != "\u{FEFF}" }
        return String(visible).split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    package var isASCII: Bool {
        var text = self
        return text.withUTF8 { $0.reduce(0, |) < 128 }
    }
}
