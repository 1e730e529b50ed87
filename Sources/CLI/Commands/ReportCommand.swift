import CommitStore
import Commits
import Diagnostics
import Exports
import Fetching
import Platform
import Rendering
import Site
import Text

/// `build` and `log`: sync, fetch once, and write each format from that one snapshot.
struct ReportCommand {
    private let settings: Settings
    private let project: Project
    private let revisions: Revisions
    private let selection: Selection
    /// Nil for `log`.
    private let destinations: Destinations?
    private let site: SiteSetup?
    private var shape = ExportShape()

    private var console: Console { settings.console }

    /// Refuses anything wrong before a file is written.
    init(_ settings: Settings) throws {
        let values = settings.values
        self.settings = settings
        shape.rows = try values.choice(.rows).flatMap(RowKind.init) ?? .commits
        destinations = settings.arguments.command == .log ? nil : try Destinations(settings, rows: shape.rows)
        let project = try settings.console.stage("Opening") { _ in try Project(settings) }
        self.project = project
        revisions = Revisions(of: project.sources)
        selection = try Selection(values, rows: shape.rows, times: settings.times, revisions: revisions)
        site = destinations?.formats.contains(.site) == true ? try SiteSetup(settings, revisions: revisions) : nil

        (shape.columns, shape.paths, shape.sectionKeys) = (values.list(.columns), values[.path], selection.sectionKeys)
        shape.hasManyRepositories = project.sources.count > 1
        shape.delimiter = try Self.delimiter(values.text(.delimiter) ?? ",")
        _ = try ExportFormat.csv.export(shape)
    }

    func run() throws {
        let store = try settings.openStore(creating: !settings.values.flag(.noSync))
        // A series of reports must not interleave, nor an older site overwrite a newer. Other readers need no lock.
        if try selection.since == .last || (site != nil && !settings.values.flag(.noSync)) {
            try settings.exclusively(store) { try report(on: sync(store), from: store) }
        } else {
            let scope =
                try settings.values.flag(.noSync) ? sync(store) : settings.exclusively(store) { try sync(store) }
            try report(on: scope, from: store)
        }
    }

    private func sync(_ store: Store) throws -> Scope {
        let scope = try project.sync(into: store, revisions: revisions, earliest: selection.earliestTime)
        try project.fetchDetails(into: store, scope: scope) { snapshot in
            try snapshot.fetch(selection.plan(in: snapshot, with: history(in: store).predicates).widened).ids
        }
        return scope
    }

    /// What `--since` selects from the store's history, if it does.
    private func history(in store: Store) throws -> (
        predicates: [FetchPredicate], token: Token?, pending: PendingReport?
    ) {
        switch selection.since {
        case .token(let token): return ([try store.predicate(for: token)], token, nil)
        case .last:
            let formats = destinations?.formats.map(\.name).sorted() ?? ["log"]
            let kind = [formats.joined(separator: ","), shape.rows.rawValue, settings.branch.label]
            let series = kind + selection.filterKey + project.sources.map(\.identity.key).sorted()
            // Stores keep this key, so a change to its form would start every series again.
            let pending = try store.beginReport(key: series.joined(separator: "\n"))
            return ([pending.predicate], .report(pending.number), pending)
        case .time, .revision, nil: return ([], nil, nil)
        }
    }

    private func report(on scope: Scope, from store: Store) throws {
        let (predicates, token, pending) = try history(in: store)
        let words = (token.map { [$0.inWords] } ?? []) + selection.words
        let delivered = try store.read(scope, in: settings.times.zone) { snapshot in
            try selection.checkAuthors(in: snapshot)
            let plan = try selection.plan(in: snapshot, with: predicates)
            var fetched: FetchResults?
            func results() throws -> FetchResults {
                let results = try fetched ?? console.stage("Fetching") { _ in try snapshot.fetch(plan) }
                fetched = results
                return results
            }
            // A filter that the store cannot answer must be refused before any folder is made.
            let hasSiteFolder = site != nil && Files.exists(destinations?.path(of: .site, token: token) ?? "")
            if plan.needsSuppliedValues, !hasSiteFolder { _ = try results() }
            try warnOfSurprises(in: snapshot)
            try destinations?.prepareDefaultFolder()
            for format in destinations?.formats ?? [] {
                let path = destinations?.path(of: format, token: token) ?? ""
                switch format {
                case .site:
                    let within = [try selection.predicate(in: snapshot)] + predicates
                    try site?.write(
                        to: path, plan: plan, within: within, selection: words, from: snapshot, results: results)
                case .export(let format): try export(format, to: path, results(), words: words, from: snapshot)
                }
            }
            if destinations == nil { try show(results(), from: snapshot) }
            return pending == nil ? [] : try results().ids
        }
        guard let pending else { return }
        try store.complete(pending, holding: delivered)
        if pending.isFirst {
            console.say("This is the first --since last report with these settings, so it holds everything.")
        }
        console.say("To repeat it: \(command(repeating: .report(pending.number)))")
    }

    private func export(
        _ format: ExportFormat, to path: String, _ results: FetchResults, words: [String], from snapshot: Snapshot
    ) throws {
        var shape = shape
        shape.title = try settings.values.text(.title) ?? Site.title(for: snapshot.repositories().map(\.name))
        shape.selection = words
        try console.stage("Writing \(path)") { _ in
            try destinations?.replaceFile(at: path) { file in
                try OutputStream.writing(to: file) {
                    try format.export(shape).write(results.sections, from: snapshot, to: $0)
                }
            }
        }
        if path != Destinations.standardOutput { console.say("Wrote \(path): \(results.ids.count.counted("commit"))") }
    }

    private func show(_ results: FetchResults, from snapshot: Snapshot) throws {
        guard !results.ids.isEmpty else { return console.say("No commits.") }
        let log = try TerminalLog(shape, usesColour: Console.usesColour(on: .standardOutput))
        try OutputStream.writing(to: .standardOutput) { try log.write(results.sections, from: snapshot, to: $0) }
    }

    private func warnOfSurprises(in snapshot: Snapshot) throws {
        if settings.values.has(.tags), try snapshot.releases().isEmpty {
            console.warn(
                "no tag matches --tags \(settings.values[.tags].joined(separator: " or ")), so there are no releases")
        }
        if case .revision(let first) = selection.since, case .revision(let last) = selection.until,
            try revisions.time(of: first, in: snapshot) ?? .min > revisions.time(of: last, in: snapshot) ?? .max
        {
            console.warn("\(first) is newer than \(last). Are --since and --until swapped?")
        }
        for repository in try snapshot.repositories() where repository.isPartial {
            let start = repository.firstDate.map { ", from \(snapshot.zone.day(of: $0).inWords)" } ?? ""
            console.warn(
                "only part of the history of \(repository.name) is known\(start); people's totals cover that part")
        }
    }

    private func command(repeating token: Token) -> String {
        var words = settings.arguments.typed.map(Source.shown)
        for index in words.indices.reversed() where words[index] == "--since" || words[index].hasPrefix("--since=") {
            words.removeSubrange(index..<index + (words[index] == "--since" && index + 1 < words.count ? 2 : 1))
        }
        let position = words.firstIndex(of: "--") ?? words.count
        words.insert(contentsOf: ["--since", token.description, "--no-sync"], at: position)
        return (["commitreport"] + words).map(\.shellQuoted).joined(separator: " ")
    }

    private static func delimiter(_ typed: String) throws -> UInt8 {
        if ["tab", "\\t"].contains(typed.lowercased()) { return .tab }
        if typed.utf8.count == 1, let byte = typed.utf8.first, byte.isOne(of: ",;|\t^~") { return byte }
        throw Failure.usage("--delimiter cannot be '\(typed)'", remedy: "Give one of , ; | ^ ~ or the word tab.")
    }
}
