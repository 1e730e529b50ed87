import Text

/// The name of a git object: 40 hexadecimal digits, or 64 in a SHA-256 repository.
package struct ObjectID: Hashable, Comparable, Sendable, CustomStringConvertible {
    /// How many digits a word needs to be taken for a hash without being called one.
    package static let abbreviationLengths = 7...64

    private var words: (UInt64, UInt64, UInt64, UInt64)
    package let isSHA256: Bool

    package init?(_ text: String) {
        var text = text
        guard let hash = text.withUTF8(ObjectID.init(digits:)) else { return nil }
        self = hash
    }

    package init?(_ bytes: ArraySlice<UInt8>) {
        guard let hash = bytes.withUnsafeBufferPointer(ObjectID.init(digits:)) else { return nil }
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
        isSHA256 = digits.count == 64
    }

    /// Reads the 20 or 32 bytes that packs and trees hold.
    package init?(raw bytes: UnsafeRawBufferPointer) {
        guard bytes.count == 20 || bytes.count == 32 else { return nil }
        func word(at offset: Int) -> UInt64 {
            UInt64(bigEndian: bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
        }
        isSHA256 = bytes.count == 32
        // The last four bytes of a SHA-1 hash are the upper half of the third word.
        words = (word(at: 0), word(at: 8), isSHA256 ? word(at: 16) : word(at: 12) << 32, isSHA256 ? word(at: 24) : 0)
    }

    package var byteCount: Int { isSHA256 ? 32 : 20 }

    /// The first eight bytes, which sort as the hash does.
    package var leadingWord: UInt64 { words.0 }

    /// The first 63 bits, which sort as the hash does.
    package var leadingBits: Int { Int(words.0 >> 1) }

    /// Git's name for "no object".
    package var isZero: Bool { words == (0, 0, 0, 0) }

    package var description: String {
        withDigits { digits in String(unsafeUninitializedCapacity: digits.count) { $0.initialize(from: digits).1 } }
    }

    fileprivate func withDigits<Result>(_ body: (UnsafeRawBufferPointer) -> Result) -> Result {
        // The reverse of reading: the nibbles are spread over eight bytes, and those above nine become letters.
        func digits(of half: UInt64) -> UInt64 {
            var spread = (half | half << 16) & 0x0000_FFFF_0000_FFFF
            spread = (spread | spread << 8) & 0x00FF_00FF_00FF_00FF
            spread = (spread | spread << 4) & 0x0F0F_0F0F_0F0F_0F0F
            let isLetter = (spread &+ 0x0606_0606_0606_0606) >> 4 & 0x0101_0101_0101_0101
            return (spread &+ 0x3030_3030_3030_3030 &+ isLetter &* 39).bigEndian
        }
        func pair(_ word: UInt64) -> (UInt64, UInt64) { (digits(of: word >> 32), digits(of: word & 0xFFFF_FFFF)) }
        return withUnsafeBytes(of: (pair(words.0), pair(words.1), pair(words.2), pair(words.3))) {
            body(UnsafeRawBufferPointer(rebasing: $0.prefix(isSHA256 ? 64 : 40)))
        }
    }

    /// Whether `text` could be a hash or the start of one.
    package static func isAbbreviation(_ text: String) -> Bool {
        (4...64).contains(text.utf8.count) && text.utf8.allSatisfy(\.isHexDigit)
    }

    package static func == (left: ObjectID, right: ObjectID) -> Bool { left.words == right.words }

    package static func < (left: ObjectID, right: ObjectID) -> Bool { left.words < right.words }

    package func hash(into hasher: inout Hasher) { hasher.combine(words.0) }
}

extension [ObjectID] {
    /// Reads hashes that single spaces separate.
    package init?(spaced digits: UnsafeBufferPointer<UInt8>) {
        self = []
        guard append(spaced: digits) else { return nil }
    }

    /// Returns whether all were hashes.
    package mutating func append(spaced digits: UnsafeBufferPointer<UInt8>) -> Bool {
        let width = digits.count > 40 && digits[40] != .space ? 64 : 40
        for start in stride(from: 0, to: digits.count, by: width + 1) {
            guard let hash = ObjectID(digits: UnsafeBufferPointer(rebasing: digits[start...].prefix(width))) else {
                return false
            }
            append(hash)
        }
        return true
    }

    package var asLines: [UInt8] {
        var lines: [UInt8] = []
        for hash in self {
            hash.withDigits { lines += $0 }
            lines.append(.newline)
        }
        return lines
    }
}
