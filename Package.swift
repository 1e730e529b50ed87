// swift-tools-version: 6.2
import PackageDescription

// Listed by name, because SwiftPM caches this manifest and would miss a file added to a scanned folder.
let templates = [
    "Init/config.json5", "Init/github.yml", "Init/gitlab.yml", "Site/activity.mustache", "Site/author.mustache",
    "Site/authors.mustache", "Site/avatar.mustache", "Site/badge.mustache", "Site/calendar.mustache",
    "Site/chart.mustache", "Site/commit-line.mustache", "Site/commit.mustache", "Site/day.mustache",
    "Site/feed.mustache", "Site/files.mustache", "Site/foot.mustache", "Site/grid.mustache", "Site/head.mustache",
    "Site/heatmap.mustache", "Site/icon.svg", "Site/jump.mustache", "Site/line-cells.mustache",
    "Site/line-stat.mustache", "Site/lines.mustache", "Site/listing.mustache", "Site/newcomers.mustache",
    "Site/overview.mustache", "Site/pager.mustache", "Site/parts.mustache", "Site/place.mustache",
    "Site/release.mustache", "Site/releases.mustache", "Site/report.mustache", "Site/repositories.mustache",
    "Site/repository.mustache", "Site/search.js", "Site/search.mustache", "Site/section.mustache",
    "Site/sidebar.mustache", "Site/site.js", "Site/style.css", "Site/week.mustache", "Site/weeks.mustache",
].map(Resource.embedInCode)

let package = Package(
    name: "commitreport",
    platforms: [.macOS(.v15)],
    targets: [
        // Each target depends only on those above it.
        .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CCMark", providers: [.apt(["libcmark-dev"])]),
        .systemLibrary(name: "CBuildOrigin"),
        .systemLibrary(name: "CAllocator"),
        .target(name: "Diagnostics"),
        .target(name: "Bytes"),
        .target(name: "Platform", dependencies: ["Bytes", "Diagnostics"]),
        .target(name: "Commits", dependencies: ["Bytes", "Diagnostics"]),
        .target(name: "SQLite", dependencies: ["Bytes", "CSQLite", "Diagnostics"]),
        .target(name: "Fetching", dependencies: ["SQLite"]),
        .target(name: "CommitStore", dependencies: ["Commits", "Fetching", "Platform"]),
        .target(name: "LineCounting"),
        .target(name: "GitSource", dependencies: ["Commits", "LineCounting", "Platform"]),
        .target(name: "GitHubSource", dependencies: ["Commits", "Platform"]),
        .target(name: "Rendering", dependencies: ["CCMark", "Platform"]),
        .target(name: "Exports", dependencies: ["CommitStore", "Rendering"]),
        .target(name: "Templates", path: "Templates", resources: templates),
        .target(name: "Site", dependencies: ["CommitStore", "Rendering", "Templates"]),
        .target(name: "CLI", dependencies: ["CBuildOrigin", "Exports", "GitHubSource", "GitSource", "Site"]),
        .executableTarget(name: "commitreport", dependencies: ["CAllocator", "CLI"]),
        .testTarget(name: "Suite", dependencies: ["CLI", "commitreport"], exclude: ["Fixtures"]),
    ],
    swiftLanguageModes: [.v6]
)
