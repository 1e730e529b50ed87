import Foundation

/// Shows long output a screen at a time.
package enum Pager {
    /// These options leave short output on the screen, and pass colours through.
    private static let usual = "if command -v less >/dev/null; then exec less -FRX; else exec cat; fi"

    /// `command` is for the shell. Standard output is used as it is if that is empty, or is no terminal.
    package static func writing(through command: String?, _ body: (OpenFile) throws -> Void) throws {
        guard OpenFile.standardOutput.isTerminal, command != "", let pipe = popen(command ?? usual, "w") else {
            return try body(.standardOutput)
        }
        defer { pclose(pipe) }
        try body(OpenFile(descriptor: dup(fileno(pipe)), name: "the pager"))
    }
}
