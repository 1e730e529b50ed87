import CommitStore
import Commits
import Fetching
import Rendering
import SQLite
import Text

/// The people, releases and repositories that a site has pages for, and the commits that its messages can link to.
final class Directory: Sendable {
    let zone: Zone
    /// The authors and co-authors of the selected commits, A to Z.
    let people: [Person]
    /// All that have a selected commit, newest first.
    let releases: [Release]
    let repositories: [Repository]
    let teams: [Team]
    /// When part of a history is missing, no commit is known to be someone's first.
    let isPartial: Bool
    let peopleByID: IDTable<Tables.Person, Person>
    let releasesByID: IDTable<Tables.Release, Release>
    let repositoriesByID: IDTable<Tables.Repository, Repository>
    let coauthors: IDTable<FetchedRow, [Person]>
    /// For each person, how many of the selected commits credit them in each role but that of co-author.
    let roleCounts: [PersonID: [String: Int]]

    init(of commits: [CommitSummary], in snapshot: Snapshot) throws {
        zone = snapshot.zone
        let isSelected = IDTable(commits.lazy.map { ($0.id, true) })
        let allCredits = try snapshot.credits(in: commits.map(\.id)).filter { isSelected[$0.commit] != nil }
        let credits = allCredits.filter { $0.role == Credit.coauthorRole }
        roleCounts = allCredits.reduce(into: [:]) { counts, credit in
            if credit.role != Credit.coauthorRole { counts[credit.person, default: [:]][credit.role, default: 0] += 1 }
        }
        teams = try snapshot.teams().map(Team.init)
        var hasPage = IDTable(commits.lazy.map { ($0.author, true) })
        for credit in credits { hasPage[credit.person] = true }
        people = try snapshot.people().filter { hasPage[$0.id] != nil }.map(Person.init)
        let peopleByID = IDTable(people.map { ($0.id, $0) })
        self.peopleByID = peopleByID
        var coauthors = IDTable<FetchedRow, [Person]>()
        for credit in credits {
            coauthors[credit.commit] = (coauthors[credit.commit] ?? []) + [peopleByID[credit.person]].compactMap { $0 }
        }
        self.coauthors = coauthors

        repositories = try snapshot.repositories().map(Repository.init)
        isPartial = repositories.contains { $0.record.isPartial }
        let repositoriesByID = IDTable(repositories.map { ($0.record.id, $0) })
        self.repositoriesByID = repositoriesByID

        let positions = IDTable(commits.indices.lazy.map { (commits[$0].id, $0) })
        var addresses: Set<String> = []
        releases = try snapshot.releases().compactMap { record in
            let indices = try snapshot.commits(in: record.id).compactMap { positions[$0] }.sorted()
            guard !indices.isEmpty, let repository = repositoriesByID[record.repository] else { return nil }
            return Release(record, in: repository, holding: indices, hasURL: !snapshot.namesAddress(record.name)) {
                addresses.insert($0).inserted
            }
        }
        releasesByID = IDTable(releases.map { ($0.record.id, $0) })
    }

    func moment(_ time: Int?) -> Moment? { time.map { Moment(time: $0, zone: zone) } }
}

extension Day: Shown {
    func add(to fingerprint: inout Digest) { fingerprint.add(number) }
}

extension Snapshot {
    fileprivate func namesAddress(_ text: String) -> Bool {
        text.contains("@") && AddressMask(embedded: embeddedAddresses).applied(to: text) != text
    }
}
