import CommitStore
import Commits
import Fetching
import Platform
import Text

/// The numbers of the selected commits within reach, from which pages are planned. Text is fetched only for a page that
/// is rendered. Pages name commits by their index in `commits`.
final class Outline: Sendable {
    private static let cachedHeadlineCount = 150_000

    let snapshot: Snapshot
    let reach: Reach
    /// Newest first.
    let commits: [CommitSummary]
    let days: [Day?]
    /// The commits that the earlier ledger has not counted.
    let added: [Int]
    let arrangement: Arrangement
    /// Everyone with a page, A to Z.
    let people: [Person]
    /// All that have a selected commit, newest first.
    let releases: [Release]
    let unreleased: [Int]
    let repositories: [Repository]
    let coauthors: [Int: [(person: Person, email: String)]]
    /// For each commit, the addresses of the selected commits that its message names.
    let mentions: [Int: [String: String]]
    let hiddenNames: Set<String>

    private let positions: IDTable<Int32>
    private let digests: [Int]
    private let peopleByID: IDTable<Person>
    private let releasesByID: IDTable<Release>
    private let repositoriesByID: IDTable<Repository>
    private let cachedHeadlines = Serialized<[CommitHeadline?]>([])
    private let counting: Background<Places>

    /// `results` are the plan's, as far as the reach goes. The ledger stands for the rest.
    init(_ results: FetchResults, of plan: FetchPlan, within reach: Reach, after ledger: Ledger, in snapshot: Snapshot)
        throws
    {
        (self.snapshot, self.reach) = (snapshot, reach)
        hiddenNames = try snapshot.hiddenNames()
        let newestFirst = try plan.isInUsualOrder ? results.ids : snapshot.newestFirst(results.ids)
        let positions = IDTable(newestFirst.indices.lazy.map { (newestFirst[$0], Int32($0)) })
        // A twin may see another run's newer ledger, so it serves only where none is read.
        let (set, twin) = (IDRangeFilter(newestFirst), try reach.isWhole ? snapshot.openSecondReader() : snapshot)
        let mentioned = Background { try twin.mentions(in: set) }
        let commits = try snapshot.summaries(of: newestFirst)
        let added = commits.indices.filter { reach.added.contains(commits[$0].id) }
        counting = Background {
            try Places(adding: added.map { (commits[$0].id, commits[$0].authorID) }, to: ledger, in: twin)
        }
        let days = commits.map { $0.date.map(snapshot.zone.day) }
        (self.commits, self.positions, self.days, self.added) = (commits, positions, days, added)
        arrangement = Arrangement(results, of: plan, positions: positions, count: commits.count)

        let credits = try snapshot.coauthors(in: set).compactMap { credit in
            positions[credit.commitID].map { (Int($0), credit) }
        }
        let authored = commits.indices.grouped { commits[$0].authorID }
        let coauthored = Dictionary(grouping: credits, by: \.1.authorID).mapValues { $0.map(\.0).sorted() }
        people = try snapshot.authors().filter {
            authored[$0.id] != nil || coauthored[$0.id] != nil || ledger.hasPage(for: $0.id)
        }.map {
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
        unreleased = released[0] ?? []
        var addresses: Set<String> = []
        let counted = ledger.releases
        releases = try snapshot.releases().compactMap { record in
            guard released[record.id] != nil || counted[Int(record.id)] != nil,
                let repository = repositoriesByID[record.repositoryID]
            else { return nil }
            return Release(record, in: repository, commits: released[record.id] ?? []) { addresses.insert($0).inserted }
        }
        releasesByID = IDTable(releases.map { ($0.record.id, $0) })

        let targets = try mentioned.value().map(\.targetID)
        let selectedElsewhere =
            try reach.isWhole ? [] : snapshot.fetch(plan, among: targets.filter { positions[$0] == nil }).ids
        let mentions = Self.addresses(
            for: try mentioned.value(), positions: positions, selectedElsewhere: Set(selectedElsewhere),
            in: snapshot.zone)
        self.mentions = mentions
        digests = commits.enumerated().map { index, commit in
            var digest = Digest()
            digest.add(commit.digest)
            digest.add(Int(commit.ordinal))
            digest.add(peopleByID[commit.committerID] != nil)
            if let named = mentions[index] { digest.add(Digest(of: named.map { $0 + $1 }.sorted()).value) }
            return digest.value
        }
    }

    private static func addresses(
        for mentions: [Mention], positions: IDTable<Int32>, selectedElsewhere: Set<Int>, in zone: Zone
    ) -> [Int: [String: String]] {
        var addresses: [Int: [String: String]] = [:]
        for mention in mentions where positions[mention.targetID] != nil || selectedElsewhere.contains(mention.targetID)
        {
            guard let source = positions[mention.commitID] else { continue }
            addresses[Int(source), default: [:]][mention.word] = Address.commit(
                mention.targetSHA, on: mention.targetDate.map(zone.day))
        }
        return addresses
    }

    // No read may outlive the snapshot.
    deinit { _ = try? counting.value() }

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

    func authorCount(of indices: [Int]) -> Int { indices.distinctCount { Int(commits[$0].authorID) } }

    func dayCount(of indices: [Int]) -> Int { indices.distinctCount { days[$0]?.number } }

    /// The commits of each week within reach that has any, by its Monday.
    var weeks: [Int: [Int]] {
        commits.indices.grouped { Period.of(days[$0]?.monday) }.filter {
            $0.key != Period.undated && reach.weeks.contains($0.key)
        }
    }

    func arrangement(_ results: FetchResults, of plan: FetchPlan) -> Arrangement {
        Arrangement(results, of: plan, positions: positions, count: commits.count)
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

    func places() throws -> Places { try counting.value() }
}
