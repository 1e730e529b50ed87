import Rendering

/// The code as a whole: its map, hot spots, age and risks, and the paths that changed most.
struct FilesPage: PageKind {
    static let templateName = "files"
    static let navigationName: String? = "Files"
    static let path = "files.html"
    private static let shownFiles = 100
    private static let shownFolders = 25
    private static let shownParts = 13
    private static let shownHotSpots = 15
    /// Manifests and version files change with every release, and would crowd out the code.
    private static let shortestHotSpot = 200
    private static let mapHeight = 520
    private static let mapLevels = 3

    private let code: Code
    private let table: CommitTable
    private let totals: Totals
    private let fileCount: Int
    private let folders: [PlaceRow]
    private let files: [PlaceRow]
    private let hotSpots: [PlaceView]
    private let skipsShortFiles: Bool

    static func pages(in model: SiteModel) -> [Page] {
        guard model.table.commits.contains(where: { $0.size.fileCount ?? 0 > 0 }) || !model.code.tops.isEmpty else {
            return []
        }
        return [Page(at: PageLocation(path, title: "Files"), Self.init, showing: model)]
    }

    init(_ views: ViewFactory, model: SiteModel) throws {
        code = model.code
        table = model.table
        totals = model.all.totals
        fileCount = try model.table.fileChanges().files.count
        let links = model.links(for: model.all)
        folders = try PlaceRow.busiest(.folders, among: model.all, limit: Self.shownFolders, links: links)
        files = try PlaceRow.busiest(.files, among: model.all, limit: Self.shownFiles, links: links)
        let changed = code.places.filter { $0.kind == .file && $0.recentCount > 0 }
        let long = changed.filter { $0.ownership == nil || $0.lineCount >= Self.shortestHotSpot }
        skipsShortFiles = long.count >= Self.shownHotSpots && long.count < changed.count
        hotSpots = PlaceView.highest(Self.shownHotSpots, of: skipsShortFiles ? long : changed, by: \.recentCount)
    }

    /// The top folder of the only repository.
    private var top: Place? { code.tops.count == 1 ? code.tops[0] : nil }

    /// What the map is divided into.
    private var parts: [Place] { top?.children ?? code.tops }

    /// The same, but a folder with most of the lines, such as `packages/`, gives way to what is in it.
    private var listedParts: [Place] {
        guard let top else { return parts }
        return parts.flatMap { part in
            part.isFolder && part.lineCount * 2 > top.lineCount ? (part.chain.last ?? part).children : [part]
        }
    }

    private var known: [Place] { code.tops.filter { $0.ownership != nil } }

    static let variables: Variables<Self> = [
        "totals": .object { $0.totals },
        "fileCount": .number { $0.fileCount },
        "folders": .list { $0.folders },
        "files": .list { $0.files },
        "tipDate": .object { $0.table.directory.moment($0.code.year.end) },
        "top": .object { $0.top.map(PlaceView.init) },
        "ownership": .object { page in page.code.ownership.map { OwnershipView($0, in: page.table.directory) } },
        "hasOwnership": .flag { $0.code.ownership != nil },
        "textFileCount": .number { $0.known.reduce(0) { $0 + $1.fileCount } },
        "generatedCount": .number { $0.known.reduce(0) { $0 + $1.generatedCount }.unlessZero },
        "unknown": .list { $0.code.tops.filter { $0.ownership == nil }.map(PlaceView.init) },
        "hasUnknown": .flag { $0.known.count < $0.code.tops.count },
        "map": .object { CodeMap(of: $0.parts, listedAt: $0.top?.address, height: mapHeight, levels: mapLevels) },
        "entries": .list { page in
            PlaceView.largest(page.top == nil ? page.parts.count : shownParts, of: page.listedParts)
        },
        "hotSpots": .list { $0.hotSpots },
        "hasHotSpots": .flag { !$0.hotSpots.isEmpty },
        "shortestHotSpot": .number { $0.skipsShortFiles ? shortestHotSpot : nil },
        "age": .object { CodeAge(of: $0.code, in: $0.table) },
        "risks": .object { $0.code.ownership == nil ? nil : Risks(of: $0.code) },
    ]
}
