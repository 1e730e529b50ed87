import Rendering

/// The search page and its index. The index is scripts, since a page opened from a file may load those but may not
/// fetch data. docs/search.md describes the files.
struct SearchPage: PageKind {
    static let templateName = "search"
    static let folder: String? = "search"
    static let navigationName: String? = "Search"

    private let shards: [Link]
    private let commitCount: Int

    static func pages(in model: SiteModel) -> [Page] {
        let parts = SearchSegment.all(of: model.all).map(\.pages) + [SearchNames(in: model).pages]
        // The query makes a browser drop its cached copy of a part that has changed.
        let links = parts.compactMap(\.first).map {
            var version = $0.fingerprint
            version.add(model.settings.value)
            return Link(name: $0.location.path, path: "\($0.location.path)?\(version.tag)")
        }
        // A part's contents make its index. They come first, so that no thread waits for another to finish one.
        return [Page(at: PageLocation("search.html", title: "Search"), Self.init, showing: links, model.all.count)]
            + parts.compactMap(\.first) + parts.flatMap { $0.dropFirst().reversed() }
    }

    init(_ views: ViewFactory, shards: [Link], commitCount: Int) {
        self.shards = shards
        self.commitCount = commitCount
    }

    static let variables: Variables<Self> = ["shards": .list { $0.shards }, "commitCount": .number { $0.commitCount }]
}
