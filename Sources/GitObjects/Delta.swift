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
        let size = resultSize
        var isSound = false
        let result = [UInt8](unsafeUninitializedCapacity: size) { result, count in
            isSound = base.withUnsafeBufferPointer { fill(result.extracting(..<size), from: $0) }
            count = isSound ? size : 0
        }
        return isSound ? result : nil
    }

    /// Returns whether the instructions filled `result` exactly.
    private mutating func fill(_ result: UnsafeMutableBufferPointer<UInt8>, from base: UnsafeBufferPointer<UInt8>)
        -> Bool
    {
        var filled = 0
        func append(_ range: Range<Int>, of source: UnsafeBufferPointer<UInt8>) -> Bool {
            guard !range.isEmpty, range.upperBound <= source.count, range.count <= result.count - filled else {
                return false
            }
            filled += result.extracting(filled...).initialize(fromContentsOf: source.extracting(range))
            return true
        }
        while let instruction = nextByte() {
            if instruction >= Self.highBit {
                guard let start = nextNumber(presentBytes: instruction & 0b1111),
                    let length = nextNumber(presentBytes: instruction >> 4 & 0b111),
                    append(start..<start + (length == 0 ? Self.defaultCopyLength : length), of: base)
                else { return false }
            } else {
                let inserted = position..<position + Int(instruction)
                guard bytes.withUnsafeBufferPointer({ append(inserted, of: $0) }) else { return false }
                position = inserted.upperBound
            }
        }
        return filled == result.count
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
