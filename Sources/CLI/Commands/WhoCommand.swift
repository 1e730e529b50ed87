import Commits
import Platform
import Rendering
import Reporting
import Text

extension Settings {
    private static let usualOwnerCount = 15

    func runWho() throws {
        var project = try project()
        // People ask from whichever folder they are in, and each folder must not cost a sync and a blame of its own.
        if !Files.exists(ProjectRequest.defaultStore) { project.home = Files.enclosingWorkTree }
        var paths = TypedPaths()
        // As the shell completed it, a path starts at the current folder.
        paths.patterns = arguments.operands.map { Files.exists($0) && !$0.hasPrefix("/") ? "./" + $0 : $0 }
        paths.isFromCommandLine = true
        let owners = try StoreTasks(for: project, narrator: console).owners(of: paths)
        guard !owners.people.isEmpty else {
            return console.say("Nobody has lines there now, or has committed there in the last year.")
        }
        let total = owners.people.reduce(0) { $0 + $1.lines }
        let shown = owners.people.prefix(try values.number(.limit, in: 0...Int.max) ?? Self.usualOwnerCount)
        let rows = shown.map { person in
            let percent = (person.lines * 100 + total / 2) / max(1, total)
            let share = percent == 0 && person.lines > 0 ? "<1%" : "\(percent)%"
            return (owners.areLinesKnown ? [share, person.lines.grouped] : ["?", "?"]) + [
                person.recentCommits.grouped,
                person.lastDate.map { project.times.zone.day(of: $0).description } ?? "",
                person.name.forTerminal(),
            ]
        }
        let headings = ["Share", "Lines", "Commits in a year", "Last commit", "Name"]
        try Console.print(table: [headings] + rows, rightAligned: 0..<3)
        let others = owners.people.count - shown.count
        if others > 0 { console.say("And \(others.counted("other")); --limit shows more.") }
        guard owners.areLinesKnown else { return console.say("Lines are unknown: they need a sync from a full clone.") }
        let generated = owners.generatedLines > 0 ? ", without \(owners.generatedLines.grouped) in generated files" : ""
        let place = owners.paths.isEmpty ? "" : " in " + owners.paths.joined(separator: ", ")
        console.say(
            "Of \(total.counted("line"))\(place) at the tip\(generated). The year counts back from the newest commit.")
    }
}
