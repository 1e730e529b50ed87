import Commits
import GitObjects
import Text

/// Tells which files of a tree nobody wrote by hand: well-known lock files, and what `.gitattributes` calls
/// `linguist-generated`, `linguist-vendored` or `-diff`. There, `-linguist-generated` excepts a lock file.
struct GeneratedFiles {
    static let attributesName = ".gitattributes"
    static let lockFiles: Set = [
        ".terraform.lock.hcl", "Cargo.lock", "Cartfile.resolved", "Gemfile.lock", "Gopkg.lock", "MODULE.bazel.lock",
        "Package.resolved", "Pipfile.lock", "Podfile.lock", "bun.lock", "composer.lock", "conan.lock", "deno.lock",
        "flake.lock", "glide.lock", "go.sum", "go.work.sum", "gradle.lockfile", "mix.lock", "npm-shrinkwrap.json",
        "package-lock.json", "packages.lock.json", "paket.lock", "pdm.lock", "pixi.lock", "pnpm-lock.yaml",
        "poetry.lock", "pubspec.lock", "renv.lock", "uv.lock", "yarn.lock",
    ]

    private let tree: ObjectID
    private let objects: ObjectReader
    /// By folder, with its final slash.
    private var files: [ArraySlice<UInt8>: AttributeFile] = [:]

    init(in tree: ObjectID, objects: ObjectReader) {
        self.tree = tree
        self.objects = objects
    }

    mutating func contains(_ path: [UInt8]) throws -> Bool {
        let parts = path.split(separator: .ascii("/"))
        let names = parts.map(\.text)
        var assignments: [AttributeFile.Assignment] = []
        for (depth, part) in parts.enumerated() {
            assignments += try file(in: path[..<part.startIndex]).assignments(for: names[depth...])
        }
        let macros = try file(in: []).macros
        var states: [String: AttributeFile.State] = [:]
        while let (name, state) = assignments.popLast() {
            guard states[name] == nil else { continue }
            states[name] = state
            if state == .set { assignments += macros[name] ?? (name == "binary" ? [("diff", .unset)] : []) }
        }
        func flag(_ name: String) -> Bool? {
            states[name].flatMap { $0 == .unspecified ? nil : $0 != .unset && $0 != .value("false") }
        }
        return flag("linguist-generated") ?? Self.lockFiles.contains(names.last ?? "")
            || flag("linguist-vendored") == true || states["diff"] == .unset
    }

    private mutating func file(in folder: ArraySlice<UInt8>) throws -> AttributeFile {
        if let known = files[folder] { return known }
        let entry = try objects.entry(at: folder + Self.attributesName.utf8, in: tree)
        let file = AttributeFile(try entry.flatMap { $0.mode.isRegular ? try objects.blob($0.object) : nil } ?? [])
        files[folder] = file
        return file
    }
}
