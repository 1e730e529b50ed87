import Bytes
import Rendering

struct FilesPage: PageContext {
    static let templateName = "files"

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
    /// The folders that most of these commits changed.
    func mainFolders(of indices: [Int]) throws -> [PlaceRow] {
        let changes = try fileChanges()
        var counts: [Int: Int] = [:]
        changes.forEachTouch(of: indices, inFolders: true) { _, folder in counts[folder, default: 0] += 1 }
        return busiest(changes.folders, counts: counts.map { ($0, $1) }, limit: 6).map(\.row)
    }

    fileprivate func mostChanged(inFolders: Bool, limit: Int, withLines: Bool) throws -> [PlaceRow] {
        let changes = try fileChanges()
        let places = inFolders ? changes.folders : changes.files
        let top = busiest(places, counts: places.indices.map { ($0, places[$0].commitCount) }, limit: limit)
        var ranks = [Int](repeating: -1, count: places.count)
        for (rank, entry) in top.enumerated() { ranks[entry.place] = rank }
        var touches = [[Int]](repeating: [], count: top.count)
        changes.forEachTouch(of: all, inFolders: inFolders) { commit, place in
            if ranks[place] >= 0 { touches[ranks[place]].append(commit) }
        }
        return zip(top, touches).map { entry, commits in
            var row = entry.row
            row.lines = withLines ? (places[entry.place].additions, places[entry.place].deletions) : nil
            row.authors = mainAuthors(of: commits, count: 3).map { view(of: $0.person) }
            return row
        }
    }

    private func busiest(_ places: [FileChanges.Place], counts: [(place: Int, count: Int)], limit: Int) -> [(
        place: Int, row: PlaceRow
    )] {
        func rank(_ place: Int) -> Int { repositories.firstIndex { $0.record.id == places[place].repositoryID } ?? 0 }
        func precedes(_ left: Int, _ right: Int) -> Bool {
            let paths = (ExactText(places[left].path), ExactText(places[right].path))
            return paths.0 == paths.1 ? rank(left) < rank(right) : paths.0.text.precedes(paths.1.text)
        }
        let order = counts.filter { $0.count > 0 }.highest(
            limit, by: { $0.count }, tieBreak: { precedes($0.place, $1.place) })
        return order.map { place, count in
            (
                place,
                PlaceRow(
                    path: places[place].path, repository: repositories[rank(place)], commitCount: count,
                    largest: order[0].count)
            )
        }
    }
}

extension Planner {
    func filesPages() -> [Page] {
        guard site.hasFiles else { return [] }
        return [
            page(Frame("files.html", title: "Files"), inputs: everything) { composer in
                let (outline, totals) = (composer.outline, Totals(of: composer.outline.all, in: composer.outline))
                return FilesPage(
                    totals: totals, fileCount: try outline.fileChanges().files.count { $0.commitCount > 0 },
                    folders: try outline.mostChanged(inFolders: true, limit: 25, withLines: totals.hasLineCounts),
                    files: try outline.mostChanged(inFolders: false, limit: 100, withLines: totals.hasLineCounts))
            }
        ]
    }
}
