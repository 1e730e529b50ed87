import Rendering

struct RepositoryPage: PageKind {
    static let templateName = "repository"
    static let folder: String? = "repositories"
    private static let latestCount = 50

    private let repository: Repository
    /// Without any that it shares with a repository before it.
    private let commits: CommitList
    private let sharedCount: Int
    private let releases: [ReleaseRow]
    private let listing: Listing

    static func pages(in model: SiteModel) -> [Page] {
        guard model.directory.repositories.count > 1 else { return [] }
        let byRepository = model.all.grouped { model.table.commits[$0].repository }
        return model.directory.repositories.map { repository in
            let commits = byRepository[repository.record.id] ?? model.all.prefix(0)
            let sharedCount = model.options.selection.isEmpty ? repository.record.commitCount - commits.count : 0
            let releases = model.rows(for: model.directory.releases.filter { $0.repository === repository })
            return Page(
                at: PageLocation(repository.path, title: repository.record.name), Self.init,
                showing: repository, commits, sharedCount, releases)
        }
    }

    init(_ views: ViewFactory, repository: Repository, commits: CommitList, sharedCount: Int, releases: [ReleaseRow])
        throws
    {
        self.repository = repository
        self.commits = commits
        self.sharedCount = sharedCount
        self.releases = releases
        listing = try views.listingByMonth(0..<min(commits.count, Self.latestCount), of: commits, showsAuthors: true)
    }

    private var active: CommitList? { commits.activePart(upTo: commits.newestDay) }

    static let variables: Variables<Self> = [
        "repository": .object { $0.repository },
        "totals": .object { $0.commits.totals },
        "isEmpty": .flag { $0.commits.isEmpty },
        "sharedCount": .number { $0.sharedCount.unlessZero },
        "chart": .object { Timeline(of: $0.commits).map(Chart.commits) },
        "activeContributors": .list { $0.active.map(Contribution.top) ?? [] },
        "hasActiveContributors": .flag { $0.active != nil },
        "contributors": .list { Contribution.top(among: $0.commits) },
        "releases": .list { Array($0.releases.prefix(ReleaseRow.latestCount)) },
        "releaseCount": .number { $0.releases.count.unlessZero },
        "listing": .object { $0.listing },
    ]
}
