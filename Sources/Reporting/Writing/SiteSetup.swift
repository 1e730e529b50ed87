import CommitStore
import Commits
import Diagnostics
import Platform
import Rendering
import Site
import SiteOutput
import Text

/// The site's options, templates and own pages, read and checked before the sync.
struct SiteSetup {
    private struct OwnPage {
        let title: String
        let selection: Selection
        let template: Template.Source?
    }

    private var options = SiteOptions()
    private let templates: TemplateSet
    private let pages: [OwnPage]
    private let narrator: any Narrator

    init(_ request: ReportRequest, in project: Project) throws {
        narrator = project.narrator
        options.title = request.title ?? ""
        options.baseURL = try request.site.baseURL.map { try LinkChoice.plainAddress($0, for: "--base-url") }
        options.intro = try locatingFailures(in: "the config's intro") {
            try request.site.introFile.map(Files.text) ?? ""
        }
        options.trackers = request.shape.trackers
        options.usesMarkdown = request.site.usesMarkdown
        options.showsEmails = request.site.showsEmails
        options.program = request.project.program
        options.jobs = request.project.jobs
        try Site.checkAddresses(ofReports: request.site.pages.map(\.title))
        templates = try TemplateSet(overriddenFrom: request.templateFolder)
        templates.warnings.forEach(narrator.warn)
        pages = try request.site.pages.map { page in
            let template = try page.templateFile.map { (name: $0, text: try Files.text(at: $0)) }
            try template.map(TemplateSet.check(report:))
            return try locatingFailures(in: "the report '\(page.title)'") {
                var wanted = page.selection
                // A commit's address has its day, so every page must mean the same by a date.
                wanted.date = request.selection.date
                let selection = try Selection(wanted, isWithinSite: true, in: project)
                switch selection.period.since {
                case .token, .last:
                    throw Failure.usage("a page cannot be incremental", remedy: "Give 'since' a date or a tag.")
                case .time, .revision, nil: return OwnPage(title: page.title, selection: selection, template: template)
                }
            }
        }
    }

    func write(_ selected: ResolvedSelection, to path: String) throws {
        var options = options
        options.selection = selected.words
        // Own pages take only from the site's commits, so that they link only to pages that exist.
        let isInSite = try pages.isEmpty ? [] : [selected.membership()]
        options.reports = try pages.map { page in
            try locatingFailures(in: "the report '\(page.title)'") {
                let own = try page.selection.resolved(in: selected.snapshot, within: isInSite)
                try own.check(narrator: narrator)
                try Surprises.unmatched(
                    page.selection.paths, of: "the report '\(page.title)': path", in: selected.snapshot
                )
                .forEach(narrator.warn)
                var report = SiteOptions.Report(title: page.title, query: own.query, template: page.template)
                report.selection = own.words
                return report
            }
        }
        let outcome = try narrator.stage("Writing \(path)") { progress in
            let folder = try SiteFolder(at: path) { narrator.say("Waiting for another run to finish with \(path)") }
            let site = Site(query: selected.query, options: options, templates: templates)
            return try site.update(folder, from: selected.snapshot, results: selected.results, progress: progress)
        }
        outcome.warnings.forEach(narrator.warn)
        let deleted = outcome.deleted > 0 ? ", \(outcome.deleted.grouped) deleted" : ""
        narrator.say(
            outcome.written + outcome.deleted == 0
                ? "\(path) is up to date"
                : "Wrote \(path): \(outcome.written.grouped) of \(outcome.sizes.count.counted("file"))\(deleted)")
        if outcome.written > 0 { try selected.snapshot.adviceOnSecondNames().map(narrator.say) }
        if let late = try selected.alsoLanded()?.ids.count, late > 0 {
            narrator.say(
                "It leaves out \(late.counted("commit")) that landed in this period with an earlier date; see --date.")
        }
        narrator.say("Open file://\(Escapes.urlPath.apply(to: Files.resolve(path)))/index.html")
    }
}
