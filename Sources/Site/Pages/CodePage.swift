import Rendering

/// The page of a folder or a file: what is there, who knows it, and what happened lately.
struct CodePage: PageKind {
    static let templateName = "code"
    static let folder: String? = "code"
    private static let shownEntries = 1000
    private static let latestInFolder = 15
    private static let latestInFile = 10
    private static let mapHeight = 340
    private static let mapLevels = 2

    private let place: Place
    private let commits: [CommitView]

    static func pages(in model: SiteModel) -> [Page] {
        model.code.places.compactMap { place in
            guard let address = place.address else { return nil }
            var location = PageLocation(address, title: place.fullName)
            location.section = FilesPage.path
            return Page(at: location, Self.init, showing: place)
        }
    }

    init(_ views: ViewFactory, place: Place) throws {
        self.place = place
        commits = try views.commits(place.commits.prefix(place.isFolder ? Self.latestInFolder : Self.latestInFile))
    }

    /// The folders around a place that has a page all have one.
    private var trail: [Link] {
        guard !place.isTop else { return [] }
        return PathTree.folders(leadingTo: place.path).map { folder in
            Link(
                name: folder.isEmpty ? place.repository.record.name : PathTree.name(of: folder),
                path: Address.place(folder, in: place.repository))
        }
    }

    static let variables: Variables<Self> = [
        "place": .object { PlaceView($0.place) },
        "hasOwnership": .flag { $0.place.ownership != nil },
        "trail": .list { $0.trail },
        "map": .object { CodeMap(of: $0.place.children, listedAt: nil, height: mapHeight, levels: mapLevels) },
        "entries": .list { PlaceView.largest(shownEntries, of: $0.place.children) },
        "moreEntries": .number { max(0, $0.place.children.count - shownEntries).unlessZero },
        "contributors": .list { Contribution.top(among: $0.place.commits) },
        "recentContributors": .list { Contribution.top(among: $0.place.recentCommits) },
        "hasRecentContributors": .flag { page in
            let commits = page.place.commits
            return commits.indices.prefix(page.place.recentCount).contains {
                commits.table.author(of: $0)?.record.isBot == false
            }
        },
        "chart": .object { Timeline(of: $0.place.commits).map(Chart.commits) },
        "commits": .list { $0.commits },
        "moreCommits": .number { ($0.place.commits.count - $0.commits.count).unlessZero },
        "showsAuthors": .flag { _ in true },
    ]
}
