import CommitStore
import Commits
import Diagnostics
import Foundation
import GitHubSource
import GitSource
import Platform
import Text

/// Turns what the user typed into something to read commits from.
enum Source {
    private static let gitHubPrefix = "github:"

    /// Whether it is something other than a path.
    static func isAddress(_ typed: String) -> Bool {
        typed.hasPrefix(gitHubPrefix) || (MirrorSource.isCloneURL(typed) && !Files.exists(typed))
    }

    /// What a source is called in messages, before it is known to work.
    static func shown(_ typed: String) -> String { Remote.withoutCredentials(typed) }

    static func open(_ typed: String, settings: Settings, api: () throws -> GitHubAPI, mirrors: String) throws
        -> [any CommitSource]
    {
        if typed.hasPrefix(gitHubPrefix) {
            return [try GitHubSource(String(typed.dropFirst(gitHubPrefix.count)), api: api())]
        }
        if isAddress(typed) {
            let mayPrompt = OpenFile.standardError.isTerminal && Program.environment["CI"] == nil
            return [MirrorSource(typed, mirrors: mirrors, git: settings.git, jobs: settings.jobs, mayPrompt: mayPrompt)]
        }
        if !Files.isFolder(typed), typed.lowercased().hasSuffix(".json") {
            return [try SavedResponseSource(path: typed)]
        }
        if !Files.isFolder(typed), typed.lowercased().hasSuffix(".sqlite") {
            guard Files.resolve(typed) != Files.resolve(settings.storePath) else {
                throw Failure.usage(
                    "\(typed) is both a source and the store", remedy: "Give --store another path, or :memory:.")
            }
            return try StoredSource.all(at: typed)
        }
        return [try clone(at: typed, settings: settings)]
    }

    static func api(_ settings: Settings) throws -> GitHubAPI {
        func variable(_ name: String) -> String? { Program.environment[name].flatMap { $0.trimmed.isEmpty ? nil : $0 } }
        var patience = GitHubAPI.Patience()
        patience.maximumWait =
            try settings.values.number(.maxWait, in: 0...Int.max).map(Double.init) ?? patience.maximumWait
        return try GitHubAPI(
            address: settings.values.text(.apiURL) ?? variable("GITHUB_API_URL") ?? GitHubAPI.defaultAddress,
            token: variable("GITHUB_TOKEN") ?? variable("GH_TOKEN"), patience: patience, announce: settings.console.say)
    }

    private static func clone(at path: String, settings: Settings) throws -> GitSource {
        let clone = try Clone(at: path, git: settings.git)
        let source = GitSource(clone, jobs: settings.jobs)
        if clone.isSubfolder {
            settings.console.say(
                "Reading the whole repository at \(clone.workTree ?? path). --path narrows a report to one folder.")
        }
        guard try !settings.values.flag(.noSync) else { return source }
        guard try !clone.isShallow || settings.values.flag(.allowShallow) else {
            throw Failure(
                "\(clone.identity.name) is a shallow clone, so most of its history is missing",
                remedy: "Run 'git fetch --unshallow' (in CI: fetch-depth: 0, or GIT_DEPTH: 0), or pass --allow-shallow."
            )
        }
        if clone.lacksContents {
            settings.console.warn(
                "\(clone.identity.name) is a partial clone, so line counts are unknown. A clone without --filter has them."
            )
        }
        _ = try locatingFailures(in: clone.identity.name) { try source.tips(for: settings.branch) }
        return source
    }
}
