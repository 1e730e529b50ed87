import Commits
import Diagnostics
import Platform
import Reporting
import Text

/// The command line, sorted into a command, its operands and its options.
struct Arguments {
    private static let shortNames = [
        "-h": "help", "-n": "limit", "-o": "output", "-q": "quiet", "-v": "verbose", "-V": "version",
    ]

    let typed: [String]
    private(set) var command = Command.build
    private(set) var isCommandNamed = false
    private(set) var operands: [String] = []
    private(set) var values = OptionValues()

    init(_ typed: [String]) throws {
        self.typed = typed
        var rest = typed[...]
        while let word = rest.popFirst() {
            if word == "--" {
                operands += rest
                break
            } else if let count = Self.count(asGitWritesIt: word) {
                values[.limit] = [count]
            } else if word.utf8.first == .ascii("-"), word != "-" {
                try readOption(word, from: &rest)
            } else {
                try readOperand(word)
            }
        }
        if let stray = Option.all.first(where: { values.has($0) && !$0.commands.contains(command) }), !values.has(.help)
        {
            let owners = Command.allCases.filter(stray.commands.contains).map(\.rawValue).joined(separator: ", ")
            throw Failure.usage("'\(command.rawValue)' has no option --\(stray.name)", remedy: "It is for: \(owners).")
        }
        if command.operands.isEmpty, let stray = operands.first {
            throw Failure.usage(
                "'\(command.rawValue)' does not take '\(stray)'",
                remedy: "See 'commitreport \(command.rawValue) --help'.")
        }
    }

    /// The number in `-5` or `-n5`.
    private static func count(asGitWritesIt word: String) -> String? {
        guard word.hasPrefix("-") else { return nil }
        let digits = word.bytes.dropFirst(word.hasPrefix("-n") ? 2 : 1)
        return !digits.isEmpty && digits.allSatisfy(\.isDigit) ? digits.text : nil
    }

    private mutating func readOperand(_ word: String) throws {
        if command != .who, !OpenSource.isAddress(word) { try Period.refuseRange(word) }
        guard !isCommandNamed, operands.isEmpty else { return operands.append(word) }
        if let named = Command(rawValue: word) {
            command = named
            isCommandNamed = true
        } else if word == "help" {
            values[.help] = ["true"]
        } else if Files.exists(word) || word.contains(where: "/:.".contains) {
            operands.append(word)
        } else {
            throw Failure.usage(
                "'\(word)' is neither a command nor a folder",
                remedy: Suggestion.question(for: word, among: Command.allCases.map(\.rawValue)))
        }
    }

    private mutating func readOption(_ word: String, from rest: inout ArraySlice<String>) throws {
        let bytes = word.bytes
        let head = bytes.prefix { $0 != .ascii("=") }
        let name = Self.shortNames[head.text] ?? (head.has("--", at: 0) ? head.dropFirst(2).text : "")
        guard let option = Option.all.first(where: { $0.name == name }) else {
            let question = Suggestion.likelyQuestion(
                for: head.drop { $0 == .ascii("-") }.text, among: Option.all.map(\.name), prefix: "--")
            throw Failure.usage(
                "there is no option \(head.text)", remedy: "\(question ?? "") See 'commitreport --help'.".trimmed)
        }
        let nextIsOption = rest.first.map { next in
            Option.all.contains { next == "--\($0.name)" || next.hasPrefix("--\($0.name)=") }
        }
        let value: String
        if head.count < bytes.count {
            value = bytes[head.endIndex...].dropFirst().text
        } else if option.valueName == nil {
            value = "true"
        } else if nextIsOption == false {
            value = rest.removeFirst()
        } else if command == .initialize, option.name == Option.templates.name {
            value = InitCommand.templatesFolder
        } else {
            value = ""
        }
        guard !value.isEmpty else {
            throw Failure.usage("--\(name) needs a value", remedy: "Write \(option.synopsis).")
        }
        values[option] = (option.traits.contains(.repeatable) ? values[option] : []) + [value]
    }
}
