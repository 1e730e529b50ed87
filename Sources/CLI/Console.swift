import Diagnostics
import Platform
import Rendering
import Reporting
import Text

/// Everything but data goes to standard error, through here.
struct Console: Narrator {
    private static let isTerminal = OpenFile.standardError.isTerminal && Program.environment["TERM"] != "dumb"
    private static let clearLine = isTerminal ? "\r\u{1B}[K" : ""

    let isQuiet: Bool
    let isVerbose: Bool

    static func usesColour(on file: OpenFile) -> Bool {
        file.isTerminal && Program.environment["NO_COLOR", default: ""].isEmpty && Program.environment["TERM"] != "dumb"
    }

    /// For text that we wrote ourselves, or have made safe.
    static func print(_ text: String) throws { try OpenFile.standardOutput.write(text) }

    /// Pads every column but the last.
    static func print(table: [[String]], rightAligned: Range<Int> = 0..<0) throws {
        let widths = table[0].indices.dropLast().map { column in table.map { $0[column].count }.max() ?? 0 } + [0]
        let lines = table.map { cells in
            cells.enumerated().map { column, cell in
                let padding = String(repeating: " ", count: max(0, widths[column] - cell.count))
                return rightAligned.contains(column) ? padding + cell : cell + padding
            }
        }
        try print(lines.map { $0.joined(separator: "  ") + "\n" }.joined())
    }

    static func report(_ failure: Failure) { write(failure.lines.map { $0.forTerminal() }.joined(separator: "\n")) }

    func say(_ line: String) { if !isQuiet { Self.write(line.forTerminal()) } }

    func warn(_ line: String) { Self.write("warning: " + line.forTerminal()) }

    func explain(_ line: String) { if isVerbose { Self.write(line.forTerminal()) } }

    func report(_ failure: Failure) { Self.report(failure) }

    func trace(_ line: String) { Self.write(line.forTerminal(keeping: "\n")) }

    /// Runs a stage with a bar on a terminal, and elsewhere a plain line now and then.
    @discardableResult func stage<Result>(_ name: String, _ work: (@escaping Progress) throws -> Result) rethrows
        -> Result
    {
        let start = ContinuousClock.now
        let nextUpdate = Serialized(start + (Self.isTerminal ? .milliseconds(150) : .seconds(1)))
        defer {
            if Self.isTerminal, !isQuiet { try? OpenFile.standardError.write(Self.clearLine) }
            if isVerbose {
                Self.write("\(name.forTerminal()): \(Int((ContinuousClock.now - start) / .milliseconds(1)).grouped) ms")
            }
        }
        return try work { done, total in
            let isDue = nextUpdate.update { next in
                guard !isQuiet, .now >= next else { return false }
                next = .now + (Self.isTerminal ? .milliseconds(80) : .seconds(15))
                return true
            }
            if isDue { Self.show(name.forTerminal(), done: done, total: total) }
        }
    }

    private static func show(_ name: String, done: Int, total: Int?) {
        let count = done.grouped + (total.map { " of \($0.grouped)" } ?? "")
        guard isTerminal else { return write("\(name): \(count)") }
        let bar = total.map { total in
            let filled = min(24, 24 * done / max(1, total))
            return String(repeating: "━", count: filled) + String(repeating: "╌", count: 24 - filled) + " "
        }
        try? OpenFile.standardError.write("\(clearLine)\(name.prefix(30)) \(bar ?? "")\(count)")
    }

    private static func write(_ text: String) { try? OpenFile.standardError.write(clearLine + text + "\n") }
}
