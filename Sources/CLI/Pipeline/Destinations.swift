import CommitStore
import Diagnostics
import Exports
import Platform
import Text

/// Which formats a build writes, and where.
struct Destinations {
    enum Format: Hashable {
        case site
        case export(ExportFormat)

        var name: String { if case .export(let format) = self { format.rawValue } else { "html" } }
    }

    static let standardOutput = "-"
    static let defaultFolder = "Output"

    let formats: [Format]
    private let named: String?
    private let isFiltered: Bool
    private let rows: RowKind

    init(_ settings: Settings, rows: RowKind) throws {
        let (typed, configured) = (settings.arguments.values, settings.config.values)
        self.rows = rows
        isFiltered = Option.all.contains { $0.traits.contains(.filter) && typed.has($0) }
        let usual = try Self.formats(in: configured) ?? [.site]
        formats = try Self.formats(in: typed) ?? usual
        // The config's output is for the config's report, which a short one or another format must not replace.
        named = typed.text(.output) ?? (isFiltered || Set(formats) != Set(usual) ? nil : configured.text(.output))

        guard named != Self.standardOutput || (formats.count == 1 && formats != [.site]) else {
            throw Failure.usage(
                "standard output can take one export, and no site", remedy: "Add --format csv, json, jsonl or markdown."
            )
        }
        if let named, !settings.values.has(.format) { try Self.checkGuess(formats[0], for: named) }
        guard settings.storePath != Store.inMemory else { return }
        for format in formats where Files.path(settings.storePath, isInside: path(of: format, token: nil)) {
            throw Failure.usage(
                "the store \(settings.storePath) would be \(format == .site ? "published with the site" : "overwritten")",
                remedy: "Give --output or --store another path. The store holds e-mail addresses and hidden commits.")
        }
    }

    /// `token` keeps each incremental report in a folder of its own.
    func path(of format: Format, token: Token?) -> String {
        if let named, formats.count == 1,
            format == .site || !(named.hasSuffix("/") || Files.isFolder(named)) || named == Self.standardOutput
        {
            return named
        }
        let folder =
            named
            ?? ([Self.defaultFolder, isFiltered ? "filtered" : nil, token?.description].compactMap { $0 }.joined(
                separator: "/"))
        guard case .export(let export) = format else { return Files.join(folder, "site") }
        return Files.join(folder, "\(rows.rawValue).\(export.fileExtension)")
    }

    func prepareDefaultFolder() throws { if named == nil { try Files.createIgnoredFolder(Self.defaultFolder) } }

    /// Gives `write` the file, which readers see only once it is whole.
    func replaceFile(at path: String, write: (OpenFile) throws -> Void) throws {
        if path == Self.standardOutput { return try write(.standardOutput) }
        // A pipe or a device cannot be replaced, only written to.
        if named == path, Files.exists(path), !Files.isRegular(path) { return try write(.writing(path)) }
        let target = named == path && Files.isLink(path) ? Files.resolve(path) : path
        let folder = try Folder(creating: Files.parent(of: target))
        try folder.lock {}
        try folder.replace(Files.name(of: target), write: write)
    }

    /// With no `--format`, a slip such as `--output README.md` must cost nothing.
    private static func checkGuess(_ format: Format, for path: String) throws {
        switch format {
        case .site:
            guard
                [".xlsx", ".xls", ".ods", ".tsv", ".txt", ".html", ".pdf"].contains(where: path.lowercased().hasSuffix)
            else { return }
            throw Failure.usage(
                "\(path) looks like a file of a format that commitreport does not write",
                remedy: "Name a .csv, .json, .jsonl or .md file, or a folder for the site, or give --format.")
        case .export(let export):
            guard Files.isRegular(path), try !export.couldHaveWritten(Files.start(of: path)) else { return }
            throw Failure.usage(
                "\(path) exists, and does not look like an earlier export",
                remedy: "Choose another name, or add --format \(export.rawValue) to replace it.")
        }
    }

    /// What the values ask for, by name or by the extension of the output.
    private static func formats(in values: OptionValues) throws -> [Format]? {
        var seen: Set<String> = []
        let names = try values.choices(.format, synonyms: ["md": "markdown", "ndjson": "jsonl"]).filter {
            seen.insert($0).inserted
        }
        guard names.isEmpty else { return names.map { ExportFormat(rawValue: $0).map(Format.export) ?? .site } }
        return ExportFormat.allCases.first {
            values.text(.output)?.lowercased().hasSuffix("." + $0.fileExtension) == true
        }.map { [.export($0)] }
    }
}
