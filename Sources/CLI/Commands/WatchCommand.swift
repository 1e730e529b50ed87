import Diagnostics
import Foundation
import GitSource
import Platform
import Reporting

/// `build --watch`. It polls, which works on every file system and for every way that git stores references.
enum WatchCommand {
    private static let secondsBetweenLooks = 0.4

    static func run(_ arguments: Arguments) throws {
        var settings = try Settings(arguments)
        var project = try settings.project()
        guard settings.values.text(.since).map(Period.isIncremental) != true else {
            throw Failure.usage(
                "--watch would use up a --since last report at every change", remedy: "Give one of them.")
        }
        while true {
            // The inputs are noted before the build, so that an edit during it is seen; the store after, since we write it.
            let inputs = inputStamps(settings, project)
            Program.reportingFailures {
                settings = try Settings(arguments)
                project = try settings.project()
                try settings.runReport()
            }
            // A reader leaves the database file alone, and the last writer to close updates it.
            let store = Files.stamp(of: project.storePath)
            settings.console.say("Watching for changes. Press Ctrl-C to stop.")
            while inputStamps(settings, project) == inputs, Files.stamp(of: project.storePath) == store {
                Thread.sleep(forTimeInterval: secondsBetweenLooks)
            }
        }
    }

    private static func inputStamps(_ settings: Settings, _ project: ProjectRequest) -> [String] {
        let clones = project.localClones
        let templates = settings.values[.templates].flatMap { folder in
            Files.names(in: folder).map { Files.join(folder, $0) }
        }
        let named =
            [
                settings.config.path ?? Config.defaultPath, settings.config.intro, project.mailmapFile,
                project.ignoredRevisions,
            ]
            + settings.config.reports.map(\.template)
        let files =
            templates + named.compactMap { $0 } + project.sources.map(\.typed).filter(Files.isRegular)
            + HiddenFile.paths(for: project, clones: clones)
        return clones.map(\.stamp) + files.map(Files.stamp)
    }
}
