import CommitStore
import Commits
import Diagnostics
import Exports
import Fetching
import Text

/// The options that say which commits a report holds and how they are arranged, as one fetch request.
struct Selection {
    enum Bound: Equatable {
        case time(Range<Int>)
        case revision(String)
        case token(Token)
        case last
    }

    private(set) var since: Bound?
    private(set) var until: Bound?
    /// What was selected, for people to read.
    private(set) var words: [String] = []
    /// The filters as typed, by which a series of `--since last` reports is known.
    let filterKey: [String]
    /// The key paths that name the sections.
    private(set) var sectionKeys: [String] = []
    private var request = FetchRequest()
    private var filters: [FetchPredicate] = []
    private let authors: [String]
    private let times: TimeReader
    private let revisions: Revisions
    private let isWithinSite: Bool

    /// Checks everything that can be checked before a sync. A selection within the site takes only from its commits,
    /// whereas a run's own `--until TAG` brings in commits that the branch lacks.
    init(
        _ values: OptionValues, rows: RowKind = .commits, isWithinSite: Bool = false, times: TimeReader,
        revisions: Revisions
    ) throws {
        (self.times, self.revisions, authors) = (times, revisions, values[.author].map(\.trimmed))
        self.isWithinSite = isWithinSite
        filterKey =
            try [Option.predicate, .author, .grep, .path].flatMap { option in
                values[option].sorted().map { "--\(option.name) \($0)" }
            }
            + [Option.noMerges, .noBots].filter(values.flag).map(\.synopsis)
        try readPeriod(values)
        try readFilters(values)
        try readShape(values, rows: rows)
        request.predicate = .all(filters)
        let plan = try FetchPlan(request, of: CommitEntity.entity) { [self] typed in
            if case .time(let span) = try bound(typed) { span } else { 0..<0 }
        }
        sectionKeys = plan.groupings.map(\.label.keyPath)
    }

    var earliestTime: Int? { if case .time(let span) = since { span.lowerBound } else { nil } }

    /// `others` are conditions that only the store can give.
    func plan(in snapshot: Snapshot, with others: [FetchPredicate] = []) throws -> FetchPlan {
        var request = request
        request.predicate = .all([try predicate(in: snapshot)] + others)
        return try FetchPlan(request, of: CommitEntity.entity) { typed in
            switch try bound(typed) {
            case .time(let span): span
            case .revision(let name): try revisions.time(of: name, in: snapshot).map { $0..<$0 + 1 } ?? 0..<0
            case .token, .last: 0..<0
            }
        }
    }

    func predicate(in snapshot: Snapshot) throws -> FetchPredicate {
        let names = [since, until].map { if case .revision(let name) = $0 { name } else { String?.none } }
        guard names != [nil, nil] else { return .all(filters) }
        return .all(
            filters + [try revisions.predicate(after: names[0], upTo: names[1], whole: !isWithinSite, in: snapshot)])
    }

    /// An `--author` that matches nobody is far more often a typo than a quiet week.
    func checkAuthors(in snapshot: Snapshot) throws {
        for typed in authors {
            let request = FetchRequest(matching: try Self.predicate(forAuthor: typed), limit: 1)
            guard try snapshot.fetch(FetchPlan(request, of: CommitEntity.entity) { _ in 0..<0 }).ids.isEmpty else {
                continue
            }
            let names = try snapshot.authors().filter { $0.commitCount > 0 }.map(\.name)
            guard !names.isEmpty else { continue }
            throw Failure.usage(
                "no author matches '\(typed)'", remedy: Suggestion.question(for: typed, among: names, count: 3))
        }
    }

    private mutating func readPeriod(_ values: OptionValues) throws {
        if let typed = values.text(.since)?.trimmed {
            since =
                try typed.lowercased() == "last"
                ? .last : Token(typed).map(Bound.token) ?? locatingFailures(in: "--since") { try bound(typed) }
        }
        until = try values.text(.until).map { typed in
            try locatingFailures(in: "--until") { try bound(typed.trimmed, isUpper: !isWithinSite) }
        }
        if since == .last, let other = [Option.until, .limit].first(where: values.has) {
            throw Failure.usage(
                "--since last would lose the commits that --\(other.name) leaves out",
                remedy: "Leave out --\(other.name).")
        }
        if case .time(let first) = since, case .time(let last) = until, last.upperBound <= first.lowerBound {
            throw Failure.usage("--until is before --since", remedy: "Swap them.")
        }
        switch since {
        case .time(let span):
            filters.append(CommitEntity.predicate(forDates: span.lowerBound..<Int.max))
            words.append("since \(describe(span, by: span.lowerBound))")
        case .revision(let name): words.append("after \(name)")
        case .token, .last, nil: break
        }
        switch until {
        case .time(let span):
            filters.append(CommitEntity.predicate(forDates: Int.min..<span.upperBound))
            words.append("until \(describe(span, by: span.upperBound - 1))")
        case .revision(let name): words.append("up to \(name)")
        case .token, .last, nil: break
        }
    }

    private mutating func readFilters(_ values: OptionValues) throws {
        func add(_ typed: [String], _ label: String, _ predicate: (String) throws -> FetchPredicate) throws {
            guard !typed.isEmpty else { return }
            filters.append(.any(try typed.map(predicate)))
            words.append("\(label) " + typed.map { "“\($0)”" }.joined(separator: " or "))
        }
        try add(authors, "by", Self.predicate(forAuthor:))
        try add(values[.grep], "mentioning") { try FetchPredicate("message CONTAINS[c] %@", $0) }
        try add(values[.path], "changing") { glob in
            .any(
                try Wildcard.patterns(forPath: glob).map {
                    try FetchPredicate("ANY files.path LIKE %@ OR ANY files.previousPath LIKE %@", $0, $0)
                })
        }
        for typed in values[.predicate] {
            filters.append(try FetchPredicate(typed))
            words.append("where \(typed)")
        }
        for (option, predicate, label) in [
            (Option.noMerges, "NOT isMerge", "no merges"), (.noBots, "NOT author.isBot", "no bots"),
        ] where try values.flag(option) {
            filters.append(try FetchPredicate(predicate))
            words.append(label)
        }
    }

    private mutating func readShape(_ values: OptionValues, rows: RowKind) throws {
        request.sort = try (values.has(.sort) ? values.list(.sort) : ["date:desc"]).map(SortKey.init(parsing:))
        request.groupBy = try (values.has(.groupBy) ? values.list(.groupBy) : ["author"]).filter {
            $0.lowercased() != "none"
        }.map(SortKey.init(parsing:))
        guard request.sort.count + request.groupBy.count <= 50 else {
            throw Failure.usage("--sort and --group-by have more than 50 keys", remedy: "Give fewer.")
        }
        let limit = try values.number(.limit, in: 0...Int.max)
        if let limit { words.append("the first \(limit.grouped)") }
        guard rows == .authors else {
            request.limit = limit
            return
        }
        // A person's row is a section, so sorting and limiting apply to those.
        if try !request.groupBy.contains(where: { try CommitEntity.entity.grouping(by: $0).name == "author" }) {
            request.groupBy.append(SortKey("author"))
        }
        (request.sectionsFollowRows, request.sectionLimit) = (values.has(.sort), limit)
    }

    private func bound(_ typed: String, isUpper: Bool = false) throws -> Bound {
        let isDate = typed.hasPrefix("date:")
        if !typed.hasPrefix("tag:"), let span = try times.span(of: isDate ? String(typed.dropFirst(5)) : typed) {
            if !isDate { try revisions.requireNoTag(named: typed) }
            return .time(span)
        }
        let name = typed.hasPrefix("tag:") ? String(typed.dropFirst(4)) : typed
        try Arguments.refuseRange(name)
        try revisions.require(name, asUpperBound: isUpper)
        return .revision(name)
    }

    private func describe(_ span: Range<Int>, by time: Int) -> String {
        span.count > 3600
            ? times.zone.day(of: time).inWords : String(times.zone.text(for: time, style: .spreadsheet).dropLast(3))
    }

    private static func predicate(forAuthor typed: String) throws -> FetchPredicate {
        let byName = try FetchPredicate("author.canonicalName CONTAINS %@", typed.folded(.all))
        return typed.contains("@") ? .any([byName, try FetchPredicate("author.email CONTAINS[c] %@", typed)]) : byName
    }
}
