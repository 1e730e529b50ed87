import Bytes
import CommitStore
import Commits
import Fetching
import Platform

/// The numbers of every selected commit, from which pages are planned. Text is fetched only for a page that is rendered.
/// Pages name commits by their index in `commits`.
final class Outline: Sendable {
    private static let cachedHeadlineCount = 150_000

    let snapshot: Snapshot
    /// Newest first.
    let commits: [CommitSummary]
    let days: [Day?]
    let arrangement: Arrangement
    /// Those with a page, A to Z.
    let people: [Person]
    /// Those with a selected commit, newest first.
    let releases: [Release]
    let repositories: [Repository]
    let coauthors: [Int: [(person: Person, email: String)]]
    /// For each commit, the addresses of the selected commits that its message names.
    let mentions: [Int: [String: String]]
    let hiddenNames: Set<String>

    private let positions: CommitPositions
    private let digests: [Int]
    private let peopleByID: IDTable<Person>
    private let releasesByID: IDTable<Release>
    private let repositoriesByID: IDTable<Repository>
    private let cachedHeadlines = Serialized<[CommitHeadline?]>([])
    private let changes: Background<FileChanges>

    init(_ results: FetchResults, of plan: FetchPlan, in snapshot: Snapshot) throws {
        self.snapshot = snapshot
        hiddenNames = try snapshot.hiddenNames()
        let newestFirst = try plan.isInUsualOrder ? results.ids : snapshot.newestFirst(results.ids)
        let (positions, twin) = (CommitPositions(newestFirst), try snapshot.twin())
        let mentioned = Background { try twin.mentions(in: positions.set) }
        changes = Background {
            _ = try mentioned.value()
            return try FileChanges(of: positions, in: twin)
        }
        let commits = try snapshot.summaries(of: newestFirst)
        let days = commits.map { $0.date.map(snapshot.zone.day) }
        (self.commits, self.positions, self.days) = (commits, positions, days)
        arrangement = Arrangement(results, of: plan, positions: positions)

        let credits = try snapshot.coauthors().compactMap { credit in positions[credit.commitID].map { ($0, credit) } }
        let authored = commits.indices.grouped { commits[$0].authorID }
        let coauthored = Dictionary(grouping: credits, by: \.1.authorID).mapValues { $0.map(\.0).sorted() }
        people = try snapshot.authors().filter { authored[$0.id] != nil || coauthored[$0.id] != nil }.map {
            Person($0, commits: authored[$0.id] ?? [], coauthored: coauthored[$0.id] ?? [])
        }
        let peopleByID = IDTable(people.map { ($0.record.id, $0) })
        self.peopleByID = peopleByID
        coauthors = Dictionary(grouping: credits, by: \.0).mapValues {
            $0.compactMap { _, credit in peopleByID[credit.authorID].map { ($0, credit.email) } }
        }

        let owned = commits.indices.grouped { commits[$0].repositoryID }
        repositories = try snapshot.repositories().map { Repository($0, commits: owned[$0.id] ?? []) }
        let repositoriesByID = IDTable(repositories.map { ($0.record.id, $0) })
        self.repositoriesByID = repositoriesByID
        let released = commits.indices.grouped { commits[$0].releaseID }
        var addresses: Set<String> = []
        releases = try snapshot.releases().compactMap { record in
            guard let commits = released[record.id], let repository = repositoriesByID[record.repositoryID] else {
                return nil
            }
            return Release(record, in: repository, commits: commits) { addresses.insert($0).inserted }
        }
        releasesByID = IDTable(releases.map { ($0.record.id, $0) })

        var mentions: [Int: [String: String]] = [:]
        var digests = commits.map { commit -> Digest in
            var digest = Digest()
            digest.add(commit.digest)
            digest.add(Int(commit.ordinal))
            digest.add(peopleByID[commit.committerID] != nil)
            return digest
        }
        for mention in try mentioned.value() {
            guard let source = positions[mention.commitID], let target = positions[mention.targetID] else { continue }
            let address = Address.commit(mention.targetSHA, on: days[target])
            mentions[source, default: [:]][mention.word] = address
            digests[source].add(mention.word + address)
        }
        (self.mentions, self.digests) = (mentions, digests.map(\.value))
    }

    // No read may outlive the snapshot.
    deinit { _ = try? changes.value() }

    /// When part of a history is missing, no commit is known to be someone's first.
    var isPartial: Bool { repositories.contains { $0.record.isPartial } }

    var all: [Int] { Array(commits.indices) }

    /// Changes whenever anything that can be shown of these commits does, or their order.
    func digest(of indices: some Sequence<Int>) -> Digest {
        var digest = Digest()
        for index in indices { digest.add(digests[index]) }
        return digest
    }

    func person(_ id: Int32) -> Person? { peopleByID[id] }

    func author(of index: Int) -> Person? { peopleByID[commits[index].authorID] }

    func release(of index: Int) -> Release? { releasesByID[commits[index].releaseID] }

    func repository(of index: Int) -> Repository? { repositoriesByID[commits[index].repositoryID] }

    /// The authors whose first commit is among these, A to Z.
    func newcomers(in indices: [Int]) -> [Person] {
        guard !isPartial else { return [] }
        return indices.filter { commits[$0].ordinal == 1 }.compactMap(author).filter { !$0.record.isBot }.sorted(
            by: Person.precedes)
    }

    /// The commits of each week that has any, by its Monday, newest first.
    var weeks: [(monday: Day, commits: [Int])] {
        commits.indices.grouped { days[$0]?.monday }.compactMap { monday, commits in monday.map { ($0, commits) } }
            .sorted { $0.0 > $1.0 }
    }

    func arrangement(of plan: FetchPlan) throws -> Arrangement {
        Arrangement(try snapshot.fetch(plan), of: plan, positions: positions)
    }

    /// Several pages list each commit, so the newest are read only once.
    func headlines(of indices: some Collection<Int>) throws -> [CommitHeadline] {
        var known = cachedHeadlines.update { cached in indices.map { $0 < cached.count ? cached[$0] : nil } }
        let missing = zip(indices, known.indices).filter { known[$1] == nil }
        guard !missing.isEmpty else { return known.compactMap { $0 } }
        let read = try snapshot.headlines(of: missing.map { commits[$0.0].id })
        cachedHeadlines.update { cached in
            for ((index, position), headline) in zip(missing, read) {
                known[position] = headline
                guard index < Self.cachedHeadlineCount else { continue }
                cached += repeatElement(nil, count: max(0, index + 1 - cached.count))
                cached[index] = headline
            }
        }
        return known.compactMap { $0 }
    }

    func fileChanges() throws -> FileChanges { try changes.value() }
}
