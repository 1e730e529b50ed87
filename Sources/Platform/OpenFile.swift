import Diagnostics
import Foundation

/// Whoever read our output has stopped reading, as `head` does.
package struct ClosedPipe: Error {}

/// A file descriptor that closes itself, and whose errors name the file.
package final class OpenFile: Sendable {
    package let descriptor: Int32
    package let name: String

    package static let standardOutput = OpenFile(descriptor: STDOUT_FILENO, name: "standard output")
    package static let standardError = OpenFile(descriptor: STDERR_FILENO, name: "standard error")

    package init(descriptor: Int32, name: String) {
        self.descriptor = descriptor
        self.name = name
    }

    package convenience init(path: String, flags: Int32) throws {
        let descriptor = open(path, flags | O_CLOEXEC, 0o666)
        guard descriptor >= 0 else { throw Failure.system("open", path) }
        self.init(descriptor: descriptor, name: path)
    }

    package static func reading(_ path: String) throws -> OpenFile { try OpenFile(path: path, flags: O_RDONLY) }

    /// For a pipe or a device that already exists.
    package static func writing(_ path: String) throws -> OpenFile { try OpenFile(path: path, flags: O_WRONLY) }

    deinit { close(descriptor) }

    package var isTerminal: Bool { isatty(descriptor) == 1 }

    package func write(_ bytes: UnsafeRawBufferPointer) throws {
        var rest = bytes
        while !rest.isEmpty {
            let written = Foundation.write(descriptor, rest.baseAddress, rest.count)
            if written >= 0 {
                rest = UnsafeRawBufferPointer(rebasing: rest[written...])
            } else if errno == EPIPE {
                throw ClosedPipe()
            } else if errno == EAGAIN {
                // A pipe that we inherit may be non-blocking.
                var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
                poll(&request, 1, -1)
            } else if errno != EINTR {
                throw Failure.system("write", name)
            }
        }
    }

    package func write(_ text: String) throws {
        var text = text
        try text.withUTF8 { try write(UnsafeRawBufferPointer($0)) }
    }

    /// Reads what is there, waiting for at least one byte. Zero means the end.
    package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        while true {
            let count = Foundation.read(descriptor, buffer.baseAddress, buffer.count)
            if count >= 0 { return count }
            if errno != EINTR { throw Failure.system("read", name) }
        }
    }

    package func forEachBlock(_ body: (UnsafeRawBufferPointer) -> Void) throws {
        try withUnsafeTemporaryAllocation(byteCount: 1 << 16, alignment: 1) { block in
            while case let count = try read(into: block), count > 0 {
                body(UnsafeRawBufferPointer(rebasing: block[..<count]))
            }
        }
    }

    package func readToEnd() throws -> [UInt8] {
        var bytes: [UInt8] = []
        try forEachBlock { bytes += $0 }
        return bytes
    }

    /// Takes the file's lock, which ends with this object or this process. Calls `waiting` if another run has it.
    package func lock(waiting: () -> Void) throws {
        if flock(descriptor, LOCK_EX | LOCK_NB) == 0 { return }
        waiting()
        while flock(descriptor, LOCK_EX) != 0 {
            if errno != EINTR { throw Failure.system("lock", name) }
        }
    }
}

extension Failure {
    /// The failure of the system call that was just made.
    package static func system(_ action: String, _ path: String, code: Int32 = errno) -> Failure {
        let remedy =
            switch code {
            case ENOSPC, EDQUOT, EFBIG: "Free some disk space, then run the same command again."
            case EACCES, EPERM, EROFS: "Change its permissions, or choose another path."
            case ENOENT: "Check the path."
            default: "Check the path, then run the same command again."
            }
        return Failure("cannot \(action) \(path): \(String(cString: strerror(code)))", remedy: remedy)
    }
}
