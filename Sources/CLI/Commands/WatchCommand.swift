import Diagnostics
import Foundation
import GitSource
import Platform

/// `build --watch`. It polls, which works on every file system and for every way that git stores references.
enum WatchCommand {
    static func run(_ arguments: Arguments) throws {
        var settings = try Settings(arguments)
        guard settings.values.text(.since)?.lowercased() != "last" else {
            throw Failure.usage(
                "--watch would use up a --since last report at every change", remedy: "Give one of them.")
        }
        while true {
            // The inputs are noted before the build, so that an edit during it is seen; the store after, since we write it.
            let inputs = inputStamps(settings)
            Program.reportingFailures {
                settings = try Settings(arguments)
                try ReportCommand(settings).run()
            }
            let store = storeStamp(settings)
            settings.console.say("Watching for changes. Press Ctrl-C to stop.")
            while inputStamps(settings) == inputs, storeStamp(settings) == store { Thread.sleep(forTimeInterval: 0.4) }
        }
    }

    private static func inputStamps(_ settings: Settings) -> [String] {
        let clones = settings.sources.filter(Files.isFolder).compactMap { try? Clone(at: $0, git: settings.git) }
        let templates =
            settings.values.text(.templates).map { folder in Files.names(in: folder).map { Files.join(folder, $0) } }
            ?? []
        let named =
            [settings.config.path ?? Config.defaultPath, settings.config.intro, settings.values.text(.mailmap)]
            + settings.config.reports.map(\.template)
        let files =
            templates + named.compactMap { $0 } + settings.sources.filter(Files.isRegular)
            + HiddenFile.paths(settings: settings, clones: clones)
        return clones.map(\.stamp) + files.map(Files.stamp)
    }

    /// A reader leaves the database file alone, and the last writer to close updates it.
    private static func storeStamp(_ settings: Settings) -> String { Files.stamp(of: settings.storePath) }
}
