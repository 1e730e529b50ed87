/// What git knows of a file when it looks for renames: how many bytes it has of each *piece*. A piece is a line, or 64
/// bytes of a longer one. Pieces are told apart by a small hash, whose collisions count, so it must be git's.
package struct ContentSketch {
    /// The similarity of equal files.
    package static let fullScore = 60000

    private static let pieceLimit = 64
    private static let hashModulus: UInt32 = 107_927
    private static let upperHalfFactor: UInt32 = 0x61
    private static let bitsPerByte: UInt64 = 7

    package let size: Int
    /// In order of hash, each hash once.
    private var pieces: [(hash: UInt32, byteCount: UInt32)] = []

    /// `content` is under 2 GiB. Before version 2.44, git overlooked a last piece that no line feed ends.
    package init(_ content: [UInt8], countsOpenEnd: Bool) {
        let size = content.count
        self.size = size
        let isText = !LineCounts.isBinary(content)
        // Each holds a hash in its upper half and a length in its lower, so that they sort quickly.
        var found: [UInt64] = []
        var state: UInt64 = 0
        var length = 0
        var index = 0
        while index < size {
            let byte = content[index]
            index += 1
            if byte == UInt8(ascii: "\r"), isText, index < size, content[index] == UInt8(ascii: "\n") { continue }
            // The state turns by seven bits, and the byte is added to its lower half without a carry.
            let turned = state << Self.bitsPerByte | state >> (64 - Self.bitsPerByte)
            state = turned & ~UInt64(UInt32.max) | UInt64(UInt32(truncatingIfNeeded: turned) &+ UInt32(byte))
            length += 1
            guard length == Self.pieceLimit || byte == UInt8(ascii: "\n") || (index == size && countsOpenEnd) else {
                continue
            }
            let hash = UInt32(truncatingIfNeeded: state) &+ UInt32(state >> 32) &* Self.upperHalfFactor
            found.append(UInt64(hash % Self.hashModulus) << 32 | UInt64(length))
            state = 0
            length = 0
        }
        for piece in found.sorted() {
            let hash = UInt32(piece >> 32)
            if pieces.last?.hash != hash { pieces.append((hash, 0)) }
            pieces[pieces.count - 1].byteCount += UInt32(truncatingIfNeeded: piece)
        }
    }

    /// The share of the larger file that both have, from 0 to `fullScore`.
    package func similarity(to other: ContentSketch) -> Int {
        var shared = 0
        var own = 0
        var others = 0
        // Which list is behind cannot be predicted, so both move by arithmetic and not by branches.
        while own < pieces.count, others < other.pieces.count {
            let left = pieces[own]
            let right = other.pieces[others]
            shared &+= left.hash == right.hash ? Int(min(left.byteCount, right.byteCount)) : 0
            own &+= left.hash <= right.hash ? 1 : 0
            others &+= left.hash >= right.hash ? 1 : 0
        }
        return shared * Self.fullScore / max(1, size, other.size)
    }
}
