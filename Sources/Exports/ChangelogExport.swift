import CommitStore
import Commits
import Notes
import Rendering
import Text

/// Release notes to publish as they are, through one Markdown template.
package struct ChangelogExport: Export {
    private struct NotedRelease: TemplateContext {
        let heading: Reference
        let repositoryName: String?
        let date: String?
        let suggestedVersion: String?
        let notes: ReleaseNotes

        static let variables: Variables<Self> = [
            "heading": .object { $0.heading },
            "repositoryName": .text { $0.repositoryName },
            "date": .text { $0.date },
            "suggestedVersion": .text { $0.suggestedVersion },
            "notes": .object { $0.notes },
        ]
    }

    private struct Changelog: TemplateContext {
        let releases: [NotedRelease]

        static let variables: Variables<Self> = ["releases": .list { $0.releases }]
    }

    package static let templateName = "changelog.mustache"
    package static var shape: Shape { Changelog.shape }

    private let template: Template
    private let trackers: Trackers
    /// The releases that `release.name` may give; nil for the leading series.
    private let series: [ReleaseID]?

    /// The sections must be by repository and release.
    init(_ shape: ExportShape) throws {
        template = try Template(shape.changelogTemplate)
        _ = try template.check(against: [Self.shape])
        series = shape.releases
        trackers = shape.trackers
    }

    package func write(_ content: ExportContent, to stream: OutputStream) throws {
        let snapshot = content.snapshot
        let mask = AddressMask(embedded: snapshot.embeddedAddresses)
        let repositories = try snapshot.repositories()
        let known = try snapshot.releases().filter { series?.contains($0.id) ?? $0.isLeading }
        let releases = try content.results.sections.map { section in
            let repository = repositories.first { $0.name == section.keys[0].text }
            let own = known.filter { $0.repository == repository?.id }
            let record = own.first { $0.name == section.keys[1].text }
            let previous = record == nil ? own.max { $0.rank < $1.rank }?.name : record?.previous
            let notes = try ReleaseNotes(
                of: section.ids, isOfPackage: own.contains { !$0.series.isEmpty }, in: snapshot, mask: mask,
                trackers: trackers)
            let name = record.map { mask.applied(to: $0.name) }
            let forge = name == record?.name ? repository?.identity.forge : nil
            let comparison = previous.flatMap { older in name.flatMap { forge?.address(comparing: older, with: $0) } }
            return NotedRelease(
                heading: Reference(
                    name: name ?? "Unreleased", url: comparison ?? name.flatMap { forge?.address(ofTag: $0) }),
                repositoryName: repositories.count > 1 ? repository?.name : nil,
                date: record?.date.map { snapshot.zone.day(of: $0).description },
                suggestedVersion: record == nil ? previous.flatMap(notes.suggestedVersion) : nil, notes: notes)
        }
        try template.render([TemplateValue(Changelog(releases: releases))], to: stream.buffer) { text, _, output in
            output.append(MarkdownText.line(mask.applied(to: text)))
        }
    }
}
