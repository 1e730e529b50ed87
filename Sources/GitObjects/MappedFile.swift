import Foundation
import Platform

/// A file's bytes in memory. They stay readable after the file is deleted, as `git gc` does to packs.
final class MappedFile: Sendable {
    /// The system answers a read beyond the end of a file that has shrunk with a signal, from which there is no way
    /// back. The run ends as if it were killed, which loses nothing, and says why.
    private static let reportsShrinking: Void = {
        signal(SIGBUS) { _ in
            let message: StaticString = """
                error: a file was cut short or became unreadable while it was being read
                Check the clone with 'git fsck', then run again.

                """
            _ = write(STDERR_FILENO, message.utf8Start, message.utf8CodeUnitCount)
            _exit(1)
        }
    }()

    /// Valid for as long as this object lives. Never written to.
    private nonisolated(unsafe) let all: UnsafeRawBufferPointer

    /// Nil if the file is missing, empty or cannot be mapped.
    init?(path: String) {
        guard Files.isRegular(path), let file = try? OpenFile(path: path, flags: O_RDONLY) else { return nil }
        defer { withExtendedLifetime(file) {} }
        let size = Int(lseek(file.descriptor, 0, SEEK_END))
        guard size > 0, let start = mmap(nil, size, PROT_READ, MAP_PRIVATE, file.descriptor, 0), start != MAP_FAILED
        else { return nil }
        Self.reportsShrinking
        all = UnsafeRawBufferPointer(start: start, count: size)
    }

    deinit { munmap(UnsafeMutableRawPointer(mutating: all.baseAddress), all.count) }

    var count: Int { all.count }

    /// The big-endian number at `offset`; nil if that lies outside the file.
    func number<Number: FixedWidthInteger & BitwiseCopyable>(_: Number.Type, at offset: Int) -> Number? {
        guard offset >= 0, offset <= count - MemoryLayout<Number>.size else { return nil }
        return Number(bigEndian: all.loadUnaligned(fromByteOffset: offset, as: Number.self))
    }

    /// Lends `body` the `length` bytes at `offset`; nil if they lie outside the file.
    func withBytes<Result>(at offset: Int, length: Int, _ body: (UnsafeRawBufferPointer) -> Result?) -> Result? {
        guard offset >= 0, length >= 0, offset <= count - length else { return nil }
        return withExtendedLifetime(self) { body(UnsafeRawBufferPointer(rebasing: all[offset..<offset + length])) }
    }
}
