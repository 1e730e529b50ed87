import Text

/// The pull request that a forge names in the message of a merge or a squash.
package struct PullRequest: Equatable, Sendable {
    package let number: Int
    /// Nil where the subject is the title, or the message gives none.
    package let title: String?

    init?(subject text: String, body: ArraySlice<UInt8>) {
        let subject = text.bytes
        func number(after start: StaticString, in line: ArraySlice<UInt8> = subject) -> Int? {
            guard line.has(start, at: line.startIndex) else { return nil }
            return Int(line.dropFirst(start.utf8CodeUnitCount).prefix(while: \.isDigit).text)
        }
        func after(_ mark: Unicode.Scalar, in line: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
            line.drop { $0 != .ascii(mark) }.dropFirst().trimmed
        }
        var firstLine: ArraySlice<UInt8> { body.prefix { $0 != .newline }.trimmed }
        var lastLine: ArraySlice<UInt8> { body[(body.lastIndex(of: .newline) ?? body.startIndex)...].trimmed }
        var title: ArraySlice<UInt8> = []

        if let found = number(after: "merge pull request #") {
            // GitHub gives the title next. Bitbucket Server lists the commits there.
            self.number = found
            if !firstLine.has("* commit '", at: firstLine.startIndex) { title = firstLine }
        } else if let found = number(after: "auto merge of #") ?? number(after: "rollup merge of #") {
            self.number = found
            title = firstLine
        } else if let found = number(after: "merge #") {
            // bors writes "12: Title r=reviewer a=author".
            self.number = found
            let line = after(":", in: firstLine)
            title = line[..<(line.indices.last { line.has(" r=", at: $0) } ?? line.endIndex)]
        } else if let found = number(after: "merged pr ") ?? number(after: "pull request #") {
            // Azure DevOps and Bitbucket Server.
            self.number = found
            title = after(":", in: subject)
        } else if subject.has("merge pull request '", at: 0), let close = text.ranges(of: "' (#").last,
            let found = Int(text[close.upperBound...].prefix(while: \.isNumber))
        {
            // Gitea.
            self.number = found
            title = after("'", in: String(text[..<close.lowerBound]).bytes)
        } else if let ending = Self.ending(of: subject) {
            // A squash, or Bitbucket Cloud's "Merged in branch (pull request #12)".
            self.number = ending.number
            if subject.has("merged in ", at: 0) { title = firstLine }
        } else if lastLine.has("see merge request ", at: lastLine.startIndex),
            let found = Int(after("!", in: lastLine).prefix(while: \.isDigit).text)
        {
            self.number = found
            if subject.has("merge branch ", at: 0), firstLine != lastLine { title = firstLine }
        } else {
            return nil
        }
        self.title = title.isEmpty ? nil : title.text
    }

    /// The subject without `(#12)` at its end or `Merged PR 12:` at its start.
    static func withoutNumber(_ subject: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        if subject.has("merged pr ", at: subject.startIndex), let colon = subject.firstIndex(of: .ascii(":")) {
            return subject[(colon + 1)...].trimmed
        }
        guard let ending = ending(of: subject), ending.start > subject.startIndex else { return subject }
        return subject[..<ending.start].trimmedAtEnd
    }

    /// `(#12)` or `(pull request #12)`.
    private static func ending(of subject: ArraySlice<UInt8>) -> (start: Int, number: Int)? {
        guard subject.last == .ascii(")"), let open = subject.lastIndex(of: .ascii("(")),
            subject.has("(#", at: open) || subject.has("(pull request #", at: open)
        else { return nil }
        let digits = subject[open...].drop { $0 != .ascii("#") }.dropFirst().dropLast()
        return digits.allSatisfy(\.isDigit) ? Int(digits.text).map { (open, $0) } : nil
    }
}
