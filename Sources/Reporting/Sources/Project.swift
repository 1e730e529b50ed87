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
    let request: ProjectRequest
    let narrator: any Narrator
    private(set) var sources: [OpenSource] = []
    private(set) lazy var revisions = Revisions(of: sources)
    private let mirrors: String
    /// Sources that could not be opened. The others are still synced before the run fails.
    private var failures: [Failure] = []
    private var scope = Scope([])
    private var ignoredRevisions = IgnoredRevisions.repositoryDefault

    /// Checks all that can be checked without writing anything.
    init(_ request: ProjectRequest, narrator: any Narrator) throws {
        self.request = request
        self.narrator = narrator
        let temporary = FileManager.default.temporaryDirectory.appending(path: "commitreport-\(UUID())").path
        mirrors = request.storePath == Store.inMemory ? temporary : request.mirrorsFolder
        try openSources()
        if sources.isEmpty || request.skipsSync { try failIfAnyFailed() }

        scope.branch = request.branch
        scope.mailmap = try request.mailmapFile.map(Files.text) ?? ""
        scope.hidden = try HiddenFile.list(for: request, clones: clones)
        scope.excludedPaths = try patterns(for: request.excludedPaths)
        scope.series = request.series
        scope.bots = request.bots
        scope.teams = request.teams
        if let typed = request.ignoredRevisions {
            ignoredRevisions = typed == "none" ? .none : .listed(try Files.text(at: typed), fileName: typed)
        }
    }

    deinit { if request.storePath == Store.inMemory { try? FileManager.default.removeItem(atPath: mirrors) } }

    var clones: [Clone] { sources.compactMap(\.clone) }
    var identities: [RepositoryIdentity] { scope.repositories }
    var excludedPaths: [PathPattern] { scope.excludedPaths }

    func openStore() throws -> Store { try request.openStore(creating: !request.skipsSync) }

    func exclusively<Result>(_ store: Store, _ body: () throws -> Result) throws -> Result {
        try store.exclusively(telling: narrator, body)
    }

    func read<Result>(_ scope: Scope, from store: Store, _ body: (Snapshot) throws -> Result) throws -> Result {
        try store.deriveAndRead(
            scope, in: request.times.zone, deriving: { narrator.explain("Deriving again: \($0.rawValue)") }, body)
    }

    /// Syncs unless told not to, and returns the scope to read. The report needs nothing older than `earliest`.
    /// With `blames`, it also finds who wrote each line, for the sources that can tell.
    func sync(into store: Store, since earliest: Int?, blames: Bool) throws -> Scope {
        try importAndPublish(sources, into: store, since: earliest, blames: blames)
        // Only a clone can say beforehand what a tag means. Other sources are asked again for what it leads to.
        try importAndPublish(revisions.resolveRemaining(in: store), into: store, since: earliest)
        scope.extraTips = revisions.upperBounds
        return scope
    }

    /// Fetches the files of those commits that an API source has listed without them.
    func fetchDetails(into store: Store, scope: Scope, of selected: (Snapshot) throws -> [CommitID]) throws {
        let apiSources = sources.compactMap { if case .api(let source) = $0 { source } else { GitHubSource?.none } }
        guard request.wantsDetails, !request.skipsSync, !apiSources.isEmpty else { return }
        let wanted = try read(scope, from: store) { snapshot in
            let ids = try selected(snapshot)
            return try apiSources.map { try snapshot.commitsWithoutFiles(among: ids, in: $0.identity) }
        }
        for (source, hashes) in zip(apiSources, wanted) {
            let skipped = try narrator.stage("Details of \(source.identity.name)") { progress in
                try locatingFailures(in: source.identity.fullName) {
                    try source.readDetails(
                        of: hashes, into: Importer(of: source.identity, into: store, progress: progress))
                }
            }
            for hash in skipped {
                narrator.warn(
                    "GitHub cannot list the files of \(hash) in \(source.identity.name), so its counts stay unknown")
            }
        }
    }

    /// Syncs again with the commits of those `wanted` releases that lie on other branches, and returns the scope to read.
    func syncReleases(into store: Store, wanted: (Snapshot) throws -> [ReleaseRecord]) throws -> Scope {
        let (releases, repositories) = try store.deriveAndRead(scope, anyExtraTips: true) {
            (try wanted($0).filter { !$0.isOnBranch }, try $0.repositories())
        }
        for release in releases.reversed() {
            guard let identity = repositories.first(where: { $0.id == release.repository })?.identity else { continue }
            revisions.cover(try store.commits(named: release.name, in: identity), in: identity)
        }
        try importAndPublish(releases.isEmpty ? [] : sources, into: store, since: nil)
        scope.extraTips = revisions.upperBounds
        return scope
    }

    /// As in git, `.`, `./a` and `../a` start at the current folder, and a path may be absolute.
    func patterns(for paths: TypedPaths) throws -> [PathPattern] {
        try paths.patterns.map { typed in
            let start = typed.prefix { $0 != "/" }
            guard paths.isFromCommandLine, [".", "..", ""].contains(start) else { return PathPattern(typed) }
            let path = URL(filePath: Files.join(Files.resolve("."), typed)).standardized.path
            let tops = clones.compactMap(\.workTree).filter { (path + "/").hasPrefix($0 + "/") }
            if let top = tops.max() { return PathPattern(String(path.dropFirst(top.count))) }
            guard start == ".." else { return PathPattern(typed) }
            throw Failure.usage("'\(typed)' is outside the repository", remedy: "Give a path from the top of it.")
        }
    }

    private func openSources() throws {
        var api: GitHubAPI?
        func sharedAPI() throws -> GitHubAPI {
            let shared = try api ?? OpenSource.api(for: request, narrator: narrator)
            api = shared
            return shared
        }
        var seen: Set<String> = []
        for source in request.sources where seen.insert(source.typed).inserted {
            do {
                for opened in try OpenSource.open(
                    source.typed, for: request, api: sharedAPI, mirrors: mirrors, narrator: narrator)
                {
                    try add(opened, as: source)
                }
            } catch let failure as Failure where failure.kind != .usage {
                failures.append(failure)
            }
        }
    }

    private func add(_ source: OpenSource, as typed: ProjectRequest.Source) throws {
        let identity = source.commits.identity
        guard let index = scope.repositories.firstIndex(where: { $0.key == identity.key }) else {
            sources.append(source)
            scope.repositories.append(try typed.links.applied(to: identity))
            return
        }
        switch (sources[index], source) {
        case (.savedResponse(var saved), .savedResponse(let more)):
            saved.add(more)
            sources[index] = .savedResponse(saved)
        case (.clone(let first), .clone(let second)) where first.clone.stamp == second.clone.stamp:
            break
        default:
            throw Failure.usage(
                "\(Remote.withoutCredentials(typed.typed)) and an earlier source are both \(identity.fullName)",
                remedy: "Name only one of them. --all-branches reads all of a repository's branches.")
        }
    }

    private func importAndPublish(_ chosen: [OpenSource], into store: Store, since earliest: Int?, blames: Bool = false)
        throws
    {
        guard !request.skipsSync, !chosen.isEmpty else { return }
        var imports: [(finished: FinishedImport, source: any CommitSource)] = []
        for source in chosen.map(\.commits) {
            var wanted = SyncRequest(branch: request.branch)
            wanted.extraTips = revisions.upperBounds[source.identity.key] ?? []
            wanted.requiredAncestry = revisions.all(in: source.identity)
            wanted.earliestTime = earliest
            do {
                try narrator.stage("Syncing \(source.identity.name)") {
                    imports.append((try store.importCommits(from: source, wanted, progress: $0), source))
                }
            } catch let failure as Failure {
                failures.append(failure.located(in: source.identity.fullName))
            }
        }
        scope.extraTips = revisions.upperBounds
        // Deriving keeps one core busy, and blame needs nothing from it.
        let blaming = blames && failures.isEmpty ? startBlaming(imports, in: store) : nil
        defer { _ = try? blaming?.value() }
        let outcomes = try narrator.stage("Deriving") { _ in
            try store.publish(imports.map(\.finished), for: scope, at: request.times.now)
        }
        for outcome in outcomes where outcome.added > 0 || !outcome.removed.isEmpty {
            let removed = outcome.removed.isEmpty ? "" : ", \(outcome.removed.count.grouped) rewritten away"
            narrator.say("Synced \(outcome.repository.name): \(outcome.added.counted("new commit"))\(removed)")
        }
        try failIfAnyFailed()
        if let blaming { try narrator.stage("Blaming") { _ in try blaming.value() } }
    }

    private func startBlaming(_ imports: [(finished: FinishedImport, source: any CommitSource)], in store: Store)
        -> Background<Void>
    {
        Background { [ignoredRevisions] in
            for (finished, source) in imports {
                guard let blamer = source as? any OwnershipSource else { continue }
                try locatingFailures(in: source.identity.fullName) {
                    try store.updateOwnership(after: finished, from: blamer, ignoring: ignoredRevisions)
                }
            }
        }
    }

    private func failIfAnyFailed() throws {
        guard let first = failures.first else { return }
        guard request.sources.count > 1 || sources.count > 1 else { throw first }
        failures.forEach(narrator.report)
        throw Failure(
            "\(failures.count.counted("source")) could not be synced, so nothing was published",
            remedy: "What the others gave is kept. Run again once the errors above are dealt with.",
            kind: failures.allSatisfy { $0.kind == .temporary } ? .temporary : .failed)
    }
}
