import CommitStore
import Commits
import Fetching
import SQLite
import Text

/// Someone to whom `git blame` may give lines.
final class Owner: Shown {
    let person: Person
    /// Their position among the site's people, A to Z.
    let rank: Int
    /// The date of their last commit, if that was over a year ago. A bot is never quiet.
    let quietSince: Int?

    init(_ person: Person, rank: Int, quietSince: Int?) {
        self.person = person
        self.rank = rank
        self.quietSince = quietSince
    }

    func add(to fingerprint: inout Digest) {
        person.add(to: &fingerprint)
        fingerprint.add(quietSince)
    }
}

/// Whose commits last changed some lines.
struct Ownership: Shown {
    struct Share {
        let owner: Owner
        let lineCount: Int
    }

    /// With the lines of commits that the site does not show, which are nobody's.
    var lineCount = 0
    /// Those last changed in the last year.
    var recentLines = 0
    /// Largest first.
    var shares: [Share] = []

    var ownedLines: Int { shares.reduce(0) { $0 + $1.lineCount } }
    var quietLines: Int { shares.reduce(0) { $0 + ($1.owner.quietSince == nil ? 0 : $1.lineCount) } }

    func add(to fingerprint: inout Digest) {
        fingerprint.add(lineCount)
        fingerprint.add(recentLines)
        for share in shares {
            share.owner.add(to: &fingerprint)
            fingerprint.add(share.lineCount)
        }
    }
}

/// Adds up lines by owner, for one file or folder after another.
struct OwnershipCounter {
    /// For each commit of the table, its lines in the files that have been counted.
    private(set) var survivingLines: [Int]
    private let owners: [Owner]
    private let commits: IDTable<FetchedRow, (index: CommitIndex, ownerRank: Int?)>
    private let year: LastYear
    /// By the owner's rank. All are zero between two sums.
    private var lines: [Int]
    private var ranksWithLines: [Int] = []

    init(for table: CommitTable, in year: LastYear) {
        let people = table.directory.people
        owners = people.enumerated().map { rank, person in
            // Their last commit counts even where a filter keeps it out of the site.
            let last = person.record.isBot ? nil : person.record.lastSeenDate
            return Owner(person, rank: rank, quietSince: last.flatMap { year.contains($0) ? nil : $0 })
        }
        let ranks = IDTable(people.indices.map { (people[$0].id, $0) })
        commits = IDTable(table.commits.enumerated().map { ($1.id, ($0, ranks[$1.author])) })
        self.year = year
        survivingLines = Array(repeating: 0, count: table.commits.count)
        lines = Array(repeating: 0, count: people.count)
    }

    /// Those of the table's commits that have lines in the file, in no order.
    func commits(withLinesIn file: OwnedFile) -> [CommitIndex] { file.lines.compactMap { commits[$0.commit]?.index } }

    mutating func count(_ file: OwnedFile) -> Ownership {
        var ownership = Ownership()
        for (commit, count) in file.lines {
            ownership.lineCount += count
            guard let (index, rank) = commits[commit] else { continue }
            survivingLines[index] += count
            if index < year.commitCount { ownership.recentLines += count }
            if let rank { add(count, toOwner: rank) }
        }
        ownership.shares = takeShares()
        return ownership
    }

    mutating func sum(of parts: [Ownership]) -> Ownership {
        var ownership = Ownership()
        for part in parts {
            ownership.lineCount += part.lineCount
            ownership.recentLines += part.recentLines
            for share in part.shares { add(share.lineCount, toOwner: share.owner.rank) }
        }
        ownership.shares = takeShares()
        return ownership
    }

    private mutating func add(_ count: Int, toOwner rank: Int) {
        if lines[rank] == 0, count > 0 { ranksWithLines.append(rank) }
        lines[rank] += count
    }

    private mutating func takeShares() -> [Ownership.Share] {
        let ranks = ranksWithLines.sorted { lines[$0] == lines[$1] ? $0 < $1 : lines[$0] > lines[$1] }
        let shares = ranks.map { Ownership.Share(owner: owners[$0], lineCount: lines[$0]) }
        for rank in ranks { lines[rank] = 0 }
        ranksWithLines.removeAll(keepingCapacity: true)
        return shares
    }
}
