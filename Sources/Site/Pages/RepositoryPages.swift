import Bytes
import Rendering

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

    let outline: Outline

    static let variables: Variables<Self> = [
        "repositoryCount": .number { $0.outline.repositories.count },
        "repositories": .list { page in
            let largest = page.outline.repositories.map(\.commits.count).max() ?? 0
            return page.outline.repositories.map {
                RepositoryRow(repository: $0, totals: Totals(of: $0.commits, in: page.outline), largest: largest)
            }
        },
    ]
}

struct RepositoryPage: PageContext {
    static let templateName = "repository"

    let repository: Repository
    let sharedCount: Int
    let releases: [Release]
    let listing: Listing
    let outline: Outline

    static let variables: Variables<Self> = [
        "repository": .object { $0.repository },
        "totals": .object { Totals(of: $0.repository.commits, in: $0.outline) },
        "isEmpty": .flag { $0.repository.commits.isEmpty },
        "sharedCount": .number { $0.sharedCount > 0 ? $0.sharedCount : nil },
        "chart": .object { Timeline(of: $0.repository.commits, in: $0.outline).map(Chart.commits) },
        "contributors": .list { $0.outline.topContributors(to: $0.repository.commits, count: 10) },
        "releases": .list { page in page.releases.prefix(6).map { ReleaseRow(release: $0, outline: page.outline) } },
        "releaseCount": .number { $0.releases.isEmpty ? nil : $0.releases.count },
        "listing": .object { $0.listing },
    ]
}

extension Planner {
    /// With one repository, the overview is its page.
    func repositoryPages() -> [Page] {
        guard outline.repositories.count > 1 else { return [] }
        let index = Frame(Address.index(of: "repositories"), title: "Repositories")
        return [page(index, inputs: everything) { RepositoriesPage(outline: $0.outline) }]
            + outline.repositories.map { repository in
                let releases = outline.releases.filter { $0.repository === repository }
                let sharedCount =
                    options.selection.isEmpty ? repository.record.commitCount - repository.commits.count : 0
                var inputs = outline.digest(of: repository.commits)
                inputs.add(sharedCount)
                inputs.add(repository.record.identity.forge?.url)
                for release in releases { inputs.add(release.record.date) }
                return page(Frame(repository.path, title: repository.record.name), inputs: inputs) {
                    RepositoryPage(
                        repository: repository, sharedCount: sharedCount, releases: releases,
                        listing: try $0.listingByMonth(
                            Array(repository.commits.prefix(50)), of: repository.commits, showsAuthors: true),
                        outline: $0.outline)
                }
            }
    }
}
