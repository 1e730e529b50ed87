import Bytes

/// The name of a git object: 40 hexadecimal digits, or 64 in a SHA-256 repository.
package struct CommitHash: Hashable, Comparable, Sendable, CustomStringConvertible {
    private var words: (UInt64, UInt64, UInt64, UInt64)
    private let isLong: Bool

    package init?(_ text: String) {
        var text = text
        guard let hash = text.withUTF8(CommitHash.init(digits:)) else { return nil }
        self = hash
    }

    package init?(_ bytes: ArraySlice<UInt8>) {
        guard let hash = bytes.withUnsafeBufferPointer(CommitHash.init(digits:)) else { return nil }
        self = hash
    }

    package init?(digits: UnsafeBufferPointer<UInt8>) {
        guard digits.count == 40 || digits.count == 64 else { return nil }
        var invalid: UInt8 = 0
        for digit in digits { invalid |= digit.isHexDigit ? 0 : 1 }
        guard invalid == 0 else { return nil }
        // Eight digits at a time: each byte becomes its value, and neighbours are joined three times over.
        func value(at start: Int) -> UInt64 {
            guard start < digits.count else { return 0 }
            let bytes = UInt64(
                bigEndian: UnsafeRawBufferPointer(digits).loadUnaligned(fromByteOffset: start, as: UInt64.self))
            var joined = (bytes & 0x0F0F_0F0F_0F0F_0F0F) &+ (bytes >> 6 & 0x0101_0101_0101_0101) &* 9
            joined = (joined | joined >> 4) & 0x00FF_00FF_00FF_00FF
            joined = (joined | joined >> 8) & 0x0000_FFFF_0000_FFFF
            return (joined | joined >> 16) & 0xFFFF_FFFF
        }
        func word(from start: Int) -> UInt64 { value(at: start) << 32 | value(at: start + 8) }
        words = (word(from: 0), word(from: 16), word(from: 32), word(from: 48))
        isLong = digits.count == 64
    }

    /// The first 63 bits, which sort as the hash does.
    package var leadingBits: Int { Int(words.0 >> 1) }

    /// Git's name for "no object".
    package var isZero: Bool { words == (0, 0, 0, 0) }

    package var description: String {
        let length = isLong ? 64 : 40
        return String(unsafeUninitializedCapacity: length) { digits in
            func put(_ word: UInt64, from start: Int) {
                for index in start..<max(start, min(start + 16, length)) {
                    let digit = UInt8(truncatingIfNeeded: word &>> UInt64(60 - 4 * (index - start))) & 15
                    digits[index] = digit &+ (digit < 10 ? 48 : 87)
                }
            }
            put(words.0, from: 0)
            put(words.1, from: 16)
            put(words.2, from: 32)
            put(words.3, from: 48)
            return length
        }
    }

    /// Whether `text` could be a hash or the start of one.
    package static func isAbbreviation(_ text: String) -> Bool {
        (4...64).contains(text.utf8.count) && text.utf8.allSatisfy(\.isHexDigit)
    }

    package static func == (left: CommitHash, right: CommitHash) -> Bool { left.words == right.words }

    package static func < (left: CommitHash, right: CommitHash) -> Bool { left.words < right.words }

    package func hash(into hasher: inout Hasher) { hasher.combine(words.0) }
}
