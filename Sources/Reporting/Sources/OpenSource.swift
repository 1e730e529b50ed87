import CommitStore
import Commits
import Diagnostics
import GitHubSource
import GitSource
import Platform
import Text

/// Something to read commits from, made from what the user typed.
package enum OpenSource {
    case clone(GitSource)
    case mirror(MirrorSource)
    case api(GitHubSource)
    case savedResponse(SavedResponseSource)
    case store(StoredSource)

    private static let gitHubPrefix = "github:"

    var commits: any CommitSource {
        switch self {
        case .clone(let source): source
        case .mirror(let source): source
        case .api(let source): source
        case .savedResponse(let source): source
        case .store(let source): source
        }
    }

    /// Only a clone on this machine can answer questions before a sync.
    var clone: Clone? { if case .clone(let source) = self { source.clone } else { nil } }

    /// Whether it is something other than a path.
    package static func isAddress(_ typed: String) -> Bool {
        typed.hasPrefix(gitHubPrefix) || (MirrorSource.isCloneURL(typed) && !Files.exists(typed))
    }

    /// Another store gives a source for each of its repositories.
    static func open(
        _ typed: String, for request: ProjectRequest, api: () throws -> GitHubAPI, mirrors: String,
        narrator: any Narrator
    ) throws -> [OpenSource] {
        if typed.hasPrefix(gitHubPrefix) {
            return [.api(try GitHubSource(String(typed.dropFirst(gitHubPrefix.count)), api: api()))]
        }
        if isAddress(typed) {
            let git = Git(environment: request.environment)
            return [
                .mirror(
                    MirrorSource(
                        typed, mirrors: mirrors, git: git, jobs: request.jobs, mayPrompt: request.mayPrompt,
                        allowsShallow: request.allowsShallow))
            ]
        }
        if !Files.isFolder(typed), typed.lowercased().hasSuffix(".json") {
            return [.savedResponse(try SavedResponseSource(path: typed))]
        }
        if !Files.isFolder(typed), typed.lowercased().hasSuffix(".sqlite") {
            guard Files.resolve(typed) != Files.resolve(request.storePath) else {
                throw Failure.usage(
                    "\(typed) is both a source and the store", remedy: "Give --store another path, or :memory:.")
            }
            return try StoredSource.all(at: typed).map(OpenSource.store)
        }
        return [.clone(try clone(at: typed, for: request, narrator: narrator))]
    }

    static func api(for request: ProjectRequest, narrator: any Narrator) throws -> GitHubAPI {
        func variable(_ name: String) -> String? { request.environment[name].flatMap { $0.trimmed.isEmpty ? nil : $0 } }
        var patience = GitHubAPI.Patience()
        patience.maximumWait = request.maximumWait.map(Double.init) ?? patience.maximumWait
        return try GitHubAPI(
            address: request.apiAddress ?? variable("GITHUB_API_URL") ?? GitHubAPI.defaultAddress,
            token: variable("GITHUB_TOKEN") ?? variable("GH_TOKEN"), patience: patience
        ) { narrator.say($0) }
    }

    private static func clone(at path: String, for request: ProjectRequest, narrator: any Narrator) throws -> GitSource
    {
        let clone = try Clone(at: path, git: Git(environment: request.environment))
        let source = GitSource(clone, jobs: request.jobs)
        guard !request.skipsSync else { return source }
        guard !clone.isShallow || request.allowsShallow else {
            throw Failure(
                "\(clone.identity.name) is a shallow clone, so most of its history is missing",
                remedy: "Run 'git fetch --unshallow' (in CI: fetch-depth: 0, or GIT_DEPTH: 0), or pass --allow-shallow."
            )
        }
        if clone.lacksContents {
            narrator.warn(
                "\(clone.identity.name) is a partial clone, so line counts are unknown. A clone without --filter has them."
            )
        }
        _ = try locatingFailures(in: clone.identity.name) { try source.tips(for: request.branch) }
        return source
    }
}

extension ProjectRequest {
    /// Those of the sources that are clones and can be opened.
    package var localClones: [Clone] {
        sources.map(\.typed).filter(Files.isFolder).compactMap {
            try? Clone(at: $0, git: Git(environment: environment))
        }
    }
}
