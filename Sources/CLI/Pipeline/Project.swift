import CommitStore
import Commits
import Diagnostics
import Foundation
import GitHubSource
import GitSource
import Platform
import Text

/// The sources of one run, and how they are brought into a store.
final class Project {
    private(set) var sources: [any CommitSource] = []
    private let settings: Settings
    private let mirrors: String
    /// Sources that could not be opened. The others are still synced before the run fails.
    private var failures: [Failure] = []
    private var scope = Scope([])

    /// Checks all that can be checked without writing anything.
    init(_ settings: Settings) throws {
        self.settings = settings
        let isTemporary = settings.storePath == Store.inMemory
        mirrors =
            isTemporary
            ? FileManager.default.temporaryDirectory.appending(path: "commitreport-\(UUID())").path
            : Self.mirrors(beside: settings.storePath)
        var api: GitHubAPI?
        var seen: Set<String> = []
        for text in settings.sources where seen.insert(text).inserted {
            do {
                func sharedAPI() throws -> GitHubAPI {
                    let shared = try api ?? Source.api(settings)
                    api = shared
                    return shared
                }
                try add(Source.open(text, settings: settings, api: sharedAPI, mirrors: mirrors), typed: text)
            } catch let failure as Failure where failure.kind != .usage {
                failures.append(failure)
            }
        }
        if try sources.isEmpty || settings.values.flag(.noSync) { try failIfAnyFailed() }

        scope.repositories = sources.map(\.identity)
        scope.branch = settings.branch
        scope.mailmap = try settings.values.text(.mailmap).map(Files.text) ?? ""
        scope.hidden = try HiddenFile.list(settings: settings, clones: clones)
        scope.excludedPaths = settings.values[.excludePath]
        scope.releaseTags = settings.values[.tags]
        scope.program = Program.build
    }

    deinit { if settings.storePath == Store.inMemory { try? FileManager.default.removeItem(atPath: mirrors) } }

    var clones: [Clone] { sources.compactMap { ($0 as? GitSource)?.clone } }

    /// Syncs unless told not to, and returns the scope to read.
    func sync(into store: Store, revisions: Revisions, earliest: Int?) throws -> Scope {
        if try !settings.values.flag(.noSync) {
            try sync(sources, into: store, revisions: revisions, earliest: earliest)
            try failIfAnyFailed()
        }
        // Only a clone can say beforehand what a tag means. Other sources are asked again for what it leads to.
        let late = try revisions.resolveRemaining(in: store)
        if try !settings.values.flag(.noSync), !late.isEmpty {
            try sync(late, into: store, revisions: revisions, earliest: earliest)
            try failIfAnyFailed()
        }
        scope.extraTips = revisions.upperBounds
        return scope
    }

    /// Fetches the files of those commits that an API source has listed without them.
    func fetchDetails(into store: Store, scope: Scope, of selected: (Snapshot) throws -> [Int]) throws {
        let apiSources = sources.compactMap { $0 as? GitHubSource }
        guard try settings.values.flag(.details), try !settings.values.flag(.noSync), !apiSources.isEmpty else {
            return
        }
        let wanted = try store.read(scope, in: settings.times.zone) { snapshot in
            let ids = try selected(snapshot)
            return try apiSources.map { try snapshot.commitsWithoutFiles(among: ids, in: $0.identity) }
        }
        for (source, hashes) in zip(apiSources, wanted) {
            try settings.console.stage("Details of \(source.identity.name)") { progress in
                try locatingFailures(in: source.identity.fullName) {
                    try source.readDetails(
                        of: hashes, into: Importer(of: source.identity, into: store, progress: progress))
                }
            }
        }
    }

    static func removeMirror(of repository: RepositoryIdentity, settings: Settings) throws {
        let folder = MirrorSource.folder(for: repository, in: mirrors(beside: settings.storePath))
        if Files.exists(folder) { try FileManager.default.removeItem(atPath: folder) }
    }

    private static func mirrors(beside store: String) -> String { store + "-mirrors" }

    private func add(_ opened: [any CommitSource], typed: String) throws {
        for source in opened {
            guard let index = sources.firstIndex(where: { $0.identity.key == source.identity.key }) else {
                sources.append(source)
                continue
            }
            if var saved = sources[index] as? SavedResponseSource, let more = source as? SavedResponseSource {
                saved.add(more)
                sources[index] = saved
            } else if case let stamps = [source, sources[index]].compactMap({ ($0 as? GitSource)?.clone.stamp }),
                stamps.count < 2 || stamps[0] != stamps[1]
            {
                throw Failure.usage(
                    "\(Source.shown(typed)) and an earlier source are both \(source.identity.fullName)",
                    remedy: "Name only one of them. --all-branches reads all of a repository's branches.")
            }
        }
    }

    private func sync(_ sources: [any CommitSource], into store: Store, revisions: Revisions, earliest: Int?) throws {
        var imports: [FinishedImport] = []
        for source in sources {
            var request = SyncRequest(branch: settings.branch)
            request.extraTips = revisions.upperBounds[source.identity.key] ?? []
            request.requiredAncestry = revisions.all(in: source.identity)
            request.earliestTime = earliest
            do {
                try settings.console.stage("Syncing \(source.identity.name)") {
                    imports.append(try store.importCommits(from: source, request, progress: $0))
                }
            } catch let failure as Failure {
                failures.append(failure.located(in: source.identity.fullName))
            }
        }
        scope.extraTips = revisions.upperBounds
        let outcomes = try settings.console.stage("Deriving") { _ in try store.publish(imports, for: scope) }
        for outcome in outcomes where outcome.added > 0 || !outcome.removed.isEmpty {
            let removed = outcome.removed.isEmpty ? "" : ", \(outcome.removed.count.grouped) rewritten away"
            settings.console.say("Synced \(outcome.repository.name): \(outcome.added.counted("new commit"))\(removed)")
        }
    }

    private func failIfAnyFailed() throws {
        guard let first = failures.first else { return }
        guard settings.sources.count > 1 || sources.count > 1 else { throw first }
        failures.forEach(Console.report)
        throw Failure(
            "\(failures.count.counted("source")) could not be synced, so nothing was published",
            remedy: "What the others gave is kept. Run again once the errors above are dealt with.",
            kind: failures.allSatisfy { $0.kind == .temporary } ? .temporary : .failed)
    }
}
