import Rendering
import Text

struct Badge: PageKind {
    static let templateName = "badge"
    // In pixels.
    private static let labelWidth = 62
    private static let digitWidth = 7
    private static let padding = 14

    private let commitCount: Int

    static func pages(in model: SiteModel) -> [Page] {
        [Page(at: PageLocation("badge.svg", title: "Commits"), Self.init, showing: model.all.count)]
    }

    init(_ views: ViewFactory, commitCount: Int) { self.commitCount = commitCount }

    private var valueWidth: Int { Self.padding + Self.digitWidth * commitCount.grouped.count }

    static let variables: Variables<Self> = [
        "commitCount": .number { $0.commitCount },
        "width": .text { String(labelWidth + $0.valueWidth) },
        "valueCentre": .text { String(labelWidth + $0.valueWidth / 2) },
    ]
}
