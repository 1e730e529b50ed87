import CommitStore
import Commits
import Rendering
import Text

struct WeekPage: PageContext {
    static let templateName = "week"

    private struct Weekday: TemplateContext {
        let day: Day
        let count: Int
        let busiest: Int

        static let variables: Variables<Self> = [
            "name": .text { "\(Day.weekdayNames[$0.day.weekday].prefix(3)) \($0.day.parts.day)" },
            "path": .text { $0.count > 0 ? Address.day($0.day) : nil },
            "count": .number { $0.count },
            "bar": .text { percent($0.count, of: $0.busiest) },
        ]
    }

    let monday: Day
    let commits: [Int]
    /// Nil where the week before is not wholly known.
    let countBefore: Int?
    let releases: [Release]
    let listing: Listing
    let outline: Outline

    static func link(to day: Day) -> Link {
        Link(name: "Week \(day.isoWeek.number), \(day.isoWeek.year)", path: Address.week(of: day))
    }

    static func span(from monday: Day) -> String {
        let (first, sunday) = (monday.parts, monday.advanced(by: 6))
        let month = first.month == sunday.parts.month ? "" : " " + Day.monthAbbreviations[first.month - 1]
        return "\(first.day)\(month)\(first.year == sunday.year ? "" : " \(first.year)") – \(sunday.inWords)"
    }

    static let variables: Variables<Self> = [
        "span": .text { span(from: $0.monday) },
        "totals": .object { Totals(of: $0.commits, in: $0.outline) },
        "change": .text { page in
            page.countBefore.map { page.commits.count - $0 }.map {
                $0 == 0
                    ? "the same as the week before"
                    : "\(abs($0).grouped) \($0 > 0 ? "more" : "fewer") than the week before"
            }
        },
        "days": .list { page in
            let counts = Dictionary(page.outline.countsByDay(of: page.commits).map { ($0, $1) }) { $1 }
            return (page.monday...page.monday.advanced(by: 6)).map {
                Weekday(day: $0, count: counts[$0] ?? 0, busiest: counts.values.max() ?? 0)
            }
        },
        "newcomers": .object { Newcomers(among: $0.commits, in: $0.outline) },
        "releases": .list { $0.releases },
        "hasReleases": .flag { !$0.releases.isEmpty },
        "listing": .object { $0.listing },
    ]
}

/// The people whose first commit is in a week or a release.
struct Newcomers: TemplateContext {
    private static let shown = 200
    private let people: [PersonView]

    init?(among commits: [Int], in outline: Outline) {
        people = outline.newcomers(in: commits).map(outline.view)
        if people.isEmpty { return nil }
    }

    static let variables: Variables<Self> = [
        "count": .number { $0.people.count },
        "people": .list { Array($0.people.prefix(shown)) },
        "morePeople": .number { $0.people.count > shown ? $0.people.count - shown : nil },
    ]
}

struct WeeksPage: PageContext {
    static let templateName = "weeks"

    private struct Year: TemplateContext {
        let name: Int
        let weeks: [WeekRow]
        let isNewest: Bool

        static let variables: Variables<Self> = [
            "name": .text { String($0.name) }, "weeks": .list { $0.weeks }, "isNewest": .flag { $0.isNewest },
            "commitCount": .number { $0.weeks.reduce(0) { $0 + $1.totals.commitCount } },
        ]
    }

    private struct WeekRow: TemplateContext {
        let monday: Day
        let totals: Totals
        let busiest: Int

        static let variables: Variables<Self> = [
            "number": .text { String($0.monday.isoWeek.number) }, "span": .text { WeekPage.span(from: $0.monday) },
            "path": .text { Address.week(of: $0.monday) }, "totals": .object { $0.totals },
            "bar": .text { percent($0.totals.commitCount, of: $0.busiest) },
        ]
    }

    let weeks: [(monday: Day, sums: Sums)]
    let outline: Outline

    static let variables: Variables<Self> = [
        "weekCount": .number { $0.weeks.count },
        "years": .list { page in
            let years = Dictionary(grouping: page.weeks, by: \.monday.isoWeek.year).sorted { $0.key > $1.key }
            return years.map { year, weeks in
                let busiest = weeks.map(\.sums.commitCount).max() ?? 0
                let rows = weeks.map { WeekRow(monday: $0, totals: Totals($1, in: page.outline), busiest: busiest) }
                return Year(name: year, weeks: rows, isNewest: year == years[0].key)
            }
        },
    ]
}

extension Planner {
    func weekPages() -> [Page] {
        let weeks = ledger[.init(.weeks)].map { (monday: Day(number: $0), sums: $1) }
        guard !weeks.isEmpty else { return [] }
        let commitsByWeek = outline.weeks
        let links = weeks.lazy.map { WeekPage.link(to: $0.monday) }
        let releases = Dictionary(grouping: outline.releases) {
            $0.record.date.map { outline.snapshot.zone.day(of: $0).monday }
        }
        // A selection or a partial history may begin in the middle of its oldest week.
        let comparableWeeks = weeks.count - (options.selection.isEmpty && !outline.isPartial ? 1 : 2)
        let index = page(Frame(Address.index(of: "weeks"), title: "Weeks"), inputs: everything) {
            WeeksPage(weeks: weeks, outline: $0.outline)
        }
        return [index]
            + weeks.indices.flatMap { number -> [Page] in
                let monday = weeks[number].monday
                guard let commits = commitsByWeek[monday.number] else { return [] }
                let before = number < comparableWeeks ? weeks[number + 1] : nil
                let countBefore = before.map { $0.monday.distance(to: monday) == 7 ? $0.sums.commitCount : 0 }
                let released = releases[monday] ?? []
                var inputs = Digest(of: released.map(\.path))
                inputs.add(countBefore)
                return arrangedParts(Frame(number, in: links), of: commits, inputs: inputs) {
                    WeekPage(
                        monday: monday, commits: commits, countBefore: countBefore, releases: released, listing: $1,
                        outline: $0.outline)
                }
            }
    }
}
