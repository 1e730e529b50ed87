import Foundation
import Text

/// One `.gitattributes` file. Git's manual `gitattributes` has the format.
///
/// `git check-attr` is not asked, because it also obeys the clone's own `info/attributes`, and before version 2.40
/// cannot read a commit.
struct AttributeFile {
    enum State: Equatable {
        case set, unset, unspecified
        case value(String)
    }

    typealias Assignment = (name: String, state: State)

    private static let macroPrefix = "[attr]"

    /// Names that stand for several assignments. Only those of the top folder's file count.
    private(set) var macros: [String: [Assignment]] = [:]
    private var rules: [(pattern: [String], assignments: [Assignment])] = []

    init(_ content: [UInt8]) {
        for line in content[...].text.withPlainLines.bytes.lines.map(\.trimmed) where line.first != .ascii("#") {
            let (pattern, rest) = Self.pattern(in: line)
            let assignments = rest.split(whereSeparator: \.isWhitespace).map { Self.assignment($0.text) }
            if pattern.hasPrefix(Self.macroPrefix) {
                macros[String(pattern.dropFirst(Self.macroPrefix.count))] = assignments
            } else if !pattern.isEmpty, !pattern.hasPrefix("!"), !pattern.hasSuffix("/") {
                // A pattern without a slash matches a name at any depth.
                let parts = pattern.bytes.split(separator: .ascii("/")).map(\.text)
                rules.append((pattern.contains(byte: .ascii("/")) ? parts : ["**"] + parts, assignments))
            }
        }
    }

    /// What the file says about a path, given as the names from the file's own folder on. Later ones override.
    func assignments(for path: ArraySlice<String>) -> [Assignment] {
        rules.filter { Self.matches($0.pattern, path) }.flatMap(\.assignments)
    }

    private static func matches(_ pattern: [String], _ path: ArraySlice<String>) -> Bool {
        guard let last = pattern.last, let name = path.last, fnmatch(last, name, 0) == 0 else { return false }
        // Where in the path the parts so far can have led. `**` is any number of folders, or at the end all inside one.
        var reached = [path.startIndex]
        for part in pattern.dropLast() {
            guard let first = reached.first else { return false }
            reached =
                part == "**"
                ? Array(first...path.endIndex)
                : reached.filter { $0 < path.endIndex && fnmatch(part, path[$0], 0) == 0 }.map { $0 + 1 }
        }
        return last == "**" ? reached.contains { $0 < path.endIndex } : reached.contains(path.endIndex - 1)
    }

    /// A pattern in double quotes may hold spaces, and escapes as in C.
    private static func pattern(in line: ArraySlice<UInt8>) -> (pattern: String, rest: ArraySlice<UInt8>) {
        let controls: [UInt8: UInt8] = [.ascii("t"): .tab, .ascii("n"): .newline, .ascii("r"): .carriageReturn]
        var unquoted: ArraySlice<UInt8> = []
        var rest = line.dropFirst()
        while line.first == .ascii("\""), let byte = rest.popFirst() {
            if byte == .ascii("\"") { return (unquoted.text, rest) }
            if byte != .ascii("\\") {
                unquoted.append(byte)
            } else if let code = UInt8(rest.prefix(3).text, radix: 8) {
                unquoted.append(code)
                rest = rest.dropFirst(3)
            } else if let escaped = rest.popFirst() {
                unquoted.append(controls[escaped] ?? escaped)
            }
        }
        let word = line.prefix { !$0.isWhitespace }
        return (word.text, line[word.endIndex...])
    }

    private static func assignment(_ word: String) -> Assignment {
        if word.hasPrefix("-") { return (String(word.dropFirst()), .unset) }
        if word.hasPrefix("!") { return (String(word.dropFirst()), .unspecified) }
        guard let sign = word.firstIndex(of: "=") else { return (word, .set) }
        return (String(word[..<sign]), .value(String(word[sign...].dropFirst())))
    }
}
