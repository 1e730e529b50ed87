import Rendering
import Text

struct Feed: PageKind {
    static let templateName = "feed"
    private static let entryCount = 50

    private let commits: [CommitView]
    private let updated: Moment?
    private let identifier: String

    static func pages(in model: SiteModel) -> [Page] {
        let latest = model.untilTip.prefix(entryCount).filter { model.table.days[$0] != nil }
        return [Page(at: PageLocation("feed.xml", title: "Commits"), Self.init, showing: latest)]
    }

    init(_ views: ViewFactory, latest: CommitList) throws {
        let site = views.frame.site
        commits = try views.commits(latest)
        updated = latest.table.directory.moment(latest.indices.first.flatMap { latest.table.commits[$0].date } ?? 0)
        identifier = site.baseURL ?? "urn:commitreport:" + Digest(of: [site.title]).tag
    }

    static let variables: Variables<Self> = [
        "commits": .list { $0.commits },
        "updated": .object { $0.updated },
        "identifier": .text { $0.identifier },
    ]
}
