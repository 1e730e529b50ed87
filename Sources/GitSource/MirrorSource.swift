import Commits
import Diagnostics
import Foundation
import Platform
import Text

/// A clone URL, kept as a bare mirror that each sync fetches into.
package struct MirrorSource: CommitSource, OwnershipSource {
    package let identity: RepositoryIdentity
    private let address: String
    private let folder: String
    private let git: Git
    private let jobs: Int
    private let allowsShallow: Bool

    package static func isCloneURL(_ text: String) -> Bool { text.hasPrefix("file://") || Remote(text) != nil }

    package static func folder(for repository: RepositoryIdentity, in mirrors: String) -> String {
        Files.join(Files.resolve(mirrors), Digest(of: [repository.key]).tag + ".git")
    }

    /// The mirror lives in `mirrors`. Unless `mayPrompt`, a missing password is an error and not a question.
    package init(_ address: String, mirrors: String, git: Git, jobs: Int, mayPrompt: Bool, allowsShallow: Bool = false)
    {
        let local = Clone.project(at: Files.resolve(Clone.path(in: address)))
        identity =
            Remote(address).map(RepositoryIdentity.init) ?? RepositoryIdentity(key: local, fullName: local, forge: nil)
        folder = Self.folder(for: identity, in: mirrors)
        self.address = address
        self.jobs = jobs
        self.allowsShallow = allowsShallow
        // Transports that run commands, such as ext::, stay off, since a config may come with someone else's clone.
        var variables = ["GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh"]
        if !mayPrompt {
            variables["GIT_TERMINAL_PROMPT"] = "0"
            variables["GCM_INTERACTIVE"] = "never"
            variables["SSH_ASKPASS_REQUIRE"] = git.variable("SSH_ASKPASS_REQUIRE") ?? "force"
            variables["SSH_ASKPASS"] = git.variable("SSH_ASKPASS") ?? "false"
        }
        self.git = git.with(options: [], variables: variables)
    }

    package func read(_ request: SyncRequest, into target: any SyncTarget) throws -> SourceState {
        try fetch()
        let clone = try Clone(at: folder, git: git, identity: identity)
        guard allowsShallow || !clone.isShallow else {
            throw Failure(
                "\(Remote.withoutCredentials(address)) is a shallow clone, so most of its history is missing",
                remedy: "Run 'git fetch --unshallow' there, name a whole repository, or pass --allow-shallow.")
        }
        return try GitSource(clone, jobs: jobs).read(request, into: target)
    }

    /// Reads the mirror as the last sync left it, and fetches nothing. Nil too if there is no mirror.
    package func ownership(
        at tip: ObjectID, ignoring: IgnoredRevisions, after earlier: OwnershipStamp?,
        storedRuns: @Sendable (String) throws -> [LineRun]?
    ) throws -> OwnershipUpdate? {
        guard Files.isRegular(Files.join(folder, "HEAD")) else { return nil }
        return try GitSource(Clone(at: folder, git: git, identity: identity), jobs: jobs)
            .ownership(at: tip, ignoring: ignoring, after: earlier, storedRuns: storedRuns)
    }

    /// The address is only ever an argument, so its credentials reach no file.
    private func fetch() throws {
        let head = try listRemote(["HEAD"])
        // HEAD may name a branch that does not exist, beside others that do.
        let anyHash = try Self.firstHash(in: head) ?? Self.firstHash(in: listRemote([]))
        try createMirror(isSHA256: anyHash?.isSHA256 ?? false, isEmpty: anyHash == nil)
        guard anyHash != nil else { return }
        let mirror = git.with(options: [
            "--git-dir=" + folder, "-c", "gc.autoDetach=false", "-c", "http.lowSpeedLimit=1", "-c",
            "http.lowSpeedTime=300",
        ])
        // Without either option, git passes over the branches of a shallow remote and reports success.
        let depth = Files.exists(Files.join(folder, "shallow")) ? "--unshallow" : "--update-shallow"
        _ = try remote(
            mirror,
            [
                "fetch", "--quiet", "--prune", "--no-write-fetch-head", depth, "--end-of-options", address,
                "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*",
            ])
        if let branch = head.first(where: { $0.first == "ref:" })?.dropFirst().first {
            _ = try mirror.run(["symbolic-ref", "--end-of-options", "HEAD", branch])
        }
    }

    /// The words of each line that `git ls-remote` prints.
    private func listRemote(_ patterns: [String]) throws -> [[String]] {
        try remote(git, ["ls-remote", "--symref", "--end-of-options", address] + patterns).lines
            .map { $0.split(whereSeparator: \.isWhitespace).map(\.text) }
    }

    private static func firstHash(in listing: [[String]]) -> ObjectID? {
        listing.lazy.compactMap { $0.first.flatMap { ObjectID($0) } }.first
    }

    /// An empty remote does not say which hash it uses, so a mirror that turns out to have the other is made anew.
    private func createMirror(isSHA256: Bool, isEmpty: Bool) throws {
        let config = Files.join(folder, "config")
        if Files.exists(config), try isEmpty || Files.text(at: config).contains("objectformat = sha256") != isSHA256 {
            // The config goes last, so that a run which is killed here is completed by the next.
            for name in Files.names(in: folder).filter({ $0 != "config" }) + ["config"] {
                try? FileManager.default.removeItem(atPath: Files.join(folder, name))
            }
        }
        try Files.createFolder(folder)
        removeStaleLocks()
        _ = try git.run([
            "init", "--quiet", "--bare", "--template=", "--object-format=" + (isSHA256 ? "sha256" : "sha1"), folder,
        ])
    }

    /// The store's lock keeps other runs out, so any lock file here was left by one that was killed.
    private func removeStaleLocks() {
        for path in (try? FileManager.default.subpathsOfDirectory(atPath: folder)) ?? [] where path.hasSuffix(".lock") {
            try? FileManager.default.removeItem(atPath: Files.join(folder, path))
        }
    }

    private func remote(_ git: Git, _ arguments: [String]) throws -> ArraySlice<UInt8> {
        let (output, ending) = try git.attempt(arguments)
        guard !ending.succeeded else { return output }
        let shown = Remote.withoutCredentials(address)
        let secrets = address.split { ":/@?=&".contains($0) }.filter { !shown.contains($0) }
        throw Failure(
            "cannot fetch \(shown)",
            excerpt: ending.errorLines.map { line in secrets.reduce(line) { $0.replacing($1, with: "***") } },
            remedy: "Check the URL and the network. A private repository needs a credential helper or an SSH key.")
    }
}
