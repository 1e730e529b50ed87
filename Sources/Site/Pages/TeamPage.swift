import Commits
import Rendering

struct TeamPage: PageKind {
    static let templateName = "team"
    static let folder: String? = "teams"
    private static let latestCount = 50
    private static let shownMembers = 500

    private struct Member: TemplateContext {
        let name: String
        var path: String?
        var totals: Totals?
        var recentCount = 0

        static let variables: Variables<Self> = [
            "name": .text { $0.name }, "path": .text { $0.path }, "totals": .object { $0.totals },
            "recentCount": .number { $0.recentCount },
        ]
    }

    private let commits: CommitList
    private let members: [Member]
    private let listing: Listing

    static func pages(in model: SiteModel) -> [Page] {
        guard !model.directory.teams.isEmpty else { return [] }
        let byTeam = model.all.byTeam
        return model.directory.teams.map { team in
            var location = PageLocation(team.path, title: team.record.name)
            location.section = CommunityPage.path
            return Page(
                at: location, Self.init, showing: team, byTeam[team.record.id] ?? model.all.prefix(0), model.tipDay)
        }
    }

    init(_ views: ViewFactory, team: Team, commits: CommitList, tipDay: Day?) throws {
        self.commits = commits
        let authors = commits.byPerson.map { person, own in
            let recent = tipDay.map { own.within(Community.recentDays(upTo: $0)).count }
            return Member(name: person.name, path: person.path, totals: own.totals, recentCount: recent ?? 0)
        }
        let silent = Set(team.record.members).subtracting(authors.map(\.name)).map { Member(name: $0) }
        members = (authors + silent).sorted {
            ($0.recentCount == 0 ? 1 : 0, $0.name.lowercased(), $0.name) < (
                $1.recentCount == 0 ? 1 : 0, $1.name.lowercased(), $1.name
            )
        }
        listing = try views.listingByMonth(0..<min(commits.count, Self.latestCount), of: commits, showsAuthors: true)
    }

    static let variables: Variables<Self> = [
        "totals": .object { $0.commits.totals },
        "chart": .object { Timeline(of: $0.commits).map(Chart.commits) },
        "members": .list { Array($0.members.prefix(shownMembers)) },
        "moreMembers": .number { max(0, $0.members.count - shownMembers).unlessZero },
        "listing": .object { $0.listing },
        "isEmpty": .flag { $0.commits.isEmpty },
    ]
}
