import Diagnostics
import Foundation

/// A running program. Foundation's `Process` takes about 50 ms to notice an exit, which a nightly run cannot spare.
package final class Subprocess {
    package struct Ending: Sendable {
        package let succeeded: Bool
        package let errorLines: [String]
    }

    package struct NotInstalled: Error {}

    private static let running = Serialized<Set<pid_t>>([])

    package let output: OpenFile
    private let identifier: pid_t
    private let errors: Background<[UInt8]>
    private var openInput: OpenFile?
    private var hasEnded = false

    /// Starts the program. Its input is fed and its errors are drained meanwhile, so that no pipe can fill up. With
    /// nil for `input`, that stays open for `send`.
    package init(_ arguments: [String], environment: [String: String], input: [UInt8]? = []) throws {
        // Under the lock, no other thread can spawn between our creating a pipe and marking it close-on-exec.
        let (identifier, toInput, fromOutput, fromErrors) = try Self.running.update { running in
            let input = try Self.pipe()
            let output = try Self.pipe()
            let errors = try Self.pipe()
            let identifier = try Self.spawn(arguments, environment, [input.reading, output.writing, errors.writing])
            running.insert(identifier)
            return (identifier, input.writing, output.reading, errors.reading)
        }
        self.identifier = identifier
        output = fromOutput
        errors = Background { try fromErrors.readToEnd() }
        if input == nil { openInput = toInput }
        if let input, !input.isEmpty {
            let pending = Serialized<OpenFile?>(toInput)
            _ = Background { try input.withUnsafeBytes { bytes in try pending.update { $0.take() }?.write(bytes) } }
        }
    }

    deinit {
        guard !hasEnded else { return }
        kill(identifier, SIGKILL)
        _ = wait()
    }

    /// Writes to the input of a program that was started without one. Throws `ClosedPipe` if it has ended.
    package func send(_ bytes: [UInt8]) throws {
        guard let openInput else { throw ClosedPipe() }
        try bytes.withUnsafeBytes(openInput.write)
    }

    /// A program whose status cannot be learned has not succeeded.
    package func wait() -> Ending {
        openInput = nil
        var status: Int32 = 0
        var waitError: Int32
        repeat {
            waitError = waitpid(identifier, &status, 0) < 0 ? errno : 0
        } while waitError == EINTR
        hasEnded = true
        Self.running.update { _ = $0.remove(identifier) }
        let text = String(decoding: (try? errors.value()) ?? [], as: UTF8.self)
        var lines = text.split(whereSeparator: \.isNewline).map(String.init)
        if status & 0x7F != 0 { lines.append("ended by signal \(status & 0x7F)") }
        if waitError != 0 { lines.append("its exit status is unknown: \(String(cString: strerror(waitError)))") }
        return Ending(succeeded: status == 0 && waitError == 0, errorLines: lines)
    }

    /// Makes an interrupt end our children with us, and makes a closed pipe or a full quota an error, not a signal.
    /// Call it before any thread starts, since threads inherit the signals that it blocks.
    package static func handleSignals() {
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        // If whoever started us ignores this signal, the system discards our children's exit statuses.
        signal(SIGCHLD, SIG_DFL)
        var interrupts = signalSet([SIGINT, SIGTERM])
        pthread_sigmask(SIG_BLOCK, &interrupts, nil)
        _ = Background {
            var interrupts = signalSet([SIGINT, SIGTERM])
            var number: Int32 = 0
            while sigwait(&interrupts, &number) != 0 {}
            // The lock is never released, so that no further child can start.
            running.update { children in
                for child in children { kill(child, SIGTERM) }
                signal(number, SIG_DFL)
                pthread_sigmask(SIG_UNBLOCK, &interrupts, nil)
                raise(number)
            }
        }
    }

    private static func signalSet(_ numbers: [Int32]) -> sigset_t {
        var set = sigset_t()
        sigemptyset(&set)
        for number in numbers { sigaddset(&set, number) }
        return set
    }

    private static func pipe() throws -> (reading: OpenFile, writing: OpenFile) {
        var ends: [Int32] = [0, 0]
        guard Foundation.pipe(&ends) == 0 else { throw Failure.system("create", "a pipe") }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        return (OpenFile(descriptor: ends[0], name: "a pipe"), OpenFile(descriptor: ends[1], name: "a pipe"))
    }

    private static func spawn(_ arguments: [String], _ environment: [String: String], _ streams: [OpenFile]) throws
        -> pid_t
    {
        #if canImport(Darwin)
            var actions: posix_spawn_file_actions_t?
            var attributes: posix_spawnattr_t?
        #else
            var actions = posix_spawn_file_actions_t()
            var attributes = posix_spawnattr_t()
        #endif
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        let argumentList = arguments.map { strdup($0) }
        let variableList = environment.map { strdup("\($0)=\($1)") }
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
            for string in argumentList + variableList { free(string) }
            withExtendedLifetime(streams) {}
        }
        for (number, stream) in streams.enumerated() {
            posix_spawn_file_actions_adddup2(&actions, stream.descriptor, Int32(number))
        }
        // Children would otherwise inherit the signals that we ignore or block.
        var restored = signalSet([SIGPIPE, SIGXFSZ, SIGINT, SIGTERM])
        var blocked = signalSet([])
        posix_spawnattr_setsigdefault(&attributes, &restored)
        posix_spawnattr_setsigmask(&attributes, &blocked)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK))

        var identifier: pid_t = 0
        let program = arguments.first ?? ""
        switch posix_spawnp(&identifier, program, &actions, &attributes, argumentList + [nil], variableList + [nil]) {
        case 0: return identifier
        case ENOENT: throw NotInstalled()
        case let code: throw Failure.system("run", program, code: code)
        }
    }
}
