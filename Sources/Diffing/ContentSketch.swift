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
    private var pieces: [(hash: UInt32, byteCount: Int)] = []

    /// Before version 2.44, git overlooked a last piece that no line feed ends.
    package init(_ content: [UInt8], countsOpenEnd: Bool) {
        size = content.count
        let isText = !LineCounts.isBinary(content)
        // Each holds a hash in its upper half and a length in its lower, so that they sort quickly.
        var found: [UInt64] = []
        var state: UInt64 = 0
        var length = 0
        func endPiece() {
            let hash = UInt32(truncatingIfNeeded: state) &+ UInt32(state >> 32) &* Self.upperHalfFactor
            found.append(UInt64(hash % Self.hashModulus) << 32 | UInt64(length))
            state = 0
            length = 0
        }
        for (index, byte) in content.enumerated() {
            if byte == UInt8(ascii: "\r"), isText, index + 1 < size, content[index + 1] == UInt8(ascii: "\n") {
                continue
            }
            // The state turns by seven bits, and the byte is added to its lower half without a carry.
            let turned = state << Self.bitsPerByte | state >> (64 - Self.bitsPerByte)
            state = turned & ~UInt64(UInt32.max) | UInt64(UInt32(truncatingIfNeeded: turned) &+ UInt32(byte))
            length += 1
            if length == Self.pieceLimit || byte == UInt8(ascii: "\n") { endPiece() }
        }
        if length > 0, countsOpenEnd { endPiece() }
        for piece in found.sorted() {
            let hash = UInt32(piece >> 32)
            if pieces.last?.hash != hash { pieces.append((hash, 0)) }
            pieces[pieces.count - 1].byteCount += Int(UInt32(truncatingIfNeeded: piece))
        }
    }

    /// The share of the larger file that both have, from 0 to `fullScore`.
    package func similarity(to other: ContentSketch) -> Int {
        var shared = 0
        var rest = other.pieces.startIndex
        for piece in pieces {
            while rest < other.pieces.endIndex, other.pieces[rest].hash < piece.hash { rest += 1 }
            guard rest < other.pieces.endIndex, other.pieces[rest].hash == piece.hash else { continue }
            shared += min(piece.byteCount, other.pieces[rest].byteCount)
        }
        return shared * Self.fullScore / max(1, size, other.size)
    }
}
