import CommitStore
import Rendering
import Text

struct FilesPage: PageContext {
    static let templateName = "files"
    static let shownFiles = 100

    let totals: Totals
    let fileCount: Int
    let folders: [PlaceRow]
    let files: [PlaceRow]

    static let variables: Variables<Self> = [
        "totals": .object { $0.totals },
        "fileCount": .number { $0.fileCount },
        "folders": .list { $0.folders },
        "files": .list { $0.files },
    ]
}

/// A file or a folder, with how often it changed.
struct PlaceRow: TemplateContext {
    let path: String
    let repository: Repository?
    let commitCount: Int
    let largest: Int
    var lines: (added: Int, deleted: Int)?
    var authors: [PersonView] = []

    static let variables: Variables<Self> = [
        "name": .text { $0.path.isEmpty ? "(top-level files)" : $0.path },
        "repository": .object { $0.repository },
        "commitCount": .number { $0.commitCount },
        "bar": .text { percent($0.commitCount, of: $0.largest) },
        "additions": .number { $0.lines?.added },
        "deletions": .number { $0.lines?.deleted },
        "authors": .list { $0.authors },
    ]
}

extension Outline {
    /// The folders that most of a person's commits changed.
    func mainFolders(of person: Person) throws -> [PlaceRow] {
        let places = try places()
        return busiest(places.folders, counts: places.foldersOfAuthors[person.record.id] ?? [], limit: 6).map(\.row)
    }

    fileprivate func mostChanged(of places: [Place], limit: Int, withLines: Bool) -> [PlaceRow] {
        busiest(places, counts: places.indices.map { ($0, places[$0].commitCount) }, limit: limit).map { place, row in
            var row = row
            row.lines = withLines ? (place.additions, place.deletions) : nil
            row.authors = mainAuthors(place.authors.map { ($0, Int($1)) }, limit: 3).map(view)
            return row
        }
    }

    private func busiest(_ places: [Place], counts: [(position: Int, count: Int)], limit: Int) -> [(
        place: Place, row: PlaceRow
    )] {
        func rank(_ place: Place) -> Int { repositories.firstIndex { $0.record.id == place.repositoryID } ?? 0 }
        func precedes(_ left: Place, _ right: Place) -> Bool {
            ExactText(left.path) == ExactText(right.path) ? rank(left) < rank(right) : left.path.precedes(right.path)
        }
        let order = counts.highest(
            limit, by: { $0.count }, tieBreak: { precedes(places[$0.position], places[$1.position]) })
        return order.map { position, count in
            let place = places[position]
            return (
                place,
                PlaceRow(
                    path: place.path, repository: repositories[rank(place)], commitCount: count, largest: order[0].count
                )
            )
        }
    }
}

extension Planner {
    func filesPages() -> [Page] {
        guard site.hasFiles else { return [] }
        return [
            page(Frame("files.html", title: "Files"), inputs: everything) { [self] _ in
                let (places, totals) = (try outline.places(), totals())
                return FilesPage(
                    totals: totals, fileCount: places.fileCount,
                    folders: outline.mostChanged(of: places.folders, limit: 25, withLines: totals.hasLineCounts),
                    files: outline.mostChanged(
                        of: places.changedFiles + places.otherFiles, limit: FilesPage.shownFiles,
                        withLines: totals.hasLineCounts))
            }
        ]
    }
}
