import CommitStore
import Commits
import Diagnostics
import Platform
import Text

/// What `--since` and `--until` say.
package struct Period {
    enum Bound: Equatable {
        case time(Range<Int>)
        case revision(String)
        case token(Token)
        /// `last`, or `last:NAME` for a series of its own.
        case last(name: String?)
    }

    private(set) var since: Bound?
    private(set) var until: Bound?
    /// Whether `since` moves with the clock, as `7d` does.
    private(set) var isRelative = false
    private let times: TimeReader
    private let revisions: Revisions

    /// A period within the site takes only from its commits, whereas a run's own `--until TAG` brings in commits that the
    /// branch lacks.
    init(_ request: SelectionRequest, isWithinSite: Bool, in project: Project) throws {
        times = project.request.times
        revisions = project.revisions
        if let typed = request.since?.trimmed {
            since = try Self.incrementalBound(typed) ?? locatingFailures(in: "--since") { try bound(typed) }
            isRelative = times.isRelative(typed)
        }
        until = try request.until.map { typed in
            try locatingFailures(in: "--until") { try bound(typed.trimmed, isUpper: !isWithinSite) }
        }
        if isIncremental, let other = request.until.map({ _ in "--until" }) ?? request.limit.map({ _ in "--limit" }) {
            throw Failure.usage(
                "--since last would lose the commits that \(other) leaves out", remedy: "Leave out \(other).")
        }
        if case .time(let first) = since, case .time(let last) = until, last.upperBound <= first.lowerBound {
            throw Failure.usage("--until is before --since", remedy: "Swap them.")
        }
    }

    /// Whether this `--since` asks for the next report of a series.
    package static func isIncremental(_ typed: String) -> Bool {
        if case .last = incrementalBound(typed.trimmed) { true } else { false }
    }

    /// Git users type ranges, which no operand or option takes.
    package static func refuseRange(_ text: String) throws {
        let ends = text.split(separator: "..")
        guard ends.count == 2, ends.allSatisfy({ !$0.hasPrefix("/") && !$0.hasSuffix("/") }), !Files.exists(text) else {
            return
        }
        throw Failure.usage(
            "'\(text)' is a range", remedy: "For a report on it, write --since \(ends[0]) --until \(ends[1]).")
    }

    var isIncremental: Bool { if case .last = since { true } else { false } }

    var earliestTime: Int? { if case .time(let span) = since { span.lowerBound } else { nil } }

    /// The seconds between those bounds that are times. Nil if neither is.
    var dates: Range<Int>? {
        let end: Int? = if case .time(let span) = until { span.upperBound } else { nil }
        return earliestTime == nil && end == nil ? nil : (earliestTime ?? .min)..<(end ?? .max)
    }

    /// For people to read.
    var words: [String] {
        var words: [String] = []
        if case .time(let span) = since { words.append("since \(describe(span, by: span.lowerBound))") }
        if case .revision(let name) = since { words.append("after \(name)") }
        if case .time(let span) = until { words.append("until \(describe(span, by: span.upperBound - 1))") }
        if case .revision(let name) = until { words.append("up to \(name)") }
        return words
    }

    /// Reads a date, a tag or a commit.
    func bound(_ typed: String, isUpper: Bool = false) throws -> Bound {
        if !typed.hasPrefix("tag:"), let span = try times.span(of: String(typed.trimmingPrefix("date:"))) {
            if !typed.hasPrefix("date:") { try revisions.requireNoTag(named: typed) }
            return .time(span)
        }
        let name = String(typed.trimmingPrefix("tag:"))
        try Self.refuseRange(name)
        try revisions.require(name, asUpperBound: isUpper)
        return .revision(name)
    }

    private static func incrementalBound(_ typed: String) -> Bound? {
        let parts = typed.split(separator: ":", maxSplits: 1)
        guard parts.first?.lowercased() == "last" else { return Token(typed).map(Bound.token) }
        return .last(name: parts.dropFirst().first.map { String($0).trimmed })
    }

    private func describe(_ span: Range<Int>, by time: Int) -> String {
        let isDayOrLonger = span.count > 3600
        guard !isDayOrLonger else { return times.zone.day(of: time).inWords }
        return String(times.zone.text(for: time, style: .spreadsheet).dropLast(":00".count))
    }
}
