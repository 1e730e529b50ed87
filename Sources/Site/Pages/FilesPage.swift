import Rendering

struct FilesPage: PageKind {
    static let templateName = "files"
    static let navigationName: String? = "Files"
    private static let shownFiles = 100
    private static let shownFolders = 25

    private let totals: Totals
    private let fileCount: Int
    private let folders: [PlaceRow]
    private let files: [PlaceRow]

    static func pages(in model: SiteModel) -> [Page] {
        guard model.table.commits.contains(where: { $0.size.fileCount ?? 0 > 0 }) else { return [] }
        return [Page(at: PageLocation("files.html", title: "Files"), Self.init, showing: model)]
    }

    init(_ views: ViewFactory, model: SiteModel) throws {
        totals = model.all.totals
        fileCount = try model.table.fileChanges().files.count
        folders = try PlaceRow.busiest(.folders, among: model.all, limit: Self.shownFolders)
        files = try PlaceRow.busiest(.files, among: model.all, limit: Self.shownFiles)
    }

    static let variables: Variables<Self> = [
        "totals": .object { $0.totals },
        "fileCount": .number { $0.fileCount },
        "folders": .list { $0.folders },
        "files": .list { $0.files },
    ]
}
