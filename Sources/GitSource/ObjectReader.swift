import Commits
import Diffing
import Foundation
import Platform
import Text

/// Streams objects from one `git cat-file` process.
final class ObjectReader {
    /// Memory for one object, used again and again.
    final class Object {
        /// Of a larger object only the number of lines is kept.
        static let sizeLimit = 4 << 20
        /// Git takes anything larger for binary.
        private static let textLimit = 512 << 20

        private var storage = UnsafeMutableRawBufferPointer.allocate(byteCount: 1 << 16, alignment: 16)
        private(set) var isBinary = false
        private var size = 0
        private var streamedLines = 0

        deinit { storage.deallocate() }

        var isWhole: Bool { size <= Self.sizeLimit }

        /// Valid until the object is filled again.
        var content: UnsafeRawBufferPointer { UnsafeRawBufferPointer(rebasing: storage[..<(isWhole ? size : 0)]) }

        var lineCount: Int { isWhole ? LineCounts.newlines(in: content) + Self.openLine(in: content) : streamedLines }

        func set(_ text: String) { fill(size: text.utf8.count) { $0.copyBytes(from: text.utf8) } }

        /// `read` must fill each buffer that it is given with the next bytes.
        fileprivate func fill(size: Int, read: (UnsafeMutableRawBufferPointer) throws -> Void) rethrows {
            if storage.count < min(size, Self.sizeLimit) {
                storage.deallocate()
                storage = .allocate(byteCount: min(2 * size, Self.sizeLimit), alignment: 16)
            }
            (self.size, isBinary, streamedLines) = (size, size > Self.textLimit, 0)
            for offset in stride(from: 0, to: size, by: storage.count) {
                let part = UnsafeMutableRawBufferPointer(rebasing: storage[..<min(storage.count, size - offset)])
                try read(part)
                if offset == 0, LineCounts.isBinary(UnsafeRawBufferPointer(part)) { isBinary = true }
                guard !isWhole else { return }
                streamedLines += LineCounts.newlines(in: UnsafeRawBufferPointer(part))
                if offset + part.count == size { streamedLines += Self.openLine(in: UnsafeRawBufferPointer(part)) }
            }
        }

        private static func openLine(in end: UnsafeRawBufferPointer) -> Int { end.last ?? .newline == .newline ? 0 : 1 }
    }

    private let process: Subprocess
    /// Small, so that most of a blob goes from the pipe straight into its object.
    private let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 1 << 12, alignment: 16)
    private var unread = 0..<0
    private var wasDrained = false

    init(_ objects: [ObjectID], git: Git) throws {
        process = try git.start(["cat-file", "--batch=%(objectsize)", "--buffer"], input: objects.asLines)
        process.widenOutput()
    }

    deinit { buffer.deallocate() }

    func readNext(into object: Object) throws {
        var header: [UInt8] = []
        while case let byte = try nextByte(), byte != .newline { header.append(byte) }
        guard let size = Int(header[...].text), size >= 0 else { throw Git.failure(of: "cat-file", [header[...].text]) }
        try object.fill(size: size) { part in
            var filled = min(part.count, unread.count)
            part.copyMemory(from: UnsafeRawBufferPointer(rebasing: buffer[unread.prefix(filled)]))
            unread = unread.dropFirst(filled)
            while filled < part.count {
                filled += try read(into: UnsafeMutableRawBufferPointer(rebasing: part[filled...]))
            }
        }
        _ = try nextByte()
    }

    /// Checks that git met no error, such as a damaged object whose bytes it still sent.
    func finish() throws { try Git.check(process.wait(), of: "cat-file") }

    private func nextByte() throws -> UInt8 {
        if unread.isEmpty { unread = 0..<(try read(into: buffer)) }
        return buffer[unread.removeFirst()]
    }

    private func read(into destination: UnsafeMutableRawBufferPointer) throws -> Int {
        // Waking for each of git's small writes costs more than the copying, so an empty pipe gets time to fill.
        if wasDrained { usleep(300) }
        let count = try process.output.read(into: destination)
        wasDrained = count < destination.count
        guard count > 0 else {
            throw Git.failure(of: "cat-file", process.wait().errorLines + ["its output is cut short"])
        }
        return count
    }
}
