import CommitStore
import Commits
import Diagnostics
import Rendering
import Reporting
import Text

/// The commands that take settings: each makes a request, and prints what comes of it.
extension Settings {
    func runReport() throws {
        guard let token = try Report(report(), narrator: console).run() else { return }
        var words = arguments.typed.map { word in
            // A filter may quote a URL, and must stay as it was typed.
            let filters = [Option.grep, .predicate].flatMap { arguments.values[$0] }
            return filters.contains(where: word.hasSuffix) ? word : Remote.withoutCredentials(word)
        }
        for index in words.indices.reversed() where words[index] == "--since" || words[index].hasPrefix("--since=") {
            let hasOwnValue = words[index] == "--since" && index + 1 < words.count
            words.removeSubrange(index...index + (hasOwnValue ? 1 : 0))
        }
        words.insert(
            contentsOf: ["--since", token.description, "--no-sync"], at: words.firstIndex(of: "--") ?? words.count)
        console.say("To repeat it: " + (["commitreport"] + words).map(\.shellQuoted).joined(separator: " "))
    }

    func runSync() throws { try StoreTasks(for: project(), narrator: console).sync(since: values.text(.since)) }

    func runHideOrUnhide() throws {
        let commits = arguments.operands.map(\.trimmed)
        let people = arguments.values[.author].map(\.trimmed)
        guard !(commits + people).isEmpty else {
            throw Failure.usage(
                "there is nothing to \(arguments.command.rawValue)", remedy: "Give commit hashes, or --author NAME.")
        }
        let editor = HiddenListEditor(for: try project(), narrator: console)
        try (arguments.command == .hide ? editor.hide : editor.unhide)(commits, people)
    }

    func runMailmap() throws {
        let groups = try StoreTasks(for: project(), narrator: console).mailmapSuggestions()
        try Console.print(groups.map { $0.map { $0.forTerminal() + "\n" }.joined() }.joined(separator: "\n"))
        guard !groups.isEmpty else { return console.say("No two names look like one person.") }
        console.say(
            "\(groups.count.counted("person", "people")) may have several names. Check the lines before adding them to .mailmap."
        )
    }

    func runHistory() throws {
        let project = try project()
        let rows = try project.openStore(creating: false).history().map { row in
            [
                row.token.description, project.times.zone.text(for: row.time, style: .spreadsheet), String(row.added),
                String(row.removed), row.subject.replacing("\n", with: " ").forTerminal(),
            ]
        }
        try Console.print(table: [["token", "time", "added", "removed", "repository, or report"]] + rows)
    }

    func runRemove() throws {
        guard arguments.operands.count == 1 else {
            throw Failure.usage(
                "'remove' takes the name of one repository", remedy: "'commitreport history' shows the names.")
        }
        try StoreTasks(for: project(), narrator: console).remove(repositoryNamed: arguments.operands[0])
    }
}
