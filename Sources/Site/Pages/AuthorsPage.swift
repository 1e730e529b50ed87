import Rendering

struct AuthorsPage: PageKind {
    static let templateName = "authors"
    static let navigationName: String? = "Authors"
    private static let rowsPerPart = 1000

    private let model: SiteModel
    private let people: ArraySlice<Person>
    private let authorCount: Int
    private let activeCount: Int

    static func pages(in model: SiteModel) -> [Page] {
        let location = PageLocation(Address.index(of: "authors"), title: "Authors")
        return location.parts(forLines: model.directory.people.count, size: rowsPerPart).map {
            Page(at: $0, Self.init, showing: model, $1)
        }
    }

    init(_ views: ViewFactory, model: SiteModel, rows: Range<Int>) {
        self.model = model
        let recent = model.tipDay.map { model.all.within(Community.recentDays(upTo: $0)) }
        let active = Set(recent?.indices.map { model.table.commits[$0].author } ?? [])
        let everyone = model.directory.people
        people = (everyone.filter { active.contains($0.id) } + everyone.filter { !active.contains($0.id) })[rows]
        activeCount = active.count
        authorCount = model.directory.people.count { !model.commits(by: $0).isEmpty }
    }

    private var contributions: [Contribution] {
        let largest = model.directory.people.map { model.commits(by: $0).count }.max() ?? 0
        return people.map {
            Contribution(
                person: $0, commits: model.commits(by: $0), whole: model.all, largest: largest,
                coauthoredCount: model.commits(coauthoredBy: $0).count)
        }
    }

    static let variables: Variables<Self> = [
        "authorCount": .number { $0.authorCount },
        "coauthorCount": .number { ($0.model.directory.people.count - $0.authorCount).unlessZero },
        "activeCount": .number { $0.activeCount.unlessZero },
        "isEmpty": .flag { $0.people.isEmpty },
        "authors": .list { $0.contributions },
    ]
}
