import Diagnostics
import Text

/// What was typed for each option, on the command line or in a config.
struct OptionValues {
    private var values: [String: [String]] = [:]

    subscript(option: Option) -> [String] {
        get { values[option.name] ?? [] }
        set { values[option.name] = newValue }
    }

    /// These values, with `others` for the options that they do not give.
    func over(_ others: OptionValues) -> OptionValues {
        OptionValues(values: values.merging(others.values) { own, _ in own })
    }

    func has(_ option: Option) -> Bool { !self[option].isEmpty }

    func text(_ option: Option) -> String? { self[option].last }

    /// Split at commas.
    func list(_ option: Option) -> [String] {
        self[option].flatMap { $0.split(separator: ",") }.map { String($0).trimmed }.filter { !$0.isEmpty }
    }

    func pairs(_ option: Option) throws -> [String: String] {
        let pairs = try self[option].map { typed in
            guard let sign = typed.firstIndex(of: "=") else {
                throw Failure.usage("--\(option.name) cannot be '\(typed)'", remedy: "Write \(option.synopsis).")
            }
            return (String(typed[..<sign]).trimmed, String(typed[sign...].dropFirst()).trimmed)
        }
        return Dictionary(pairs) { $1 }
    }

    func flag(_ option: Option) throws -> Bool {
        switch text(option)?.trimmed.lowercased() {
        case "true", "yes", "1": return true
        case nil, "false", "no", "0": return false
        case let other?:
            throw Failure.usage("--\(option.name) cannot be '\(other)'", remedy: "Give it alone, or as true or false.")
        }
    }

    func number(_ option: Option, in range: ClosedRange<Int>) throws -> Int? {
        try text(option).map { typed in
            if let number = Int(typed.trimmed), range.contains(number) { return number }
            let bounds =
                range.upperBound == .max
                ? "of \(range.lowerBound) or more" : "from \(range.lowerBound) to \(range.upperBound)"
            throw Failure.usage(
                "--\(option.name) cannot be '\(typed)'", remedy: "Give a whole number \(bounds), in digits only.")
        }
    }

    /// Each of the option's values as one of its choices, in any letter case.
    func choices(_ option: Option, synonyms: [String: String] = [:]) throws -> [String] {
        try list(option).map { typed in
            let choice = synonyms[typed.lowercased()] ?? typed.lowercased()
            if option.choices.contains(choice) { return choice }
            throw Failure.usage(
                "--\(option.name) cannot be '\(typed)'",
                remedy: Suggestion.question(for: typed, among: option.choices)
                    + " The choices are \(option.choices.joined(separator: ", ")).")
        }
    }

    func choice(_ option: Option) throws -> String? {
        let chosen = try choices(option)
        guard chosen.count < 2 else {
            throw Failure.usage("--\(option.name) takes one value", remedy: "Run once for each.")
        }
        return chosen.first
    }
}
