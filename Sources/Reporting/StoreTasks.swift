import CommitStore
import Commits
import Diagnostics
import Foundation
import GitSource
import Platform
import Text

/// What can be done to a store without writing a report.
package struct StoreTasks {
    private static let suggestedNames = 10

    private let request: ProjectRequest
    private let narrator: any Narrator

    package init(for request: ProjectRequest, narrator: any Narrator) {
        self.request = request
        self.narrator = narrator
    }

    /// `since` is as typed. It spares an API source the older commits.
    package func sync(since: String?) throws {
        try afterSync(since: since, blames: true) { _, snapshot in snapshot.warnings.forEach(narrator.warn) }
    }

    package func owners(of paths: TypedPaths) throws -> Owners {
        try afterSync(since: nil, blames: true) { try Owners(of: paths, in: $0, snapshot: $1) }
    }

    /// For each set of names that look like one person, the lines that would join them.
    package func mailmapSuggestions() throws -> [[String]] {
        try afterSync(since: nil, blames: false) { Mailmap.suggestions(for: try $1.authorIdentities()) }
    }

    package func remove(repositoryNamed typed: String) throws {
        let store = try request.openStore(creating: false)
        try store.exclusively(telling: narrator) {
            let repository = try Self.repository(named: typed, among: store.repositories())
            narrator.say("Removed \(repository.fullName) and its \(try store.remove(repository).counted("commit")).")
            let mirror = MirrorSource.folder(for: repository, in: request.mirrorsFolder)
            if Files.exists(mirror) { try FileManager.default.removeItem(atPath: mirror) }
        }
    }

    private func afterSync<Result>(since: String?, blames: Bool, _ body: (Project, Snapshot) throws -> Result) throws
        -> Result
    {
        let project = try Project(request, narrator: narrator)
        var period = SelectionRequest()
        period.since = since
        let selection = try Selection(period, in: project)
        let store = try project.openStore()
        return try project.exclusively(store) {
            let scope = try project.sync(into: store, since: selection.period.earliestTime, blames: blames)
            try project.fetchDetails(into: store, scope: scope) { try selection.resolved(in: $0).results().ids }
            return try project.read(scope, from: store) { try body(project, $0) }
        }
    }

    private static func repository(named typed: String, among all: [RepositoryIdentity]) throws -> RepositoryIdentity {
        let wanted = Remote(typed)?.key ?? typed.lowercased()
        let named = all.filter {
            "/\($0.fullName)".lowercased().hasSuffix("/" + wanted) || $0.key.lowercased() == wanted
        }
        guard let repository = named.first else {
            let names = Suggestion.nearest(to: typed, among: all.map(\.name), count: suggestedNames)
            throw Failure.usage(
                "the store has no repository '\(Remote.withoutCredentials(typed))'",
                remedy: all.isEmpty ? "It is empty." : "It holds: \(names.joined(separator: ", ")).")
        }
        guard named.count == 1 else {
            throw Failure.usage(
                "'\(typed)' could be several repositories", excerpt: named.map(\.fullName),
                remedy: "Give more of its name.")
        }
        return repository
    }
}
