// Text is split and escaped by bytes, because "\r\n" is one Character and "<" with a combining mark is not "<".
extension UInt8 {
    @inlinable package static var tab: UInt8 { 9 }
    @inlinable package static var newline: UInt8 { 10 }
    @inlinable package static var carriageReturn: UInt8 { 13 }
    @inlinable package static var space: UInt8 { 32 }

    @inlinable package static func ascii(_ scalar: Unicode.Scalar) -> UInt8 { UInt8(truncatingIfNeeded: scalar.value) }

    @inlinable package var isDigit: Bool { self &- 48 < 10 }
    @inlinable package var isLetter: Bool { (self | 32) &- 97 < 26 }
    @inlinable package var isAlphanumeric: Bool { isDigit || isLetter }
    @inlinable package var isHexDigit: Bool { isDigit != ((self | 32) &- 97 < 6) }
    @inlinable package var isWhitespace: Bool { self == 32 || self &- 9 < 5 }
    @inlinable package var lowercased: UInt8 { isLetter ? self | 32 : self }

    @inlinable package func isOne(of characters: StaticString) -> Bool {
        for index in 0..<characters.utf8CodeUnitCount where characters.utf8Start[index] == self { return true }
        return false
    }
}

extension ArraySlice<UInt8> {
    /// The bytes as text; invalid UTF-8 becomes U+FFFD.
    package var text: String { String(decoding: self, as: UTF8.self) }

    package var trimmed: ArraySlice<UInt8> { drop(while: \.isWhitespace).trimmedAtEnd }

    package var trimmedAtEnd: ArraySlice<UInt8> {
        var end = endIndex
        while end > startIndex, self[end - 1].isWhitespace { end -= 1 }
        return self[..<end]
    }

    /// The pieces between line feeds, empty ones included.
    package var lines: [ArraySlice<UInt8>] {
        var lines: [ArraySlice<UInt8>] = []
        lines.reserveCapacity(count / 64 + 1)
        var start = startIndex
        while let end = position(of: .newline, from: start) {
            lines.append(self[start..<end])
            start = end + 1
        }
        lines.append(self[start...])
        return lines
    }

    /// The byte at `index`, or a line feed outside the slice, so that scanners need no bounds checks.
    @inlinable package subscript(padded index: Int) -> UInt8 {
        index >= startIndex && index < endIndex ? self[index] : .newline
    }

    /// The first index from `start` on whose byte fails `test`.
    @inlinable package func skipping(from start: Int, while test: (UInt8) -> Bool) -> Int {
        var index = start
        while index < endIndex, test(self[index]) { index += 1 }
        return index
    }

    /// Whether `word` stands at `index`. The word is in lower case and matches either case.
    package func has(_ word: StaticString, at index: Int) -> Bool {
        guard index >= startIndex, index + word.utf8CodeUnitCount <= endIndex else { return false }
        for offset in 0..<word.utf8CodeUnitCount where self[index + offset].lowercased != word.utf8Start[offset] {
            return false
        }
        return true
    }
}

extension String {
    /// Allocates once, where `+` and interpolation grow the text piece by piece.
    package init(joining first: String, _ second: String, _ third: String = "") {
        self.init(unsafeUninitializedCapacity: first.utf8.count + second.utf8.count + third.utf8.count) { joined in
            func put(_ text: String, at start: Int) -> Int {
                var text = text
                return start + text.withUTF8 { joined.extracting(start...).initialize(fromContentsOf: $0) }
            }
            return put(third, at: put(second, at: put(first, at: 0)))
        }
    }

    package var bytes: ArraySlice<UInt8> {
        var text = self
        return text.withUTF8 { ArraySlice($0) }
    }

    package var trimmed: String { bytes.trimmed.text }

    /// Order by code point, which no locale or Unicode version changes.
    package func precedes(_ other: String) -> Bool { utf8.lexicographicallyPrecedes(other.utf8) }
}
