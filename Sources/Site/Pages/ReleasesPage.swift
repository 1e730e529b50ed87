import Rendering
import Text

struct ReleasesPage: PageKind {
    static let templateName = "releases"
    static let navigationName: String? = "Releases"

    private struct Series: TemplateContext {
        let name: String?
        let releases: [ReleaseRow]

        static let variables: Variables<Self> = ["heading": .text { $0.name }, "releases": .list { $0.releases }]
    }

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
        releases = model.rows(for: Array(model.directory.series.joined())[rows])
    }

    private var series: [Series] {
        let hasMany = model.directory.series.count > 1
        return Array(releases.indices).groups { index -> String in
            let release = releases[index].release
            let owner =
                model.directory.repositories.count > 1 || release.record.series.isEmpty
                ? [release.repository.record.name] : []
            return (owner + [release.record.series]).filter { !$0.isEmpty }.joined(separator: ": ")
        }.map { name, members in Series(name: hasMany ? name : nil, releases: members.map { releases[$0] }) }
    }

    static let variables: Variables<Self> = [
        "releaseCount": .number { $0.model.directory.releases.count },
        "unreleased": .object { page in
            page.model.unreleased.count.unlessZero.map {
                Link(name: $0.counted("commit"), path: Address.unreleased)
            }
        },
        "releases": .list { $0.releases },
        "series": .list { $0.series },
        "leftOutTags": .text { $0.model.directory.repositories.flatMap(\.record.leftOutTags).joined(separator: ", ") },
    ]
}
