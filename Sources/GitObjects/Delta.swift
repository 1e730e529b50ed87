/// Instructions that make an object from another, its base: "copy these bytes of the base" and "insert these bytes".
struct Delta {
    /// Set in an instruction that copies, and in each byte of a size but the last.
    private static let highBit: UInt8 = 0x80
    /// What a length of zero stands for.
    private static let defaultCopyLength = 0x10000
    private static let sizeBitLimit = 56

    private(set) var resultSize = 0
    private var baseSize = 0
    private let bytes: [UInt8]
    private var position = 0

    /// Nil unless `bytes` begin with two sizes.
    init?(_ bytes: [UInt8]) {
        self.bytes = bytes
        guard let baseSize = nextSize(), let resultSize = nextSize() else { return nil }
        self.baseSize = baseSize
        self.resultSize = resultSize
    }

    /// Nil if an instruction is malformed or reaches outside the base, or if the sizes are not as announced.
    consuming func applied(to base: [UInt8]) -> [UInt8]? {
        guard base.count == baseSize else { return nil }
        var result: [UInt8] = []
        result.reserveCapacity(resultSize)
        while let instruction = nextByte() {
            let room = resultSize - result.count
            if instruction >= Self.highBit {
                guard let start = nextNumber(presentBytes: instruction & 0b1111),
                    let stated = nextNumber(presentBytes: instruction >> 4 & 0b111)
                else { return nil }
                let length = stated == 0 ? Self.defaultCopyLength : stated
                guard length <= room, start + length <= base.count else { return nil }
                base.withUnsafeBufferPointer { result += $0.extracting(start..<start + length) }
            } else {
                let length = Int(instruction)
                guard length > 0, length <= room, position + length <= bytes.count else { return nil }
                bytes.withUnsafeBufferPointer { result += $0.extracting(position..<position + length) }
                position += length
            }
        }
        return result.count == resultSize ? result : nil
    }

    private mutating func nextByte() -> UInt8? {
        guard position < bytes.count else { return nil }
        position += 1
        return bytes[position - 1]
    }

    private mutating func nextSize() -> Int? {
        var size = 0
        for shift in stride(from: 0, to: Self.sizeBitLimit, by: 7) {
            guard let byte = nextByte() else { return nil }
            size |= Int(byte & ~Self.highBit) << shift
            if byte < Self.highBit { return size }
        }
        return nil
    }

    /// A little-endian number whose bytes are zero, and left out, unless their bit is set in `presentBytes`.
    @inline(__always) private mutating func nextNumber(presentBytes: UInt8) -> Int? {
        var number = 0
        var rest = presentBytes
        while rest != 0 {
            guard let byte = nextByte() else { return nil }
            number |= Int(byte) &<< (8 * rest.trailingZeroBitCount)
            rest &= rest - 1
        }
        return number
    }
}
