import Commits
import Rendering
import Text

struct AuthorsPage: PageContext {
    static let templateName = "authors"
    fileprivate static let rowsPerPart = 3000

    let people: [Person]
    let planner: Planner

    static let variables: Variables<Self> = [
        "authorCount": .number { $0.planner.authorCount() },
        "coauthorCount": .number { page in
            let count = page.planner.outline.people.count - page.planner.authorCount()
            return count > 0 ? count : nil
        },
        "isEmpty": .flag { $0.people.isEmpty },
        "authors": .list { $0.planner.contributions(of: $0.people, among: $0.planner.outline.people) },
    ]
}

struct AuthorPage: PageContext {
    static let templateName = "author"
    /// With more commits than this, the person's page shows the latest and links to a page for each year.
    static let longHistory = 300
    static let latestCount = 50
    static let shownCoauthored = 100

    let person: PersonView
    let totals: Totals
    let listing: Listing
    var year: String?
    var years: [Link] = []
    var calendar: Heatmap?
    var folders: [PlaceRow] = []
    var coauthored: [CommitView] = []
    var coauthoredCount = 0

    static func calendarDays(to last: Day) -> ClosedRange<Day> { last.monday.advanced(by: -364)...last }

    static let variables: Variables<Self> = [
        "person": .object { $0.person },
        "year": .text { $0.year },
        "totals": .object { $0.totals },
        "hasCommits": .flag { $0.totals.commitCount > 0 },
        "calendar": .object { $0.calendar },
        "folders": .list { $0.folders },
        "hasFolders": .flag { !$0.folders.isEmpty },
        "years": .list { $0.years },
        "hasYears": .flag { !$0.years.isEmpty },
        "listing": .object { $0.listing },
        "coauthored": .list { $0.coauthored },
        "coauthoredCount": .number { $0.coauthoredCount > 0 ? $0.coauthoredCount : nil },
        "moreCoauthored": .number { $0.coauthoredCount > shownCoauthored ? $0.coauthoredCount - shownCoauthored : nil },
    ]
}

extension Planner {
    func authorPages() -> [Page] {
        let index = Frame(Address.index(of: "authors"), title: "Authors")
        return parts(index, of: Array(outline.people.indices), size: AuthorsPage.rowsPerPart, inputs: everything) {
            composer, part in
            AuthorsPage(people: part.map { composer.outline.people[$0] }, planner: composer.planner)
        } + outline.people.filter { outline.reach.people.contains(Int($0.record.id)) }.flatMap(pages)
    }

    private func pages(of person: Person) -> [Page] {
        let authored = ledger[.init(.authored, of: person.record.id)]
        let isLong = authored.commitCount > AuthorPage.longHistory
        let years = isLong ? authored.map(\.period) : []
        let links = years.map { year in
            let name = year == Period.undated ? "Undated" : String(year)
            return Link(name: name, path: Address.part(name.lowercased(), of: person.path))
        }
        var inputs = Digest()
        for series in [authored, ledger[.init(.credited, of: person.record.id)]] { inputs.add(series.total.digest) }

        let main = page(Frame(person.path, title: person.name), inputs: inputs) { [self] composer in
            let listed = isLong ? Array(person.commits.prefix(AuthorPage.latestCount)) : person.commits
            let lastDay = person.commits.first.flatMap { outline.days[$0] }
            return AuthorPage(
                person: outline.view(of: person), totals: totals(of: person),
                listing: try composer.listingByMonth(listed, of: person.commits, showsAuthors: false), years: links,
                calendar: lastDay.map {
                    outline.calendar(
                        named: "The year to \($0.inWords)", AuthorPage.calendarDays(to: $0), of: person.commits)
                },
                folders: try outline.mainFolders(of: person),
                coauthored: try composer.commits(person.coauthored.prefix(AuthorPage.shownCoauthored)),
                coauthoredCount: coauthoredCount(of: person))
        }
        let commitsByYear = (isLong ? person.commits : []).grouped { Period.year(of: outline.days[$0]) }
        return [main]
            + years.enumerated().filter { outline.reach.contains($1, of: person.record.id) }.flatMap { number, year in
                let commits = commitsByYear[year] ?? []
                var frame = Frame(number, in: links)
                frame.title = "\(person.name), \(frame.title)"
                return parts(frame, of: commits, inputs: outline.digest(of: commits)) { [self] composer, part in
                    AuthorPage(
                        person: outline.view(of: person), totals: Totals(of: commits, in: outline),
                        listing: try composer.listingByMonth(part, of: commits, showsAuthors: false),
                        year: links[number].name,
                        calendar: year == Period.undated
                            ? nil : outline.calendar(named: String(year), Day.days(of: year), of: commits))
                }
            }
    }
}

extension Outline {
    fileprivate func calendar(named name: String, _ span: ClosedRange<Day>, of indices: [Int]) -> Heatmap {
        let counts = countsByDay(of: indices.filter { days[$0].map(span.contains) == true })
        return Heatmap(named: name, days: span, counts: counts, busy: Heatmap.busyCount(among: counts))
    }
}
