import Platform
import Text

/// A file that is written a block at a time.
package final class OutputStream {
    private static let blockSize = 1 << 16

    let buffer = TextBuffer()
    /// False for standard output.
    let isFile: Bool
    let isTerminal: Bool
    private let file: OpenFile
    private var checksum = Checksum()

    private init(_ file: OpenFile) {
        self.file = file
        isFile = file !== OpenFile.standardOutput
        isTerminal = file.isTerminal
    }

    /// Returns the checksum of what was written.
    @discardableResult package static func writing(to file: OpenFile, _ body: (OutputStream) throws -> Void) throws
        -> Int
    {
        let stream = OutputStream(file)
        try body(stream)
        try stream.flush()
        return stream.checksum.value
    }

    package static func checksum(ofFileAt path: String) throws -> Int {
        var checksum = Checksum()
        try OpenFile.reading(path).forEachBlock { checksum.add($0) }
        return checksum.value
    }

    func copy(from source: OpenFile) throws {
        var block = [UInt8](repeating: 0, count: Self.blockSize)
        while case let count = try block.withUnsafeMutableBytes(source.read), count > 0 {
            buffer.append(block[..<count])
            try flushIfFull()
        }
    }

    /// Call it between rows.
    func flushIfFull() throws { if buffer.count >= Self.blockSize { try flush() } }

    private func flush() throws {
        try buffer.withBytes { bytes in
            checksum.add(bytes)
            try file.write(bytes)
        }
        buffer.removeAll()
    }
}
