import Commits
import Rendering
import Text

struct WeekPage: PageKind {
    static let templateName = "week"
    static let folder: String? = "weeks"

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

    private struct AlsoLanded: TemplateContext {
        let count: Int
        /// Those in this part of the page.
        let commits: [CommitView]

        static let variables: Variables<Self> = [
            "count": .number { $0.count },
            "commits": .list { $0.commits },
            "showsAuthors": .flag { _ in true },
        ]
    }

    private let monday: Day
    private let commits: CommitList
    /// Nil where the week before is not wholly known.
    private let countBefore: Int?
    private let releases: [Release]
    /// Nil in a part that has only what also landed.
    private let listing: Listing?
    private let alsoLanded: AlsoLanded?

    static func link(to day: Day) -> Link {
        Link(name: CalendarPeriod(.week, containing: day).inWords, path: Address.week(of: day))
    }

    static func span(from monday: Day) -> String {
        let first = monday.parts
        let sunday = monday.advanced(by: 6)
        let month = first.month == sunday.parts.month ? "" : " " + Day.monthAbbreviations[first.month - 1]
        return "\(first.day)\(month)\(first.year == sunday.year ? "" : " \(first.year)") – \(sunday.inWords)"
    }

    static func pages(in model: SiteModel) -> [Page] {
        let weeks = model.all.weeks
        let links = weeks.map { link(to: $0.monday) }
        let releases = Dictionary(grouping: model.directory.releases) {
            model.directory.moment($0.record.date)?.day.monday
        }
        let landedLate = model.all.landedInLaterWeeks
        return weeks.indices.flatMap { number in
            let monday = weeks[number].monday
            let commits = weeks[number].commits.arranged
            let before = model.whollyKnown(weeks).dropFirst(number + 1).first
            let countBefore = before.map { $0.monday.distance(to: monday) == 7 ? $0.commits.count : 0 }
            let late = landedLate[monday] ?? model.all.prefix(0)
            return PageLocation(number, in: links).parts(forLines: commits.lines.count + late.count).map {
                Page(at: $0, Self.init, showing: monday, commits, late, $1, countBefore, releases[monday] ?? [])
            }
        }
    }

    /// `lines` counts the lines of `commits` first, and then those of `late`.
    init(
        _ views: ViewFactory, monday: Day, commits: ArrangedList, late: CommitList, lines: Range<Int>,
        countBefore: Int?,
        releases: [Release]
    ) throws {
        self.monday = monday
        self.commits = commits.commits
        self.countBefore = countBefore
        self.releases = releases
        let ownLines = lines.clamped(to: commits.lines)
        listing = try ownLines.isEmpty ? nil : views.listing(Array(ownLines), of: commits)
        let lateLines = max(0, lines.lowerBound - commits.lines.count)..<max(0, lines.upperBound - commits.lines.count)
        alsoLanded =
            try lateLines.isEmpty ? nil : AlsoLanded(count: late.count, commits: views.commits(late[lateLines]))
    }

    private var change: String? {
        guard let difference = countBefore.map({ commits.count - $0 }) else { return nil }
        guard difference != 0 else { return "the same as the week before" }
        return "\(abs(difference).grouped) \(difference > 0 ? "more" : "fewer") than the week before"
    }

    private var days: [Weekday] {
        let counts = Dictionary(uniqueKeysWithValues: commits.countsByDay.map { ($0, $1) })
        return (monday...monday.advanced(by: 6)).map {
            Weekday(day: $0, count: counts[$0] ?? 0, busiest: counts.values.max() ?? 0)
        }
    }

    static let variables: Variables<Self> = [
        "span": .text { span(from: $0.monday) },
        "totals": .object { $0.commits.totals },
        "change": .text { $0.change },
        "days": .list { $0.days },
        "newcomers": .object { Newcomers(among: $0.commits) },
        "releases": .list { $0.releases },
        "hasReleases": .flag { !$0.releases.isEmpty },
        "listing": .object { $0.listing },
        "alsoLanded": .object { $0.alsoLanded },
    ]
}

extension CommitList {
    /// Those with a date, newest first.
    var weeks: [(monday: Day, commits: CommitList)] {
        runs { table.days[$0]?.monday }.compactMap { monday, commits in monday.map { ($0, commits) } }
    }

    /// Those that landed in a later week than that of their date, by its Monday.
    fileprivate var landedInLaterWeeks: [Day?: CommitList] {
        func laterWeek(of index: CommitIndex) -> Day? {
            let commit = table.commits[index]
            guard let day = table.days[index], let landed = commit.landedDate, landed != commit.date else { return nil }
            let monday = table.directory.zone.day(of: landed).monday
            return monday > day ? monday : nil
        }
        return filter { laterWeek(of: $0) != nil }.grouped(by: laterWeek)
    }
}
