import Commits
import Diagnostics
import Foundation
import Platform
import Text

/// Reads a repository through the REST API, with no clone.
package struct GitHubSource: CommitSource {
    /// What lets the next sync ask less.
    private struct Memo: Codable {
        struct Page: Codable {
            let etag: String?
            let next: URL?
            /// Hashes by name.
            let references: [String: String]
        }

        /// By address.
        var pages: [String: Page] = [:]
        /// The mailmap and the hidden list, as of `filesCommit`.
        var mailmap = ""
        var hiddenList = ""
        var filesCommit = ""
        /// Commits that were not fetched because they are older than `olderThan`.
        var older: [String] = []
        var olderThan = 0
    }

    private struct NamedCommit: Decodable {
        let name: String
        let commit: CommitResponse.Reference
    }

    private static let mostPagesOfFiles = 100
    private static let cannotDiff = 422
    private static let emptyRepository = 409
    private static let pageSize = 100
    /// The API takes dates from 1970 to 2099.
    private static let acceptedTimes = 1..<4_102_444_800

    package let identity: RepositoryIdentity
    private let api: GitHubAPI
    private let path: String

    /// `name` is `OWNER/NAME`.
    package init(_ name: String, api: GitHubAPI) throws {
        let parts = name.split(separator: "/")
        guard parts.count == 2,
            parts.allSatisfy({
                $0.contains { $0 != "." } && $0.utf8.allSatisfy { $0.isAlphanumeric || $0.isOne(of: "-_.") }
            }),
            let remote = Remote("https://\(api.webHost)/\(name)")
        else {
            throw Failure.usage(
                "'github:\(Remote.withoutCredentials(name))' does not name a repository",
                remedy: "Write github:OWNER/NAME.")
        }
        self.api = api
        identity = RepositoryIdentity(
            key: remote.key, fullName: "\(remote.host)/\(remote.path)", forge: remote.forge(of: .github))
        path = "repos/\(remote.path)"
    }

    package func read(_ request: SyncRequest, into target: any SyncTarget) throws -> SourceState {
        var memo = (try? JSONDecoder().decode(Memo.self, from: Data(target.memo.utf8))) ?? Memo()
        let earliest = request.earliestTime.flatMap { Self.acceptedTimes.contains($0) ? $0 : nil }
        var walk = AncestryWalk(target: target, earliest: earliest, parents: try target.ancestry())
        if let earliest, earliest >= memo.olderThan { walk.older = Set(memo.older.compactMap(ObjectID.init)) }
        func remember() throws {
            memo.older = walk.older.filter { walk.parents[$0] == nil }.map(\.description).sorted()
            memo.olderThan = earliest ?? 0
            let encoder = JSONEncoder()
            encoder.outputFormatting = .sortedKeys
            try target.remember(String(decoding: try encoder.encode(memo), as: UTF8.self))
        }
        do {
            let state = try read(request, memo: &memo, walk: &walk)
            try remember()
            return state
        } catch {
            try? remember()
            throw error
        }
    }

    /// Fetches each commit's files and line counts. Each is saved as it arrives, so that a later run resumes.
    /// Returns the commits that GitHub cannot diff, whose counts stay unknown.
    package func readDetails(of hashes: [ObjectID], into target: any SyncTarget) throws -> [ObjectID] {
        target.expect(hashes.count)
        var skipped: [ObjectID] = []
        for hash in hashes {
            defer { target.advance(by: 1) }
            do {
                guard let commit = try details(of: hash) else {
                    skipped.append(hash)
                    continue
                }
                try target.save([commit], as: .provisional)
            } catch let failure as GitHubAPI.ServerError {
                // If the rest of the API fails too, it is an outage and no fault of this commit's.
                let probe = api.url("\(path)/commits", ["sha": hash.description, "per_page": "1"])
                guard (try? api.get([CommitResponse].self, at: probe)) != nil else { throw failure.failure }
                skipped.append(hash)
            }
        }
        return skipped
    }

    /// Nil if GitHub refuses to diff it.
    private func details(of hash: ObjectID) throws -> Commit? {
        var whole: CommitResponse?
        var next: URL? = api.url("\(path)/commits/\(hash)")
        for _ in 0..<Self.mostPagesOfFiles {
            guard let url = next else { break }
            let reply = try api.attempt(CommitResponse.self, at: url, expecting: [Self.cannotDiff])
            guard let page = reply.body else { return nil }
            if whole == nil { whole = page } else { whole?.files? += page.files ?? [] }
            next = reply.next
        }
        return whole?.commit
    }

    private func read(_ request: SyncRequest, memo: inout Memo, walk: inout AncestryWalk) throws -> SourceState {
        var state = SourceState()
        state.historyCutoff = walk.earliest
        state.knowsAncestryOfTags = false
        let name: String? = if case .named(let name) = request.branch { name } else { nil }
        guard let tip = try tip(of: name, memo: &memo, save: { _ = try walk.save($0) }) else { return state }
        state.tips = [name.map { "refs/heads/" + $0 } ?? "HEAD": [tip]]
        if request.branch == .all {
            for (name, hash) in try references("branches", memo: &memo) { state.tips["refs/heads/" + name] = [hash] }
            state.branchNames = Set(state.tips.keys)
        }
        // From here on, listings start from hashes, so that a push cannot shift their pages.
        try walk.fetchAncestors(
            of: state.tips.values.flatMap { $0 }.sorted() + request.extraTips
                + walk.target.unknown(request.requiredAncestry)
        ) {
            start, next in
            let since = state.historyCutoff.map { Zone.utc.text(for: $0, style: .iso) }
            let url =
                next
                ?? api.url(
                    "\(path)/commits", ["sha": start.description, "per_page": String(Self.pageSize), "since": since])
            let reply = try api.get([CommitResponse].self, at: url)
            return (reply.body?.map(\.commit) ?? [], reply.next)
        }
        state.tags = try references("tags", memo: &memo)
        // The default branch's hidden list holds whichever branch is reported.
        let defaultTip = try name == nil ? tip : self.tip(of: nil, memo: &memo) { _ in } ?? tip
        let listTips = defaultTip == tip ? [tip] : [defaultTip, tip]
        let filesCommit = "read at " + listTips.map(\.description).joined(separator: " ")
        if memo.filesCommit != filesCommit {
            memo.mailmap = try topFile(".mailmap", at: tip)[...].text
            memo.hiddenList = try listTips.map(hiddenList).filter { !$0.isEmpty }.joined(separator: "\n")
            memo.filesCommit = filesCommit
        }
        state.mailmap = memo.mailmap
        state.hiddenList = memo.hiddenList
        return state
    }

    /// The first page of commits gives the tip, and on most nights all that is new. Nil for an empty repository.
    private func tip(of branch: String?, memo: inout Memo, save: ([Commit]) throws -> Void) throws -> ObjectID? {
        let url = api.url("\(path)/commits", ["sha": branch, "per_page": String(Self.pageSize)])
        let known = memo.pages[url.absoluteString]
        let reply = try api.get([CommitResponse].self, at: url, etag: known?.etag, expecting: [Self.emptyRepository])
        if reply.status == 304 { return known?.references["tip"].flatMap(ObjectID.init) }
        guard let commits = reply.body?.map(\.commit), let tip = commits.first?.hash else { return nil }
        try save(commits)
        memo.pages[url.absoluteString] = Memo.Page(etag: reply.etag, next: nil, references: ["tip": tip.description])
        return tip
    }

    private func references(_ kind: String, memo: inout Memo) throws -> [String: ObjectID] {
        var all: [String: ObjectID] = [:]
        var seen: Set<URL> = []
        var next: URL? = api.url("\(path)/\(kind)", ["per_page": String(Self.pageSize)])
        while let url = next, seen.insert(url).inserted {
            // A full last page would answer 304 even after another had come to follow it.
            let known = memo.pages[url.absoluteString].flatMap {
                $0.next == nil && $0.references.count >= Self.pageSize ? nil : $0
            }
            let reply = try api.get([NamedCommit].self, at: url, etag: known?.etag)
            let listed = reply.body.map { Dictionary($0.map { ($0.name, $0.commit.sha.value.description) }) { $1 } }
            let page = listed.map { Memo.Page(etag: reply.etag, next: reply.next, references: $0) } ?? known
            memo.pages[url.absoluteString] = page
            all.merge(page?.references.compactMapValues(ObjectID.init) ?? [:]) { $1 }
            next = page?.next
        }
        return all
    }

    /// Empty if there is no such file. One that is there but cannot be read must not pass for empty.
    private func topFile(_ name: String, at commit: ObjectID) throws -> [UInt8] {
        struct File: Decodable {
            let content: String?
            let size: Int?
        }
        let url = api.url("\(path)/contents/\(name)", ["ref": commit.description])
        guard let file = try api.get(File.self, at: url, expecting: [404]).body else { return [] }
        // The API gives no content for a large file, a link or a submodule.
        guard let bytes = file.content.flatMap({ Data(base64Encoded: $0, options: .ignoreUnknownCharacters) }),
            !bytes.isEmpty || file.size ?? 0 == 0
        else {
            throw Failure("the API does not give the content of \(name)", remedy: "Use a clone URL instead.")
        }
        return Array(bytes)
    }

    private func hiddenList(at commit: ObjectID) throws -> String {
        try Files.text(of: topFile(HiddenList.fileName, at: commit), named: HiddenList.fileName)
    }
}
