import Rendering
import Text

struct Feed: PageContext {
    static let templateName = "feed"

    let commits: [CommitView]
    let updated: Moment?
    let identifier: String

    static let variables: Variables<Self> = [
        "commits": .list { $0.commits }, "updated": .object { $0.updated }, "identifier": .text { $0.identifier },
    ]
}

struct Badge: PageContext {
    static let templateName = "badge"
    private static let labelWidth = 62

    let commitCount: Int

    private var valueWidth: Int { 14 + 7 * commitCount.grouped.count }

    static let variables: Variables<Self> = [
        "commitCount": .number { $0.commitCount },
        "width": .text { String(labelWidth + $0.valueWidth) },
        "valueCentre": .text { String(labelWidth + $0.valueWidth / 2) },
    ]
}

extension Planner {
    func feedPages() -> [Page] {
        let latest = outline.commits.indices.prefix(50).filter { outline.commits[$0].date != nil }
        let identifier = site.baseURL ?? "urn:commitreport:" + Digest(of: [site.title]).tag
        return [
            page(Frame("feed.xml", title: "Commits"), inputs: outline.digest(of: latest)) { composer in
                let updated = composer.outline.moment(composer.outline.commits.first?.date ?? 0)
                return Feed(commits: try composer.commits(latest), updated: updated, identifier: identifier)
            },
            page(Frame("badge.svg", title: "Commits"), inputs: everything) {
                Badge(commitCount: $0.planner.total.commitCount)
            },
        ]
    }
}
