/// A summary of a file's bytes, the same however they are cut into blocks. It detects edits; it is no signature.
package struct Checksum {
    private static let wordSize = MemoryLayout<UInt64>.size

    /// Two running sums, as in Fletcher's checksum, of each word after mixing. The second makes their order count.
    private var sum: UInt64 = 0
    private var sumOfSums: UInt64 = 0
    /// The bytes of a word that the next block will finish.
    private var pending: [UInt8] = []

    package init() {}

    package var value: Int { digest.value }

    package var digest: Digest {
        var digest = Digest()
        for number in [sum, sumOfSums] { digest.add(Int(truncatingIfNeeded: number)) }
        for byte in pending { digest.add(Int(byte)) }
        return digest
    }

    package mutating func add(_ bytes: UnsafeRawBufferPointer) {
        let missing = pending.isEmpty ? 0 : min(bytes.count, Self.wordSize - pending.count)
        pending += bytes[..<missing]
        if pending.count == Self.wordSize {
            add(word: pending.withUnsafeBytes { $0.loadUnaligned(as: UInt64.self) })
            pending = []
        }
        let end = bytes.count - (bytes.count - missing) % Self.wordSize
        for offset in stride(from: missing, to: end, by: Self.wordSize) {
            add(word: bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
        }
        pending += bytes[end...]
    }

    private mutating func add(word: UInt64) {
        let product = (word.littleEndian ^ 0x243F_6A88_85A3_08D3).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
        sum &+= product.high ^ product.low
        sumOfSums &+= sum
    }
}
