import Rendering

/// A file or a folder at the tip.
struct PlaceView: TemplateContext {
    let place: Place
    /// What its bar shows, where it is one of a list: its value, and the largest.
    private var bar = (value: 0, largest: 0)

    init(_ place: Place) { self.place = place }

    /// The `limit` places with the highest values, each with a bar for its own.
    static func highest(_ limit: Int, of places: [Place], by value: (Place) -> Int) -> [PlaceView] {
        let highest = places.highest(limit, by: value, tieBreak: Place.precedes)
        return highest.map { place in
            var view = PlaceView(place)
            view.bar = (value(place), value(highest[0]))
            return view
        }
    }

    /// By lines, or by commits where lines are unknown.
    static func largest(_ limit: Int, of places: [Place]) -> [PlaceView] {
        places.contains { $0.ownership != nil }
            ? highest(limit, of: places, by: \.lineCount) : highest(limit, of: places, by: \.commits.count)
    }

    private var table: CommitTable { place.commits.table }

    private var ownership: OwnershipView? {
        place.isGenerated ? nil : place.ownership.map { OwnershipView($0, in: table.directory) }
    }

    static let variables: Variables<Self> = [
        "name": .text { $0.place.name },
        "fullName": .text { $0.place.fullName },
        "path": .text { $0.place.address ?? Address.search(path: $0.place.path) },
        "searchPath": .text { Address.search(path: $0.place.path) },
        "repository": .object { $0.place.repository },
        "isFolder": .flag { $0.place.isFolder },
        "isGenerated": .flag { $0.place.isGenerated },
        "fileCount": .number { $0.place.fileCount },
        "generatedCount": .number { $0.place.generatedCount.unlessZero },
        "ownership": .object { $0.ownership },
        "commitCount": .number { $0.place.commits.count },
        "recentCommitCount": .number { $0.place.recentCount },
        "recentAuthorCount": .number { view in
            let commits = view.table.commits
            return Array(view.place.commits.indices.prefix(view.place.recentCount)).distinctCount {
                commits[$0].author.number
            }
        },
        "lastDate": .object { view in
            view.place.commits.indices.first.flatMap { view.table.directory.moment(view.table.commits[$0].date) }
        },
        "bar": .text { percent($0.bar.value, of: $0.bar.largest) },
    ]
}
