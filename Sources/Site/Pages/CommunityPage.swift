import CommitStore
import Commits
import Fetching
import Rendering

struct CommunityPage: PageKind {
    static let templateName = "community"
    static let navigationName: String? = "Community"
    static let path = "community.html"
    private static let shownNames = 200
    private static let shownCredited = 10
    private static let followedYears = 10
    private static let roles = [
        ("reviewed", "Who reviews"), ("tested", "Who tests"), ("reported", "Who reports"),
    ]

    /// Some people under a heading, perhaps each with a count.
    private struct Circle: TemplateContext {
        let heading: String
        let definition: String
        let people: [Comparison]
        let limit: Int

        static let variables: Variables<Self> = [
            "heading": .text { $0.heading },
            "definition": .text { $0.definition },
            "count": .number { $0.people.count },
            "people": .list { Array($0.people.prefix($0.limit)) },
            "morePeople": .number { max(0, $0.people.count - $0.limit).unlessZero },
        ]
    }

    private struct YearRow: TemplateContext {
        let year: Community.Year
        let stayed: [Stay]

        static let variables: Variables<Self> = [
            "link": .object { PeriodPage.link(to: $0.year.period) },
            "commitCount": .number { $0.year.commitCount },
            "peopleCount": .number { $0.year.people.count },
            "newcomerCount": .number { $0.year.newcomers.count },
            "absenceFactor": .number { $0.year.absenceFactor },
            "elephantFactor": .number { $0.year.elephantFactor },
            "stayed": .list { $0.stayed },
        ]
    }

    private struct Stay: TemplateContext {
        let yearsLater: Int
        /// Nil for a year that has not come.
        let count: Int?

        static let variables: Variables<Self> = [
            "yearsLater": .number { $0.yearsLater }, "count": .number { $0.count },
        ]
    }

    private let model: SiteModel
    private let tip: Day
    private let community: Community
    private let credits: [Circle]
    private let recordsReviews: Bool

    static func pages(in model: SiteModel) -> [Page] {
        guard model.all.newestDay != nil, let tip = model.tipDay else { return [] }
        return [Page(at: PageLocation(path, title: "Community"), Self.init, showing: model, tip)]
    }

    init(_ views: ViewFactory, model: SiteModel, tip: Day) throws {
        self.model = model
        self.tip = tip
        community = Community(of: model, tip: tip)
        let ids = model.all.within(Community.year(upTo: tip)).indices.map { model.table.commits[$0].id }
        let keys = ["credits.role", "credits.name", "credits.isBot"].map { SortKey($0) }
        let request = FetchRequest(matching: Snapshot.predicate(forIDs: ids), groupedBy: keys)
        let sections = try model.table.snapshot.fetch(Query(request).plan).sections.filter { $0.keys[2].integer == 0 }
        let paths = Dictionary(model.directory.people.map { ($0.record.name, $0.path) }) { $1 }
        recordsReviews = sections.contains { $0.keys[0].text == "reviewed" }
        credits = Self.roles.map { role, heading in
            let people = sections.filter { $0.keys[0].text == role }.compactMap { section in
                section.keys[1].text.map {
                    Comparison(name: $0, path: paths[$0], count: section.count, countBefore: nil)
                }
            }
            let definition = "Commits in the last year with their name in a \(role.capitalized)-by line."
            return Circle(
                heading: heading, definition: definition, people: Comparison.ordered(people), limit: Self.shownCredited)
        }.filter { !$0.people.isEmpty }
    }

    /// The nearest that git comes to reviews where a project keeps them on its forge.
    private var mergers: [Circle] {
        let table = model.table
        let byMerger = model.all.within(Community.year(upTo: tip)).indices.groups { index -> PersonID? in
            let commit = table.commits[index]
            return commit.isMerge ? commit.author : commit.committer == commit.author ? nil : commit.committer
        }
        let people = byMerger.compactMap { id, commits -> Comparison? in
            guard let person = id.flatMap({ model.directory.peopleByID[$0] }), !person.record.isBot else { return nil }
            return Comparison(name: person.name, path: person.path, count: commits.count, countBefore: nil)
        }
        let circle = Circle(
            heading: "Who merges",
            definition: "Their merge commits in the last year, and the commits of others that they committed.",
            people: Comparison.ordered(people), limit: Self.shownCredited)
        return people.isEmpty ? [] : [circle]
    }

    private var circles: [Circle] {
        [
            ("New", "Their first commit is from the last \(Community.recentDayCount) days.", community.new),
            (
                "Regular", "They committed in at least \(Community.monthsOfRegular) calendar months of the last year.",
                community.regular
            ),
            (
                "Gone quiet",
                "No commit for \(Community.quietDayCount) days, after at least \(Community.commitsBeforeQuiet) in the year before that.",
                community.goneQuiet
            ),
        ].filter { !$2.isEmpty }.map { heading, definition, people in
            let names = people.map { Comparison(name: $0.name, path: $0.path, count: 0, countBefore: nil) }
            return Circle(heading: heading, definition: definition, people: names, limit: Self.shownNames)
        }
    }

    private var years: [YearRow] {
        let people = Dictionary(
            uniqueKeysWithValues: community.years.map { ($0.period.days.lowerBound.year, $0.people) })
        let span = min(Self.followedYears, tip.year - (people.keys.min() ?? tip.year))
        return community.years.map { year in
            let stayed = stride(from: 1, through: span, by: 1).map { later in
                let then = year.period.days.lowerBound.year + later
                return Stay(
                    yearsLater: later,
                    count: then > tip.year ? nil : year.newcomers.intersection(people[then] ?? []).count)
            }
            return YearRow(year: year, stayed: stayed)
        }
    }

    private var teams: [Comparison] {
        let byTeam = model.all.within(Community.year(upTo: tip)).byTeam
        return model.directory.teams.map {
            Comparison(name: $0.record.name, path: $0.path, count: byTeam[$0.record.id]?.count ?? 0, countBefore: nil)
        }
    }

    private var latestPeriods: [Link] {
        guard let day = model.untilTip.newestDay else { return [] }
        return [.month, .quarter, .year].map { PeriodPage.link(to: CalendarPeriod($0, containing: day)) }
    }

    static let variables: Variables<Self> = [
        "tipDay": .text { $0.tip.inWords },
        "latestPeriods": .list { $0.latestPeriods },
        "circles": .list { $0.circles },
        "credits": .list { $0.credits + $0.mergers },
        "recordsReviews": .flag { $0.recordsReviews },
        "teams": .list { $0.teams },
        "hasTeams": .flag { !$0.model.directory.teams.isEmpty },
        "years": .list { $0.years },
        "knowsNewcomers": .flag { !$0.model.directory.isPartial },
        "oldestYear": .object { page in
            page.years.last.flatMap { $0.stayed.isEmpty || page.model.directory.isPartial ? nil : $0 }
        },
    ]
}
