import Rendering
import Text

struct ReleasesPage: PageKind {
    static let templateName = "releases"
    static let navigationName: String? = "Releases"

    private let model: SiteModel
    private let releases: [ReleaseRow]

    static func pages(in model: SiteModel) -> [Page] {
        guard !model.directory.releases.isEmpty else { return [] }
        let location = PageLocation(Address.index(of: "releases"), title: "Releases")
        return location.parts(forLines: model.directory.releases.count).map {
            Page(at: $0, Self.init, showing: model, $1)
        }
    }

    init(_ views: ViewFactory, model: SiteModel, rows: Range<Int>) {
        self.model = model
        releases = model.rows(for: model.directory.releases[rows])
    }

    static let variables: Variables<Self> = [
        "releaseCount": .number { $0.model.directory.releases.count },
        "unreleased": .object { page in
            page.model.commits(in: nil).count.unlessZero.map {
                Link(name: $0.counted("commit"), path: Address.unreleased)
            }
        },
        "releases": .list { $0.releases },
    ]
}
