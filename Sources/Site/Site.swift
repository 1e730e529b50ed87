import CommitStore
import Diagnostics
import Fetching
import Rendering
import Text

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

    let options: SiteOptions
    let templates: TemplateSet
    let plan: FetchPlan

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

    /// Makes the folder hold the site, rendering only the pages whose inputs have changed. `results` is called only if
    /// the store's history cannot tell which those may be.
    package func update(
        _ folder: SiteFolder, from snapshot: Snapshot, results: () throws -> FetchResults, progress: @escaping Progress
    ) throws -> SiteFolder.Outcome {
        let build = Build(self, from: snapshot)
        var planned: (planner: Planner, formerState: Int?)?
        let outcome = try folder.update(to: build.state, jobs: options.jobs, progress: progress) {
            formerState, isIntact in
            // The folder is surveyed meanwhile, so it is asked last.
            let continued = try build.planner(continuingFrom: formerState).flatMap { try isIntact() ? $0 : nil }
            let planner = try continued ?? build.planner(for: results())
            planned = (planner, formerState)
            return SiteFolder.Plan(pages: try planner.pages(), keepsUnplanned: planner.keepsUnplanned)
        }
        if let (planner, formerState) = planned { try build.keepLedger(of: planner, after: formerState) }
        return outcome
    }
}
