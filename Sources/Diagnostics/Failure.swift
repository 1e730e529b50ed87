/// Something that went wrong, with what to do about it.
package struct Failure: Error, Equatable, CustomStringConvertible {
    /// The raw value is the exit status.
    package enum Kind: Int32, Sendable {
        case failed = 1
        case usage = 2
        case temporary = 75
    }

    package var kind: Kind
    package var cause: String
    /// Lines shown between cause and remedy: the input with a caret, or another program's words.
    package var excerpt: [String]
    package var remedy: String

    package init(_ cause: String, excerpt: [String] = [], remedy: String, kind: Kind = .failed) {
        self.kind = kind
        self.cause = cause
        self.excerpt = excerpt
        self.remedy = remedy
    }

    package static func usage(_ cause: String, excerpt: [String] = [], remedy: String) -> Failure {
        Failure(cause, excerpt: excerpt, remedy: remedy, kind: .usage)
    }

    /// The same failure, with the file, option or source that it is about in front.
    package func located(in place: String) -> Failure {
        Failure("\(place): \(cause)", excerpt: excerpt, remedy: remedy, kind: kind)
    }

    package var lines: [String] { ["error: \(cause)"] + excerpt.map { "  \($0)" } + [remedy] }

    package var description: String { lines.joined(separator: "\n") }
}

/// Runs `work`, and names `place` in any failure that it throws.
package func locatingFailures<Result>(in place: String, _ work: () throws -> Result) rethrows -> Result {
    do {
        return try work()
    } catch let failure as Failure {
        throw failure.located(in: place)
    }
}
