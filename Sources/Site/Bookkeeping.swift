import CommitStore
import Commits
import Text

/// Days and years as the ledger's periods, where the commits without a date come last.
enum Period {
    static let undated = Int.min

    static func of(_ day: Day?) -> Int { day?.number ?? undated }

    static func year(of day: Day?) -> Int { day?.year ?? undated }

    static func day(_ period: Int) -> Day? { period == undated ? nil : Day(number: period) }
}

extension Ledger {
    /// Adds up again, from the outline's commits, each period within reach. The others keep their sums.
    mutating func update(from outline: Outline) {
        let (reach, commits, days) = (outline.reach, outline.commits, outline.days)
        func record(_ subject: Subject, _ groups: [Int: [Int]]) {
            if !groups.isEmpty { set(subject, to: groups.mapValues { Sums(whole: $0, in: outline) }) }
        }
        let years = days.map(Period.year)
        func byYear(_ indices: [Int]) -> [Int: [Int]] {
            indices.filter { reach.years.contains(years[$0]) }.grouped { years[$0] }
        }
        func byDay(_ indices: [Int]) -> [Int: [Int]] {
            indices.filter { reach.years.contains(years[$0]) }.grouped { Period.of(days[$0]) }
        }
        let hasMany = outline.repositories.count > 1

        record(Subject(.days), byDay(outline.all))
        for repository in outline.repositories where hasMany {
            record(Subject(.days, in: repository.record.id), byDay(repository.commits))
        }
        record(Subject(.weeks), outline.weeks)
        let releases = outline.releases.map { (Int($0.record.id), $0.commits) }.filter { reach.releases.contains($0.0) }
        record(Subject(.releases), Dictionary(uniqueKeysWithValues: releases))
        for person in outline.people where reach.people.contains(Int(person.record.id)) {
            for (kind, held) in [(Subject.Kind.authored, person.commits), (.credited, person.coauthored)] {
                record(Subject(kind, of: person.record.id), byYear(held))
                for (repositoryID, part) in (hasMany ? held : []).grouped(by: { commits[$0].repositoryID }) {
                    record(Subject(kind, of: person.record.id, in: repositoryID), byYear(part))
                }
            }
        }
        for (year, indices) in byYear(outline.all) {
            record(Subject(.shards, of: Int32(clamping: year)), SearchPage.shards(of: indices))
        }

        var hours = sums(of: Subject(.hours))
        for (hour, added) in outline.added.grouped(by: { commits[$0].hourOfWeek }) {
            if let hour { hours[Int(hour), default: Sums()].commitCount += added.count }
        }
        set(Subject(.hours), to: hours)
    }

    /// By period.
    func sums(of subject: Subject) -> [Int: Sums] { Dictionary(self[subject].map { ($0, $1) }) { $1 } }

    func hasPage(for personID: Int32) -> Bool {
        !self[Subject(.authored, of: personID)].isEmpty || !self[Subject(.credited, of: personID)].isEmpty
    }

    /// Newest first.
    func days(in repositoryID: Int32 = 0) -> [(day: Day, sums: Sums)] {
        self[Subject(.days, in: repositoryID)].compactMap { period, sums in Period.day(period).map { ($0, sums) } }
    }

    /// By id.
    var releases: [Int: Sums] { sums(of: Subject(.releases)) }
}

extension Ledger.Series {
    var commitCount: Int { reduce(0) { $0 + $1.sums.commitCount } }

    /// For periods that share no day. It leaves out the numbers of authors and newcomers.
    var total: Sums {
        var (total, digest) = (Sums(), Digest())
        for (_, sums) in self {
            total.add(sums)
            digest.add(sums.digest)
        }
        total.digest = digest.value
        return total
    }
}

extension Sums {
    /// Without the counts of distinct things, or the digest.
    init(of indices: [Int], in outline: Outline) {
        self.init()
        commitCount = indices.count
        for index in indices {
            let commit = outline.commits[index]
            if commit.isMerge { mergeCount += 1 }
            if commit.size.additions == nil { uncounted += 1 }
            fileCount += commit.size.fileCount ?? 0
            additions += commit.size.additions ?? 0
            deletions += commit.size.deletions ?? 0
            include(commit.date)
        }
    }

    fileprivate init(whole indices: [Int], in outline: Outline) {
        self.init(of: indices, in: outline)
        (authorCount, dayCount) = (outline.authorCount(of: indices), outline.dayCount(of: indices))
        (newcomerCount, digest) = (outline.newcomers(in: indices).count, outline.digest(of: indices).value)
    }

    mutating func add(_ other: Sums) {
        commitCount &+= other.commitCount
        mergeCount &+= other.mergeCount
        uncounted &+= other.uncounted
        fileCount &+= other.fileCount
        additions &+= other.additions
        deletions &+= other.deletions
        dayCount &+= other.dayCount
        include(other.firstDate)
        include(other.lastDate)
    }

    private mutating func include(_ date: Int?) {
        guard let date else { return }
        (firstDate, lastDate) = (min(firstDate ?? date, date), max(lastDate ?? date, date))
    }
}
