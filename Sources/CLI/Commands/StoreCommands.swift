import CommitStore
import Commits
import Diagnostics
import Rendering
import Text

/// The commands that write no report.
enum StoreCommands {
    static func sync(_ settings: Settings) throws { _ = try synced(settings) }

    static func mailmap(_ settings: Settings) throws {
        let (store, scope) = try synced(settings)
        let groups = Mailmap.suggestions(for: try store.read(scope) { try $0.authorIdentities() })
        try Console.print(groups.map { $0.map { $0.forTerminal() + "\n" }.joined() }.joined(separator: "\n"))
        settings.console.say(
            groups.isEmpty
                ? "No two names look like one person."
                : "\(groups.count.counted("person", "people")) may have several names. Check the lines before adding them to .mailmap."
        )
    }

    static func history(_ settings: Settings) throws {
        let rows = try settings.openStore(creating: false).history().map { row in
            let time = settings.times.zone.text(for: row.time, style: .spreadsheet)
            return [
                row.token.description, time, String(row.added), String(row.removed),
                row.subject.replacing("\n", with: " ").forTerminal(),
            ]
        }
        let table = [["token", "time", "added", "removed", "repository, or report"]] + rows
        let widths = (0..<4).map { column in table.map { $0[column].count }.max() ?? 0 } + [0]
        let lines = table.map {
            zip($0, widths).map { $0 + String(repeating: " ", count: max(0, $1 - $0.count)) }.joined(separator: "  ")
        }
        try Console.print(lines.map { $0 + "\n" }.joined())
    }

    static func remove(_ settings: Settings) throws {
        guard settings.arguments.operands.count == 1, let typed = settings.arguments.operands.first else {
            throw Failure.usage(
                "'remove' takes the name of one repository", remedy: "'commitreport history' shows the names.")
        }
        let store = try settings.openStore(creating: false)
        try settings.exclusively(store) {
            let (all, wanted) = (try store.repositories(), Remote(typed)?.key ?? typed.lowercased())
            let named = all.filter {
                "/\($0.fullName)".lowercased().hasSuffix("/" + wanted) || $0.key.lowercased() == wanted
            }
            guard let repository = named.first else {
                let names = Suggestion.nearest(to: typed, among: all.map(\.name), count: 10).joined(separator: ", ")
                throw Failure.usage(
                    "the store has no repository '\(Source.shown(typed))'",
                    remedy: all.isEmpty ? "It is empty." : "It holds: \(names).")
            }
            guard named.count == 1 else {
                throw Failure.usage(
                    "'\(typed)' could be several repositories", excerpt: named.map(\.fullName),
                    remedy: "Give more of its name.")
            }
            settings.console.say(
                "Removed \(repository.fullName) and its \(try store.remove(repository).counted("commit")).")
            try Project.removeMirror(of: repository, settings: settings)
        }
    }

    private static func synced(_ settings: Settings) throws -> (Store, Scope) {
        let project = try Project(settings)
        let revisions = Revisions(of: project.sources)
        var period = OptionValues()
        period[.since] = settings.values[.since]
        let selection = try Selection(period, times: settings.times, revisions: revisions)
        let store = try settings.openStore(creating: !settings.values.flag(.noSync))
        return try settings.exclusively(store) {
            let scope = try project.sync(into: store, revisions: revisions, earliest: selection.earliestTime)
            try project.fetchDetails(into: store, scope: scope) { try $0.fetch(selection.plan(in: $0)).ids }
            return (store, scope)
        }
    }
}
