import Notes
import Rendering

struct ReleasePage: PageKind {
    static let templateName = "release"
    static let folder: String? = "releases"

    /// The notes of more commits would take a page past 2 MB.
    private static let mostCommitsWithNotes = 4000

    /// Nil for the commits that no release contains.
    private let release: Release?
    private let commits: CommitList
    private let listing: Listing
    private var notes: ReleaseNotes?

    static func pages(in model: SiteModel) -> [Page] {
        func pages(for release: Release?, at location: PageLocation) -> [Page] {
            let commits = (release.map(model.commits(in:)) ?? model.unreleased).arranged
            guard !commits.lines.isEmpty else { return [] }
            return location.parts(forLines: commits.lines.count).map {
                Page(at: $0, Self.init, showing: release, commits, $1)
            }
        }
        guard let newest = model.directory.releases.first(where: \.record.isLeading) else { return [] }
        var unreleased = PageLocation(Address.unreleased, title: "Unreleased")
        unreleased.older = newest.link
        return pages(for: nil, at: unreleased)
            + model.directory.series.flatMap { releases in
                releases.enumerated().flatMap { number, release in
                    // A final release stands between final ones.
                    func isNeighbour(_ other: Release) -> Bool { other.record.isFinal || !release.record.isFinal }
                    var location = PageLocation(release.path, title: release.record.name)
                    location.older = releases[(number + 1)...].first(where: isNeighbour)?.link
                    location.newer = releases[..<number].last(where: isNeighbour)?.link
                    return pages(for: release, at: location)
                }
            }
    }

    init(_ views: ViewFactory, release: Release?, commits: ArrangedList, lines: Range<Int>) throws {
        self.release = release
        self.commits = commits.commits
        listing = try views.listing(Array(lines), of: commits)
        guard lines.lowerBound == 0, self.commits.count <= Self.mostCommitsWithNotes else { return }
        let table = self.commits.table
        notes = try ReleaseNotes(
            of: self.commits.indices.map { table.commits[$0].id }, isOfPackage: release?.record.series.isEmpty == false,
            in: table.snapshot, mask: views.mask, trackers: views.trackers)
    }

    static let variables: Variables<Self> = [
        "tag": .object { $0.release },
        "tagDate": .object { $0.commits.table.directory.moment($0.release?.record.date) },
        "tagRepository": .object { $0.release?.repository },
        "totals": .object { $0.commits.totals },
        "newcomers": .object { Newcomers(among: $0.commits) },
        "notes": .object { $0.notes },
        "listing": .object { $0.listing },
    ]
}
