import Bytes
import CommitStore
import Diagnostics
import Fetching
import Platform
import Rendering

package struct SiteOptions: Sendable {
    /// A page of the user's own.
    package struct Report: Sendable {
        package let title: String
        package let plan: FetchPlan
        /// Markdown with Mustache tags; without one, the commits are listed.
        package let template: Template.Source?

        package init(title: String, plan: FetchPlan, template: Template.Source?) {
            self.title = title
            self.plan = plan
            self.template = template
        }
    }

    package var title = ""
    package var baseURL: String?
    /// Markdown for the top of the overview.
    package var intro = ""
    /// What was selected, in words; empty for a whole history.
    package var selection: [String] = []
    package var reports: [Report] = []
    package var usesMarkdown = true
    package var showsEmails = false
    /// Another build of the program may render differently.
    package var program = ""
    package var jobs = 1

    package init() {}
}

/// The static site for one fetch.
package struct Site: Sendable {
    /// Called with the pages written so far, and how many there are to write.
    package typealias Progress = @Sendable (_ done: Int, _ total: Int) -> Void

    private let options: SiteOptions
    private let templates: TemplateSet
    private let plan: FetchPlan

    package init(plan: FetchPlan, options: SiteOptions, templates: TemplateSet) {
        self.plan = plan
        self.options = options
        self.templates = templates
    }

    /// What a report on these repositories is called unless it is given a title.
    package static func title(for names: [String]) -> String {
        names.count > 3 ? names.count.counted("repository", "repositories") : names.joined(separator: ", ")
    }

    package static func checkAddresses(ofReports titles: [String]) throws {
        guard let clash = Dictionary(grouping: titles, by: Address.report).first(where: { $1.count > 1 }) else {
            return
        }
        throw Failure.usage(
            "two reports would both be \(clash.key)", excerpt: clash.value, remedy: "Give each a title of its own.")
    }

    /// Makes the folder hold the site, rendering only the pages whose inputs have changed.
    /// `results` is called only if any have.
    package func update(
        _ folder: SiteFolder, from snapshot: Snapshot, results: () throws -> FetchResults, progress: @escaping Progress
    ) throws -> SiteFolder.Outcome {
        var settings = Digest(of: [options.program, options.title, options.baseURL ?? "", snapshot.zone.name])
        for flag in [options.usesMarkdown, options.showsEmails, options.selection.isEmpty] { settings.add(flag) }
        settings.add(Digest(of: plan.groupings.map(\.name) + options.reports.map(\.title)).value)
        settings.add(templates.digest.value)
        var state = Digest(of: [options.intro] + options.selection + options.reports.map { $0.template?.text ?? "" })
        for digest in [settings, plan.digest] + options.reports.map(\.plan.digest) { state.add(digest.value) }
        state.add(snapshot.digest)

        return try folder.update(to: state, jobs: options.jobs, progress: progress) {
            let outline = try Outline(try results(), of: plan, in: snapshot)
            let planner = Planner(
                outline: outline, options: options, templates: templates, settings: settings, state: state)
            // The costliest pages come first, so that no core is left waiting for one at the end.
            let kinds: [@Sendable () throws -> [Page]] = [
                planner.filesPages, planner.activityPages, planner.overviewPages, planner.authorPages,
                planner.searchPages,
                planner.reportPages, planner.repositoryPages, planner.releasePages, planner.weekPages, planner.dayPages,
                planner.feedPages, planner.assetPages,
            ]
            return try Workers.map(kinds, jobs: options.jobs) { try $0() }.flatMap { $0 }
        }
    }
}
