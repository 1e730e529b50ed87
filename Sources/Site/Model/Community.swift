import CommitStore
import Commits

/// Who comes, stays and goes. Bots are in none of it, and every span counts back from the newest branch tip.
struct Community {
    struct Year {
        let period: CalendarPeriod
        let commitCount: Int
        let people: Set<PersonID>
        let newcomers: Set<PersonID>
        /// The fewest people who made half of its commits, merges aside: CHAOSS's contributor absence factor.
        let absenceFactor: Int?
        /// The same for teams, its elephant factor. Nil unless the teams made half.
        let elephantFactor: Int?
    }

    static let recentDayCount = 90
    private static let daysInYear = 365
    static let monthsOfRegular = 6
    static let quietDayCount = 180
    static let commitsBeforeQuiet = 10

    /// Each A to Z.
    private(set) var new: [Person] = []
    private(set) var regular: [Person] = []
    private(set) var goneQuiet: [Person] = []
    /// Newest first.
    let years: [Year]

    static func recentDays(upTo tip: Day) -> ClosedRange<Day> { tip.advanced(by: 1 - recentDayCount)...tip }

    static func year(upTo last: Day) -> ClosedRange<Day> { last.advanced(by: 1 - daysInYear)...last }

    init(of model: SiteModel, tip: Day) {
        let table = model.table
        years = PeriodPage.periods(of: .year, in: model).map { period, all in
            let commits = all.indices.filter { table.author(of: $0)?.record.isBot == false }
            let written = commits.filter { !table.commits[$0].isMerge }
            let teams = written.groups { table.commits[$0].team }.filter { $0.key != nil }
            let people = written.groupsByID { table.commits[$0].author }
            return Year(
                period: period, commitCount: all.count,
                people: Set(commits.groupsByID { table.commits[$0].author }.map(\.key)),
                newcomers: Set(commits.filter { table.commits[$0].isFirst }.map { table.commits[$0].author }),
                absenceFactor: Self.fewest(of: people.map(\.members.count), makingHalfOf: written.count),
                elephantFactor: Self.fewest(of: teams.map(\.members.count), makingHalfOf: written.count))
        }
        new = model.all.within(Self.recentDays(upTo: tip)).newcomers
        let lastLoudDay = tip.advanced(by: -Self.quietDayCount)
        let span = Self.year(upTo: lastLoudDay).lowerBound...tip
        for (person, commits) in model.all.within(span).byPerson.sorted(by: { Person.precedes($0.person, $1.person) }) {
            let months = Set(commits.within(Self.year(upTo: tip)).countsByDay.map(\.day.month))
            if commits.newestDay ?? tip <= lastLoudDay {
                let lastSeen = model.directory.moment(person.record.lastSeenDate)?.day ?? lastLoudDay
                if commits.count >= Self.commitsBeforeQuiet, lastSeen <= lastLoudDay { goneQuiet.append(person) }
            } else if months.count >= Self.monthsOfRegular {
                regular.append(person)
            }
        }
    }

    private static func fewest(of counts: [Int], makingHalfOf total: Int) -> Int? {
        var sum = 0
        for (number, count) in counts.sorted(by: >).enumerated() {
            sum += count
            if sum * 2 >= total { return number + 1 }
        }
        return nil
    }
}

extension CommitList {
    /// Those of the last 90 days. Nil where that would be all of them, or no person's.
    func activePart(upTo tip: Day?) -> CommitList? {
        let recent = tip.map { within(Community.recentDays(upTo: $0)) }
        return recent.flatMap { $0.count == count || $0.byPerson.isEmpty ? nil : $0 }
    }
}
