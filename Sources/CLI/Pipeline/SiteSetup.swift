import CommitStore
import Diagnostics
import Fetching
import Platform
import Rendering
import Site
import Text

/// The site's options, templates and reports, read and checked before the sync.
struct SiteSetup {
    private var options = SiteOptions()
    private let templates: TemplateSet
    private let reports: [(title: String, selection: Selection, template: Template.Source?)]
    private let console: Console

    init(_ settings: Settings, revisions: Revisions) throws {
        let values = settings.values
        console = settings.console
        options.title = values.text(.title) ?? ""
        options.baseURL = values.text(.baseURL)?.trimmed
        if let url = options.baseURL,
            !(url.hasPrefix("https://") || url.hasPrefix("http://")) || Source.shown(url) != url
        {
            throw Failure.usage(
                "--base-url cannot be '\(Source.shown(url))'",
                remedy: "Give a plain address such as https://example.org/commits/.")
        }
        options.intro = try locatingFailures(in: "the config's intro") {
            try settings.config.intro.map(Files.text) ?? ""
        }
        try Site.checkAddresses(ofReports: settings.config.reports.map(\.title))
        (options.usesMarkdown, options.showsEmails) = (try !values.flag(.plainMessages), try values.flag(.showEmails))
        (options.program, options.jobs) = (Program.build, settings.jobs)
        templates = try TemplateSet(overriddenFrom: values.text(.templates))
        reports = try settings.config.reports.map { report in
            let template = try report.template.map { (name: $0, text: try Files.text(at: $0)) }
            try template.map(TemplateSet.check(report:))
            return try locatingFailures(in: "the report '\(report.title)'") {
                let selection = try Selection(
                    report.values, isWithinSite: true, times: settings.times, revisions: revisions)
                switch selection.since {
                case .token, .last:
                    throw Failure.usage("a page cannot be incremental", remedy: "Give 'since' a date or a tag.")
                case .time, .revision, nil: return (report.title, selection, template)
                }
            }
        }
    }

    /// `within` holds for every commit of the site, so that reports link only to pages that exist.
    func write(
        to path: String, plan: FetchPlan, within: [FetchPredicate], selection: [String], from snapshot: Snapshot,
        results: () throws -> FetchResults
    ) throws {
        var options = options
        options.selection = selection
        options.reports = try reports.map { report in
            try locatingFailures(in: "the report '\(report.title)'") { try report.selection.checkAuthors(in: snapshot) }
            return .init(
                title: report.title, plan: try report.selection.plan(in: snapshot, with: within),
                template: report.template)
        }
        let outcome = try console.stage("Writing \(path)") { progress in
            let folder = try SiteFolder(at: path) { console.say("Waiting for another run to finish with \(path)") }
            return try Site(plan: plan, options: options, templates: templates).update(
                folder, from: snapshot, results: results, progress: progress)
        }
        outcome.warnings.forEach(console.warn)
        let deleted = outcome.deleted > 0 ? ", \(outcome.deleted.grouped) deleted" : ""
        console.say(
            outcome.written + outcome.deleted == 0
                ? "\(path) is up to date"
                : "Wrote \(path): \(outcome.written.grouped) of \(outcome.sizes.count.counted("file"))\(deleted)")
        console.say("Open file://\(Escapes.urlPath.apply(to: Files.resolve(path)))/index.html")
    }
}
