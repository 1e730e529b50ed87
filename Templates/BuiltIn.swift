/// The files of this folder, built into the binary.
package enum BuiltIn {
    /// By file name.
    package static let site = [
        "activity.mustache": PackageResources.activity_mustache,
        "author.mustache": PackageResources.author_mustache,
        "authors.mustache": PackageResources.authors_mustache,
        "avatar.mustache": PackageResources.avatar_mustache,
        "badge.mustache": PackageResources.badge_mustache,
        "calendar.mustache": PackageResources.calendar_mustache,
        "chart.mustache": PackageResources.chart_mustache,
        "commit-line.mustache": PackageResources.commit_line_mustache,
        "commit.mustache": PackageResources.commit_mustache,
        "day.mustache": PackageResources.day_mustache,
        "feed.mustache": PackageResources.feed_mustache,
        "files.mustache": PackageResources.files_mustache,
        "foot.mustache": PackageResources.foot_mustache,
        "grid.mustache": PackageResources.grid_mustache,
        "head.mustache": PackageResources.head_mustache,
        "heatmap.mustache": PackageResources.heatmap_mustache,
        "icon.svg": PackageResources.icon_svg,
        "jump.mustache": PackageResources.jump_mustache,
        "line-cells.mustache": PackageResources.line_cells_mustache,
        "line-stat.mustache": PackageResources.line_stat_mustache,
        "lines.mustache": PackageResources.lines_mustache,
        "listing.mustache": PackageResources.listing_mustache,
        "newcomers.mustache": PackageResources.newcomers_mustache,
        "overview.mustache": PackageResources.overview_mustache,
        "pager.mustache": PackageResources.pager_mustache,
        "parts.mustache": PackageResources.parts_mustache,
        "place.mustache": PackageResources.place_mustache,
        "release.mustache": PackageResources.release_mustache,
        "releases.mustache": PackageResources.releases_mustache,
        "report.mustache": PackageResources.report_mustache,
        "repositories.mustache": PackageResources.repositories_mustache,
        "repository.mustache": PackageResources.repository_mustache,
        "search.js": PackageResources.search_js,
        "search.mustache": PackageResources.search_mustache,
        "section.mustache": PackageResources.section_mustache,
        "sidebar.mustache": PackageResources.sidebar_mustache,
        "site.js": PackageResources.site_js,
        "style.css": PackageResources.style_css,
        "week.mustache": PackageResources.week_mustache,
        "weeks.mustache": PackageResources.weeks_mustache,
    ].mapValues(text)

    package static let config = text(PackageResources.config_json5)
    package static let gitHubWorkflow = text(PackageResources.github_yml)
    package static let gitLabJobs = text(PackageResources.gitlab_yml)

    private static func text(_ bytes: [UInt8]) -> String { String(decoding: bytes, as: UTF8.self) }
}
