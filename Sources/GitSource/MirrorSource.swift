import Commits
import Diagnostics
import Foundation
import Platform
import Text

/// A clone URL, kept as a bare mirror that each sync fetches into.
package struct MirrorSource: CommitSource {
    package let identity: RepositoryIdentity
    private let address: String
    private let folder: String
    private let git: Git
    private let jobs: Int

    package static func isCloneURL(_ text: String) -> Bool { text.hasPrefix("file://") || Remote(text) != nil }

    package static func folder(for repository: RepositoryIdentity, in mirrors: String) -> String {
        Files.join(Files.resolve(mirrors), Digest(of: [repository.key]).tag + ".git")
    }

    /// The mirror lives in `mirrors`. Unless `mayPrompt`, a missing password is an error and not a question.
    package init(_ address: String, mirrors: String, git: Git, jobs: Int, mayPrompt: Bool) {
        let local = Clone.project(at: Files.resolve(String(address.trimmingPrefix("file://"))))
        identity =
            Remote(address).map(RepositoryIdentity.init) ?? RepositoryIdentity(key: local, fullName: local, forge: nil)
        folder = Self.folder(for: identity, in: mirrors)
        self.address = address
        self.jobs = jobs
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
        return try GitSource(Clone(at: folder, git: git, identity: identity), jobs: jobs).read(request, into: target)
    }

    /// The address is only ever an argument, so its credentials reach no file.
    private func fetch() throws {
        let head = try remote(git, ["ls-remote", "--symref", "--end-of-options", address, "HEAD"]).lines
            .map { $0.split(whereSeparator: \.isWhitespace).map(\.text) }
        let isSHA256 = head.contains { $0.first?.count == 64 }
        try Files.createFolder(folder)
        removeStaleLocks()
        _ = try git.run([
            "init", "--quiet", "--bare", "--template=", "--object-format=" + (isSHA256 ? "sha256" : "sha1"), folder,
        ])
        let mirror = git.with(options: [
            "--git-dir=" + folder, "-c", "gc.autoDetach=false", "-c", "http.lowSpeedLimit=1", "-c",
            "http.lowSpeedTime=300",
        ])
        _ = try remote(
            mirror,
            [
                "fetch", "--quiet", "--prune", "--no-write-fetch-head", "--end-of-options", address,
                "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*",
            ])
        if let branch = head.first(where: { $0.first == "ref:" })?.dropFirst().first {
            _ = try mirror.run(["symbolic-ref", "--end-of-options", "HEAD", branch])
        }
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
