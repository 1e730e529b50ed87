import Foundation

/// A view of a file's bytes, or of whole lines of it. A line includes its terminator.
struct Text {
    private static let newline = UInt8(ascii: "\n")

    let start: UnsafeRawPointer
    let count: Int

    init(_ bytes: UnsafeRawBufferPointer) {
        self.init(start: bytes.baseAddress ?? UnsafeRawPointer(("" as StaticString).utf8Start), count: bytes.count)
    }

    private init(start: UnsafeRawPointer, count: Int) {
        self.start = start
        self.count = count
    }

    subscript(range: Range<Int>) -> Text { Text(start: start + range.lowerBound, count: range.count) }

    private func byte(at offset: Int) -> UInt8 { start.load(fromByteOffset: offset, as: UInt8.self) }

    private func word(at offset: Int) -> UInt64 { start.loadUnaligned(fromByteOffset: offset, as: UInt64.self) }

    private func block(at offset: Int) -> SIMD4<UInt64> {
        start.loadUnaligned(fromByteOffset: offset, as: SIMD4<UInt64>.self)
    }

    var newlineCount: Int {
        var total = 0
        var offset = 0
        let ones: UInt64 = 0x0101_0101_0101_0101
        let low: UInt64 = 0x7F7F_7F7F_7F7F_7F7F
        while offset + 8 <= count {
            // Each byte of `lanes` counts for itself, and all eight together stay under 256.
            var lanes: UInt64 = 0
            for _ in 0..<min(31, (count - offset) / 8) {
                let difference = word(at: offset) ^ (ones &* UInt64(Self.newline))
                lanes &+= (~((difference & low) &+ low | difference) >> 7) & ones
                offset &+= 8
            }
            total &+= Int(truncatingIfNeeded: (lanes &* ones) >> 56)
        }
        return total + (offset..<count).count { byte(at: $0) == Self.newline }
    }

    var lineCount: Int { newlineCount + (isLineStart(count) ? 0 : 1) }

    func isLineStart(_ offset: Int) -> Bool { offset == 0 || byte(at: offset - 1) == Self.newline }

    /// Where the line that holds `offset` ends.
    func endOfLine(from offset: Int) -> Int {
        memchr(start + offset, Int32(Self.newline), count - offset).map { start.distance(to: $0) + 1 } ?? count
    }

    /// The length of the whole lines that both texts begin with.
    func commonHead(with other: Text) -> Int {
        let limit = min(count, other.count)
        var length = 0
        while length &+ 32 <= limit, Self.isZero(block(at: length) ^ other.block(at: length)) {
            length &+= 32
            // The C library has wider instructions, which repay the call once a run looks long.
            while length % 512 == 0, length &+ 512 <= limit, memcmp(start + length, other.start + length, 512) == 0 {
                length &+= 512
            }
        }
        while length + 8 <= limit {
            let equalBits = UInt64(littleEndian: word(at: length) ^ other.word(at: length)).trailingZeroBitCount
            length += equalBits / 8
            if equalBits < 64 { break }
        }
        while length < limit, byte(at: length) == other.byte(at: length) { length += 1 }
        if length == count, length == other.count { return length }
        while !isLineStart(length) { length -= 1 }
        return length
    }

    /// How many bytes both texts end with.
    func commonSuffixLength(with other: Text) -> Int {
        let limit = min(count, other.count)
        var length = 0
        while length + 32 <= limit,
            Self.isZero(block(at: count - length - 32) ^ other.block(at: other.count - length - 32))
        {
            length += 32
        }
        while length < limit, byte(at: count - length - 1) == other.byte(at: other.count - length - 1) { length += 1 }
        return length
    }

    /// The length of the whole lines that both texts end with.
    func commonTail(with other: Text) -> Int {
        let length = commonSuffixLength(with: other)
        if isLineStart(count - length), other.isLineStart(other.count - length) { return length }
        return count - endOfLine(from: count - length)
    }

    func equals(_ other: Text) -> Bool { count == other.count && memcmp(start, other.start, count) == 0 }

    var hash: UInt32 { UInt32(truncatingIfNeeded: wideHash >> 32) }

    private var wideHash: UInt64 {
        func mix(_ hash: UInt64, _ word: UInt64) -> UInt64 {
            let product = (hash ^ word).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
            return product.high ^ product.low
        }
        var hash = UInt64(truncatingIfNeeded: count)
        guard count >= 8 else { return mix(hash, (0..<count).reduce(0) { ($0 | UInt64(byte(at: $1))) << 8 }) }
        var offset = 0
        while offset + 8 < count {
            hash = mix(hash, word(at: offset))
            offset += 8
        }
        return mix(hash, word(at: count - 8))
    }

    private static func isZero(_ block: SIMD4<UInt64>) -> Bool { (block[0] | block[1]) | (block[2] | block[3]) == 0 }
}
