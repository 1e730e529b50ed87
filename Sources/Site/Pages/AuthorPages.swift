import Bytes
import Commits
import Rendering

struct AuthorsPage: PageContext {
    static let templateName = "authors"
    fileprivate static let rowsPerPart = 3000

    let people: [Person]
    let outline: Outline

    static let variables: Variables<Self> = [
        "authorCount": .number { $0.outline.people.count { !$0.commits.isEmpty } },
        "coauthorCount": .number { page in
            let count = page.outline.people.count { $0.commits.isEmpty }
            return count > 0 ? count : nil
        },
        "isEmpty": .flag { $0.people.isEmpty },
        "authors": .list { page in
            let (outline, largest) = (page.outline, page.outline.people.map { $0.commits.count }.max() ?? 0)
            return page.people.map {
                Contribution(
                    author: outline.view(of: $0), totals: Totals(of: $0.commits, in: outline),
                    whole: outline.commits.count, largest: largest)
            }
        },
    ]
}

struct AuthorPage: PageContext {
    static let templateName = "author"
    /// With more commits than this, the person's page shows the latest and links to a page for each year.
    fileprivate static let longHistory = 300
    fileprivate static let latestCount = 50
    fileprivate static let shownCoauthored = 100

    let person: PersonView
    let totals: Totals
    let listing: Listing
    var year: String?
    var years: [Link] = []
    var calendar: Heatmap?
    var folders: [PlaceRow] = []
    var coauthored: [CommitView] = []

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
        "coauthoredCount": .number { $0.coauthored.isEmpty ? nil : $0.person.person.coauthored.count },
        "moreCoauthored": .number { page in
            let rest = page.person.person.coauthored.count - shownCoauthored
            return rest > 0 ? rest : nil
        },
    ]
}

extension Planner {
    func authorPages() -> [Page] {
        let index = Frame(Address.index(of: "authors"), title: "Authors")
        return parts(index, of: Array(outline.people.indices), size: AuthorsPage.rowsPerPart, inputs: everything) {
            composer, part in
            AuthorsPage(people: part.map { composer.outline.people[$0] }, outline: composer.outline)
        } + outline.people.flatMap(pages)
    }

    private func pages(of person: Person) -> [Page] {
        let isLong = person.commits.count > AuthorPage.longHistory
        let years = (isLong ? person.commits : []).grouped { outline.days[$0]?.year }.sorted {
            $0.key ?? .min > $1.key ?? .min
        }
        let links = years.map { year, _ in
            let name = year.map(String.init) ?? "Undated"
            return Link(name: name, path: Address.part(name.lowercased(), of: person.path))
        }
        var inputs = outline.digest(of: person.commits)
        inputs.add(outline.digest(of: person.coauthored).value)

        let main = page(Frame(person.path, title: person.name), inputs: inputs) { composer in
            let outline = composer.outline
            let listed = isLong ? Array(person.commits.prefix(AuthorPage.latestCount)) : person.commits
            let lastDay = person.commits.first.flatMap { outline.days[$0] }
            return AuthorPage(
                person: outline.view(of: person), totals: Totals(of: person.commits, in: outline),
                listing: try composer.listingByMonth(listed, of: person.commits, showsAuthors: false), years: links,
                calendar: lastDay.map {
                    outline.calendar(
                        named: "The year to \($0.inWords)", $0.monday.advanced(by: -364)...$0, of: person.commits)
                },
                folders: try outline.mainFolders(of: person.commits),
                coauthored: try composer.commits(person.coauthored.prefix(AuthorPage.shownCoauthored)))
        }
        return [main]
            + years.indices.flatMap { number -> [Page] in
                let (year, commits) = years[number]
                var frame = Frame(number, in: links)
                frame.title = "\(person.name), \(frame.title)"
                return parts(frame, of: commits, inputs: outline.digest(of: commits)) { composer, part in
                    let outline = composer.outline
                    return AuthorPage(
                        person: outline.view(of: person), totals: Totals(of: commits, in: outline),
                        listing: try composer.listingByMonth(part, of: commits, showsAuthors: false),
                        year: links[number].name,
                        calendar: year.map { outline.calendar(named: String($0), Day.days(of: $0), of: commits) })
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
