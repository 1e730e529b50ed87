import Text

/// The parts of a commit message.
package struct Message {
    package struct Trailer: Equatable, Sendable {
        package let key: String
        package var value: String
    }

    private static let mostMentions = 1000

    private let bytes: ArraySlice<UInt8>
    /// The first paragraph on one line, as git's `%s` gives it.
    package let subject: String
    private let rest: ArraySlice<UInt8>

    package init(_ text: String) {
        bytes = text.bytes
        var subjectLines: [ArraySlice<UInt8>] = []
        var start = 0
        var hasEnded = false
        while start < bytes.endIndex {
            let end = bytes.position(of: .newline, from: start) ?? bytes.endIndex
            let line = bytes[start..<end].trimmedAtEnd
            if line.isEmpty {
                hasEnded = !subjectLines.isEmpty
            } else if hasEnded {
                break
            } else {
                subjectLines.append(line)
            }
            start = min(end + 1, bytes.endIndex)
        }
        subject = subjectLines.count == 1 ? subjectLines[0].text : subjectLines.map(\.text).joined(separator: " ")
        rest = bytes[start...].trimmedAtEnd
    }

    /// Everything after the subject.
    package var body: String { rest.text }

    /// The body split into its prose and a closing paragraph of `Key: value` lines.
    package var proseAndTrailers: (prose: String, trailers: [Trailer]) {
        let paragraph = lastParagraph
        var trailers: [Trailer] = []
        for line in paragraph.lines {
            if let trailer = Self.trailer(in: line) {
                trailers.append(trailer)
            } else if !trailers.isEmpty, line.first?.isOne(of: " \t([") == true {
                trailers[trailers.count - 1].value += " " + line.trimmed.text
            } else {
                return (body, [])
            }
        }
        return (rest[..<paragraph.startIndex].trimmedAtEnd.text, trailers)
    }

    /// Each `Something-by:` line outside quoted text. Sign-offs are no credit.
    package var credits: [Credit] {
        var isFenced = false
        return rest.lines.compactMap { typed in
            let line = typed.drop(while: \.isWhitespace)
            if line.has("```", at: line.startIndex) { isFenced.toggle() }
            let key = line.prefix { $0.isLetter || $0 == .ascii("-") }
            guard !isFenced, key.has("-by", at: key.endIndex - 3), let trailer = Self.trailer(in: line) else {
                return nil
            }
            let role = String(trailer.key.dropLast("-by".count)).lowercased()
            return role == "signed-off" ? nil : Credit(role: role, identity: Identity(written: trailer.value))
        }
    }

    /// Other forms in which the subject may be quoted. A shorter one could be part of any text.
    package var titles: [String] {
        let shortestTitle = 12
        return [headline.title, pullRequest?.title].compactMap { $0 }.filter { $0.count >= shortestTitle }
    }

    /// The hash, or its start, in `This reverts commit …`.
    package var revertedHash: String? { hash(after: "this reverts commit") }

    /// The hash in the line that `git cherry-pick -x` adds.
    package var pickedHash: String? { hash(after: "(cherry picked from commit") }

    /// The words with an `@` or a `%40`, apart by spaces, without the usual `<name@example.org>`.
    package var wordsThatMayHoldAddresses: String? {
        var words: [String] = []
        for mark in [UInt8.ascii("@"), .ascii("%")] {
            var searched = bytes.startIndex
            while let found = bytes.position(of: mark, from: searched) {
                let start = bytes[searched..<found].lastIndex(where: \.isWhitespace).map { $0 + 1 } ?? searched
                searched = bytes.skipping(from: found) { !$0.isWhitespace }
                let word = bytes[start..<searched]
                let isUsual =
                    word.first == .ascii("<") && !word.contains(.ascii("/")) && word[found...].contains(.ascii("."))
                let isAt = mark == .ascii("@") ? found > start : word.text.contains(bytesOf: "%40")
                if isAt, !isUsual { words.append(word.text) }
            }
        }
        return words.isEmpty ? nil : words.joined(separator: " ")
    }

    package var headline: Headline { Headline(subject) }

    package var pullRequest: PullRequest? { PullRequest(subject: subject, body: rest) }

    /// The subject of the change that this commit leads: for a merge, the pull request's title.
    package var changeSubject: String { pullRequest?.title ?? subject }

    package var isBreaking: Bool { Headline(changeSubject).isBreaking || breakingExplanation != nil }

    /// The paragraph that a `BREAKING CHANGE` footer begins, on one line.
    package var breakingExplanation: String? {
        guard rest.text.contains(bytesOf: "BREAKING") else { return nil }
        let footers = ["BREAKING CHANGE:", "BREAKING-CHANGE:", "BREAKING CHANGES:"]
        let lines = rest.lines.drop { line in !footers.contains { line.starts(with: $0.utf8) } }
        guard let first = lines.first?.drop(while: { $0 != .ascii(":") }).dropFirst().trimmed else { return nil }
        let following = lines.dropFirst().drop { first.isEmpty && $0.trimmed.isEmpty }
        let paragraph = following.prefix { !$0.trimmed.isEmpty && Self.trailer(in: $0) == nil }
        return ([first] + paragraph).map(\.trimmed.text).joined(separator: " ").trimmed
    }

    /// The first `mostMentions` distinct words that may be hashes of other commits.
    package var mentions: [String] {
        let shortest = ObjectID.abbreviationLengths.lowerBound
        var words: Set<String> = []
        var index = 0
        while index + shortest <= bytes.endIndex, words.count < Self.mostMentions {
            // A hash that starts anywhere before this byte would cover it, so most text is skipped.
            guard bytes[index + shortest - 1].isHexDigit else {
                index += shortest
                continue
            }
            let end = bytes.skipping(from: index, while: \.isHexDigit)
            if ObjectID.abbreviationLengths.contains(end - index), !bytes[padded: index - 1].isAlphanumeric,
                !bytes[padded: end].isAlphanumeric
            {
                words.insert(bytes[index..<end].text.lowercased())
            }
            index = end + 1
        }
        return words.sorted()
    }

    /// In the first line of the body that begins with the phrase.
    private func hash(after phrase: StaticString) -> String? {
        guard let line = rest.lines.first(where: { $0.has(phrase, at: $0.startIndex) }) else { return nil }
        let start = rest.skipping(from: line.startIndex + phrase.utf8CodeUnitCount, while: \.isWhitespace)
        let digits = rest[start...].prefix(while: \.isHexDigit)
        return ObjectID.abbreviationLengths.contains(digits.count) ? digits.text.lowercased() : nil
    }

    private var lastParagraph: ArraySlice<UInt8> {
        var start = rest.endIndex
        while start > rest.startIndex {
            let lineStart = rest[..<(start - 1)].lastIndex(of: .newline).map { $0 + 1 } ?? rest.startIndex
            if rest[lineStart..<start].allSatisfy(\.isWhitespace) { break }
            start = lineStart
        }
        return rest[start...]
    }

    static func trailer(in line: ArraySlice<UInt8>) -> Trailer? {
        let key = line.prefix { $0.isAlphanumeric || $0 == .ascii("-") }
        let rest = line[key.endIndex...]
        guard key.first?.isLetter == true, rest.count > 1 else { return nil }
        if rest.has(" #", at: rest.startIndex), rest.dropFirst(2).trimmed.allSatisfy(\.isDigit) {
            return Trailer(key: key.text, value: rest.trimmed.text)
        }
        guard rest.first == .ascii(":"), case let value = rest.dropFirst().trimmed, !value.isEmpty,
            rest[rest.startIndex + 1].isWhitespace || key.contains(.ascii("-"))
        else { return nil }
        return Trailer(key: key.text, value: value.text)
    }
}
