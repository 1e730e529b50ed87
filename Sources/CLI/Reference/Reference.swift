import Diagnostics

/// The man page, the reference page of the docs and the shell completions, made from the table of options.
package enum Reference {
    private static let kinds = ["man": man, "markdown": markdown, "bash": bash, "zsh": zsh, "fish": fish]
    private static let commandNames = Command.allCases.map(\.rawValue).joined(separator: " ")

    package static func text(named kind: String) throws -> String {
        guard let lines = kinds[kind.lowercased()] else {
            throw Failure.usage(
                "there is no reference '\(kind)'",
                remedy: "Name one of: \(kinds.keys.sorted().joined(separator: ", ")).")
        }
        return lines.joined(separator: "\n") + "\n"
    }

    private static var man: [String] {
        func escaped(_ text: String) -> String {
            "\\&" + text.replacing("-", with: "\\-").replacing("…", with: "...").replacing("'", with: "\\(aq")
        }
        func entry(_ name: String, _ text: String) -> [String] { [".TP", "\\fB\(escaped(name))\\fR", escaped(text)] }
        var lines = [
            ".TH COMMITREPORT 1 \"\" \"commitreport \(Program.version)\"", ".SH NAME",
            "commitreport \\- \(Help.purpose.dropLast())",
        ]
        lines += [
            ".SH SYNOPSIS", ".B commitreport", "[COMMAND] [SOURCE...] [OPTIONS]", ".SH DESCRIPTION",
            escaped(Help.sources), ".SH COMMANDS",
        ]
        lines += Command.allCases.flatMap { entry("\($0.rawValue) \($0.operands)", $0.summary) } + [".SH OPTIONS"]
        lines += Option.groups.flatMap { [".SS \($0.title)"] + $0.options.flatMap { entry($0.synopsis, $0.summary) } }
        lines += [".SH EXAMPLES", ".nf"] + Command.allCases.flatMap(\.examples).map(escaped) + [".fi"]
        return lines + [".SH EXIT STATUS", Help.exitStatuses]
    }

    private static var markdown: [String] {
        func cell(_ text: String) -> String { text.replacing("*", with: "\\*") }
        var lines = ["| Command | Does |", "|---|---|"]
        lines += Command.allCases.map { "| `\("\($0.rawValue) \($0.operands)".trimmed)` | \(cell($0.summary)) |" }
        for (title, options) in Option.groups {
            lines +=
                ["", "### \(title)", "", "| Option | Meaning |", "|---|---|"]
                + options.map { "| `\($0.synopsis)` | \(cell($0.summary)) |" }
        }
        return lines
    }

    private static var bash: [String] {
        let values = Option.all.filter { !$0.choices.isEmpty }.map {
            "        --\($0.name)) words=\"\($0.choices.joined(separator: " "))\" ;;"
        }
        let others = Option.all.filter { $0.valueName != nil && $0.choices.isEmpty }.map { "--" + $0.name }.joined(
            separator: "|")
        let options = Command.allCases.map { command in
            "            \(command == .build ? "*" : command.rawValue)) words=\"\(command.options.map { "--" + $0.name }.joined(separator: " "))\" ;;"
        }
        return [
            "_commitreport() {", "    local words=\"\" current=${COMP_WORDS[COMP_CWORD]}",
            "    case ${COMP_WORDS[COMP_CWORD-1]} in",
        ]
            + values + ["        \(others)) ;;", "        *) if [[ $current == -* ]]; then case ${COMP_WORDS[1]} in"]
            + options.reversed()
            + [
                "           esac; elif ((COMP_CWORD == 1)); then words=\"\(commandNames)\"; fi ;;", "    esac",
                "    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))", "}",
                "complete -o default -F _commitreport commitreport",
            ]
    }

    private static var zsh: [String] {
        let options = Option.all.map { option in
            let action =
                option.choices.isEmpty
                ? (option.traits.contains(.path) ? "_files" : " ") : "(\(option.choices.joined(separator: " ")))"
            let value = option.valueName.map { ":\($0):\(action)" } ?? ""
            let help = option.summary.replacing(":", with: "\\:")
            return "  "
                + "\(option.traits.contains(.repeatable) ? "*" : "")--\(option.name)\(value.isEmpty ? "" : "=")[\(help)]\(value)"
                .shellQuoted + " \\"
        }
        return ["#compdef commitreport", "_arguments \\"] + options + [
            "  '1:command:(\(commandNames))' '*:source:_files'"
        ]
    }

    private static var fish: [String] {
        Command.allCases.map {
            "complete -c commitreport -n __fish_use_subcommand -a \($0.rawValue) -d \($0.summary.shellQuoted)"
        }
            + Option.all.map { option in
                let choices = option.choices.isEmpty ? "" : " -a '\(option.choices.joined(separator: " "))'"
                let value = option.valueName == nil ? "" : option.traits.contains(.path) ? " -r" : " -x"
                return "complete -c commitreport -l \(option.name)\(value)\(choices) -d \(option.summary.shellQuoted)"
            }
    }
}
