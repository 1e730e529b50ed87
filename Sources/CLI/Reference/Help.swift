enum Help {
    static let purpose = "Turns git history into a static site, CSV and JSON."
    static let sources = """
        A SOURCE is a clone (default: the current one), a clone URL, github:OWNER/NAME, a saved API response (*.json) \
        or another store (*.sqlite).
        """
    static let exitStatuses = "0 on success, 1 on failure, 2 on wrong usage, and 75 when trying later will help."

    /// With no command, the help for the whole program.
    static func text(for command: Command?) -> String {
        var lines = [command?.summary ?? purpose, ""]
        lines.append(
            "Usage: commitreport \(command?.rawValue ?? "[COMMAND]") \((command ?? .build).operands) [OPTIONS]"
                .replacing("  ", with: " "))
        lines +=
            ["", "Examples:"] + (command?.examples ?? Command.build.examples + Command.log.examples).map { "  " + $0 }
        if command == nil {
            lines += ["", "Commands:"] + Command.allCases.map { entry("\($0.rawValue) \($0.operands)", $0.summary) }
        }
        if (command ?? .build).takesSources { lines += [""] + wrapped(sources, width: 100) }
        for (title, options) in Option.groups {
            let shown = options.filter { $0.commands.contains(command ?? .build) }
            if !shown.isEmpty { lines += ["", title + ":"] + shown.map { entry($0.synopsis, $0.summary) } }
        }
        return (lines + ["", "The exit status is " + exitStatuses, ""]).joined(separator: "\n")
    }

    private static func entry(_ name: String, _ text: String) -> String {
        "  " + name + String(repeating: " ", count: max(1, 22 - name.count))
            + wrapped(text, width: 76).joined(separator: "\n" + String(repeating: " ", count: 24))
    }

    private static func wrapped(_ text: String, width: Int) -> [String] {
        text.split(separator: " ").reduce(into: []) { lines, word in
            if let last = lines.last, last.count + word.count < width {
                lines[lines.count - 1] += " " + word
            } else {
                lines.append(String(word))
            }
        }
    }
}
