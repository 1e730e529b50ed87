import CommitStore
import Commits
import Fetching
import Platform
import SQLite
import Text

/// A commit's position in a `CommitTable`.
typealias CommitIndex = Int

/// The numbers of the commits that one query selected, newest first.
final class CommitTable: Sendable {
    struct Headline {
        let sha: String
        let subject: String
    }

    private static let cachedHeadlineCount = 150_000
    private static let sha = CommitEntity.usual.field("sha")
    private static let subject = CommitEntity.usual.field("subject")

    let snapshot: Snapshot
    let query: Query
    let directory: Directory
    let commits: [CommitSummary]
    let days: [Day?]
    /// For each commit, of all that can be shown of it.
    let digests: [Int]
    let arrangement: Arrangement
    /// For each commit, the addresses of the site's commits that its message names, by the word that does.
    private let mentions: IDTable<FetchedRow, [String: String]>
    private let headlineProjection: Projection
    private let cachedHeadlines = Serialized<[Headline?]>([])
    private let loadingFiles: Background<FileChanges>?

    /// A report's table lies `within` the site's, and links to its pages.
    init(_ results: FetchResults, of query: Query, in snapshot: Snapshot, within site: CommitTable? = nil) throws {
        self.snapshot = snapshot
        self.query = query
        let reader = try site == nil ? snapshot.openSecondReader() : nil
        let findingMentions = reader.map { reader in Background { try reader.mentions(in: results.ids) } }
        let loadingFiles = reader.map { reader in
            Background { try FileChanges(of: results.ids, from: query.perspective, in: reader) }
        }
        self.loadingFiles = loadingFiles
        let commits = try snapshot.summaries(of: results, from: query.plan)
        let days = commits.map { $0.date.map(snapshot.zone.day) }
        let directory = try site?.directory ?? Directory(of: commits, in: snapshot)
        let positions = IDTable(commits.indices.lazy.map { (commits[$0].id, $0) })
        var mentions = site?.mentions ?? IDTable()
        for mention in try findingMentions?.value() ?? [] {
            guard let target = positions[mention.target] else { continue }
            var known = mentions[mention.commit].take() ?? [:]
            known[mention.word] = Address.commit(mention.targetHash, on: days[target])
            mentions[mention.commit] = known
        }
        self.commits = commits
        self.days = days
        self.directory = directory
        self.mentions = mentions
        arrangement = Arrangement(results, of: query.plan, positions: positions, count: commits.count)
        headlineProjection = Projection(of: query.plan.entity, fields: [Self.sha, Self.subject])
        let perspective = query.perspective.digest
        digests = commits.map { commit in
            var digest = perspective
            digest.add(commit.digest)
            digest.add(commit.committer.flatMap { directory.peopleByID[$0] } != nil)
            digest.add(commit.release.flatMap { directory.releasesByID[$0] }?.digest.value)
            if let named = mentions[commit.id] { digest.add(Digest(of: named.map { $0 + $1 }.sorted()).value) }
            return digest.value
        }
    }

    // No read may outlive the snapshot.
    deinit { _ = try? loadingFiles?.value() }

    func author(of index: CommitIndex) -> Person? { directory.peopleByID[commits[index].author] }

    func committer(of index: CommitIndex) -> Person? { commits[index].committer.flatMap { directory.peopleByID[$0] } }

    func coauthors(of index: CommitIndex) -> [Person] { directory.coauthors[commits[index].id] ?? [] }

    func release(of index: CommitIndex) -> Release? { commits[index].release.flatMap { directory.releasesByID[$0] } }

    func repository(of index: CommitIndex) -> Repository? { directory.repositoriesByID[commits[index].repository] }

    func mentions(of index: CommitIndex) -> [String: String] { mentions[commits[index].id] ?? [:] }

    func fileChanges() throws -> FileChanges {
        try loadingFiles?.value() ?? FileChanges(of: commits.map(\.id), from: query.perspective, in: snapshot)
    }

    func records(of indices: [CommitIndex], with fields: [Field]) throws -> [Record] {
        try snapshot.records(
            of: Projection(of: query.plan.entity, fields: fields), withIDs: indices.map { commits[$0].id })
    }

    /// Several pages list each commit, so the newest are read only once.
    func headlines(of indices: [CommitIndex]) throws -> [Headline] {
        var known = cachedHeadlines.update { cached in indices.map { $0 < cached.count ? cached[$0] : nil } }
        let missing = known.indices.filter { known[$0] == nil }
        guard !missing.isEmpty else { return known.compactMap { $0 } }
        let records = try snapshot.records(of: headlineProjection, withIDs: missing.map { commits[indices[$0]].id })
        cachedHeadlines.update { cached in
            for (position, record) in zip(missing, records) {
                known[position] = Headline(sha: record[Self.sha].text ?? "", subject: record[Self.subject].text ?? "")
                guard case let index = indices[position], index < Self.cachedHeadlineCount else { continue }
                cached += repeatElement(nil, count: max(0, index + 1 - cached.count))
                cached[index] = known[position]
            }
        }
        return known.compactMap { $0 }
    }
}
