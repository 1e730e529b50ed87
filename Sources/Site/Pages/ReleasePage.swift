import Rendering

struct ReleasePage: PageKind {
    static let templateName = "release"
    static let folder: String? = "releases"

    /// Nil for the commits that no release contains.
    private let release: Release?
    private let commits: CommitList
    private let listing: Listing

    static func pages(in model: SiteModel) -> [Page] {
        func pages(for release: Release?, at location: PageLocation) -> [Page] {
            let commits = model.commits(in: release).arranged
            guard !commits.lines.isEmpty else { return [] }
            return location.parts(forLines: commits.lines.count).map {
                Page(at: $0, Self.init, showing: release, commits, $1)
            }
        }
        guard let newest = model.directory.releases.first else { return [] }
        var unreleased = PageLocation(Address.unreleased, title: "Unreleased")
        unreleased.older = newest.link
        return pages(for: nil, at: unreleased)
            + model.directory.repositories.flatMap { repository in
                let releases = model.directory.releases.filter { $0.repository === repository }
                let links = releases.map(\.link)
                return releases.indices.flatMap { pages(for: releases[$0], at: PageLocation($0, in: links)) }
            }
    }

    init(_ views: ViewFactory, release: Release?, commits: ArrangedList, lines: Range<Int>) throws {
        self.release = release
        self.commits = commits.commits
        listing = try views.listing(Array(lines), of: commits)
    }

    static let variables: Variables<Self> = [
        "tag": .object { $0.release },
        "tagDate": .object { $0.commits.table.directory.moment($0.release?.record.date) },
        "tagRepository": .object { $0.release?.repository },
        "totals": .object { $0.commits.totals },
        "newcomers": .object { Newcomers(among: $0.commits) },
        "listing": .object { $0.listing },
    ]
}
