// swift-tools-version: 6.2
import PackageDescription

/// A module that imports `basics` and `others`, all of which stand above it in the list.
func module(_ name: String, importing others: [Target.Dependency] = []) -> Target {
    .target(name: name, dependencies: basics + others)
}

func tests(_ name: String, importing modules: [Target.Dependency], exclude: [String] = []) -> Target {
    .testTarget(name: name, dependencies: ["Support"] + modules, exclude: exclude)
}

let basics: [Target.Dependency] = ["Diagnostics", "Text"]

let package = Package(
    name: "commitreport",
    platforms: [.macOS(.v15)],
    targets: [
        .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CCMark", providers: [.apt(["libcmark-dev"])]),
        .systemLibrary(name: "CDeflate", providers: [.apt(["libdeflate-dev"])]),
        .systemLibrary(name: "CBuildOrigin"),
        .systemLibrary(name: "CAllocator"),
        .plugin(name: "EmbedTemplates", capability: .buildTool(), path: "Sources/EmbedTemplates"),
        .target(name: "Templates", path: "Templates", exclude: ["Init", "Site"], plugins: ["EmbedTemplates"]),
        .target(name: "Diagnostics"),
        .target(name: "Text"),
        .target(name: "Diffing"),
        module("Platform"),
        module("Commits"),
        module("Ancestry", importing: ["Commits"]),
        module("SQLite", importing: ["CSQLite"]),
        module("Fetching", importing: ["SQLite"]),
        module("CommitStore", importing: ["Ancestry", "Commits", "Fetching", "Platform", "SQLite"]),
        module("GitObjects", importing: ["CDeflate", "Commits", "Platform"]),
        module("GitSource", importing: ["Commits", "Diffing", "GitObjects", "Platform"]),
        module("GitHubSource", importing: ["Commits", "Platform"]),
        module("Rendering", importing: ["CCMark", "Platform"]),
        module("Exports", importing: ["CommitStore", "Commits", "Fetching", "Platform", "Rendering", "SQLite"]),
        module("SiteOutput", importing: ["Platform"]),
        module(
            "Site",
            importing: [
                "CommitStore", "Commits", "Fetching", "Platform", "Rendering", "SiteOutput", "SQLite", "Templates",
            ]),
        module(
            "Reporting",
            importing: [
                "CommitStore", "Commits", "Exports", "Fetching", "GitHubSource", "GitSource", "Platform", "Rendering",
                "Site", "SiteOutput",
            ]),
        module(
            "CLI",
            importing: [
                "CBuildOrigin", "CommitStore", "Commits", "Exports", "Fetching", "GitSource", "Platform", "Rendering",
                "Reporting", "Templates",
            ]),
        .executableTarget(
            name: "commitreport", dependencies: ["CAllocator", "CLI"],
            // Stores and sites know the program by this hash, which not every linker adds unasked.
            linkerSettings: [.unsafeFlags(["-Xlinker", "--build-id"], .when(platforms: [.linux]))]),

        .testTarget(name: "Support", dependencies: ["CLI", "commitreport"]),
        tests("PlatformTests", importing: ["Platform"]),
        tests("CommitsTests", importing: ["Commits"]),
        tests("AncestryTests", importing: ["Ancestry"]),
        tests("FetchingTests", importing: ["Fetching"]),
        tests("CommitStoreTests", importing: ["CommitStore"], exclude: ["Fixtures"]),
        tests("DiffingTests", importing: ["Diffing"]),
        tests("GitTests", importing: ["GitObjects", "GitSource"]),
        tests("GitHubSourceTests", importing: ["GitHubSource"]),
        tests("RenderingTests", importing: ["Rendering"]),
        tests("SiteTests", importing: ["Site"]),
        tests("EndToEndTests", importing: ["CLI"]),
    ],
    swiftLanguageModes: [.v6]
)
