import CommitStore
import Diagnostics
import Exports
import Platform
import Text

/// Which formats a build writes, and where.
struct Destinations {
    static let standardOutput = "-"
    static let defaultFolder = "Output"
    private static let otherExtensions = [".xlsx", ".xls", ".ods", ".tsv", ".txt", ".html", ".pdf"]

    private let request: OutputRequest
    private let rows: RowKind

    init(_ request: OutputRequest, rows: RowKind, storePath: String) throws {
        self.request = request
        self.rows = rows
        guard request.path != Self.standardOutput || (formats.count == 1 && formats != [.site]) else {
            throw Failure.usage(
                "standard output can take one export, and no site",
                remedy: "Add --format csv, json, jsonl, markdown or changelog."
            )
        }
        guard formats.count == 1 || !formats.contains(.export(.changelog)) else {
            throw Failure.usage(
                "a changelog arranges its own rows, so it cannot share a run",
                remedy: "Run --format changelog by itself.")
        }
        guard !formats.contains(.site) || ![.changes, .ownership].contains(rows) else {
            throw Failure.usage(
                "the site cannot be made of --rows \(rows.rawValue)",
                remedy: "Add --format csv, json, jsonl or markdown.")
        }
        if let path = request.path, request.isFormatGuessed,
            Self.otherExtensions.contains(where: path.lowercased().hasSuffix)
        {
            throw Failure.usage(
                "\(path) looks like a file of a format that commitreport does not write",
                remedy: "Name a .csv, .json, .jsonl or .md file, or a folder for the site, or give --format.")
        }
        guard storePath != Store.inMemory else { return }
        for format in formats where Files.path(storePath, isInside: path(of: format, token: nil)) {
            throw Failure.usage(
                "the store \(storePath) would be \(format == .site ? "published with the site" : "overwritten")",
                remedy: "Give --output or --store another path. The store holds e-mail addresses and hidden commits.")
        }
    }

    var formats: [OutputFormat] { request.formats }

    /// With no `--format`, a slip such as `--output README.md` must cost nothing.
    var replacesOnlyOwnFiles: Bool { request.isFormatGuessed }

    /// `token` keeps each incremental report in a folder of its own.
    func path(of format: OutputFormat, token: Token?) -> String {
        if let named = request.path, formats.count == 1 {
            let isFolder = named.hasSuffix("/") || Files.isFolder(named)
            if format == .site || !isFolder || named == Self.standardOutput { return named }
        }
        let usual = [Self.defaultFolder, request.isFiltered ? "filtered" : nil, token?.description].compactMap { $0 }
        let folder = request.path ?? usual.joined(separator: "/")
        guard case .export(let export) = format else { return Files.join(folder, "site") }
        return Files.join(folder, export.fileName(for: rows))
    }

    /// Whether the user named this very file, and not just its folder.
    func isNamed(_ path: String) -> Bool { request.path == path && path != Self.standardOutput }

    func prepareDefaultFolder() throws {
        let isInside = request.path.map {
            !Files.exists(Self.defaultFolder) && Files.path($0, isInside: Self.defaultFolder)
        }
        if isInside ?? true { try Files.createIgnoredFolder(Self.defaultFolder) }
    }

    /// Gives `write` the file, which readers see only once it is whole.
    func replaceFile(at path: String, write: (OpenFile) throws -> Void) throws {
        if path == Self.standardOutput { return try write(.standardOutput) }
        // A pipe or a device cannot be replaced, only written to.
        if isNamed(path), Files.exists(path), !Files.isRegular(path) { return try write(.writing(path)) }
        let target = isNamed(path) && Files.isLink(path) ? Files.resolve(path) : path
        let folder = try Folder(creating: Files.parent(of: target))
        try folder.lock {}
        try folder.replace(Files.name(of: target), write: write)
    }
}
