import Rendering

struct RepositoriesPage: PageKind {
    static let templateName = "repositories"
    static let navigationName: String? = "Repositories"

    private struct RepositoryRow: TemplateContext {
        let repository: Repository
        let commits: CommitList
        let largest: Int

        static let variables: Variables<Self> = [
            "repository": .object { $0.repository },
            "totals": .object { $0.commits.totals },
            "bar": .text { percent($0.commits.count, of: $0.largest) },
        ]
    }

    private let rows: [RepositoryRow]

    /// With one repository, the overview is its page.
    static func pages(in model: SiteModel) -> [Page] {
        guard model.directory.repositories.count > 1 else { return [] }
        return [
            Page(at: PageLocation(Address.index(of: "repositories"), title: "Repositories"), Self.init, showing: model)
        ]
    }

    init(_ views: ViewFactory, model: SiteModel) {
        let commits = model.all.grouped { model.table.commits[$0].repository }
        let largest = commits.values.map(\.count).max() ?? 0
        rows = model.directory.repositories.map {
            RepositoryRow(repository: $0, commits: commits[$0.record.id] ?? model.all.prefix(0), largest: largest)
        }
    }

    static let variables: Variables<Self> = [
        "repositoryCount": .number { $0.rows.count },
        "repositories": .list { $0.rows },
    ]
}
