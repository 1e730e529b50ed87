import Rendering
import Text

struct RepositoriesPage: PageContext {
    static let templateName = "repositories"

    private struct RepositoryRow: TemplateContext {
        let repository: Repository
        let totals: Totals
        let largest: Int

        static let variables: Variables<Self> = [
            "repository": .object { $0.repository }, "totals": .object { $0.totals },
            "bar": .text { percent($0.totals.commitCount, of: $0.largest) },
        ]
    }

    let planner: Planner

    static let variables: Variables<Self> = [
        "repositoryCount": .number { $0.planner.outline.repositories.count },
        "repositories": .list { page in
            let rows = page.planner.outline.repositories.map { ($0, page.planner.totals(in: $0.record.id)) }
            let largest = rows.map(\.1.commitCount).max() ?? 0
            return rows.map { RepositoryRow(repository: $0, totals: $1, largest: largest) }
        },
    ]
}

struct RepositoryPage: PageContext {
    static let templateName = "repository"
    static let latestCount = 50

    let repository: Repository
    let totals: Totals
    let sharedCount: Int
    let releases: [Release]
    let listing: Listing
    let planner: Planner

    static let variables: Variables<Self> = [
        "repository": .object { $0.repository },
        "totals": .object { $0.totals },
        "isEmpty": .flag { $0.totals.commitCount == 0 },
        "sharedCount": .number { $0.sharedCount > 0 ? $0.sharedCount : nil },
        "chart": .object { Timeline(of: $0.planner.ledger.days(in: $0.repository.record.id)).map(Chart.commits) },
        "contributors": .list { $0.planner.topContributors(in: $0.repository.record.id) },
        "releases": .list { $0.planner.rows(for: $0.releases.prefix(6)) },
        "releaseCount": .number { $0.releases.isEmpty ? nil : $0.releases.count },
        "listing": .object { $0.listing },
    ]
}

extension Planner {
    /// With one repository, the overview is its page.
    func repositoryPages() -> [Page] {
        guard outline.repositories.count > 1 else { return [] }
        let index = Frame(Address.index(of: "repositories"), title: "Repositories")
        return [page(index, inputs: everything) { RepositoriesPage(planner: $0.planner) }]
            + outline.repositories.filter { outline.reach.repositories.contains(Int($0.record.id)) }.map { repository in
                let releases = outline.releases.filter { $0.repository === repository }
                let own = ledger[.init(.days, in: repository.record.id)].total
                let sharedCount = options.selection.isEmpty ? repository.record.commitCount - own.commitCount : 0
                var inputs = Digest()
                inputs.add(own.digest)
                inputs.add(sharedCount)
                inputs.add(repository.record.identity.forge?.url)
                for release in releases { inputs.add(release.record.date) }
                return page(Frame(repository.path, title: repository.record.name), inputs: inputs) { [self] composer in
                    let latest = Array(repository.commits.prefix(RepositoryPage.latestCount))
                    return RepositoryPage(
                        repository: repository, totals: totals(in: repository.record.id), sharedCount: sharedCount,
                        releases: releases,
                        listing: try composer.listingByMonth(latest, of: repository.commits, showsAuthors: true),
                        planner: self)
                }
            }
    }
}
