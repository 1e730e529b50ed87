import Bytes
import CommitStore
import Diagnostics
import Fetching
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

    /// Makes the folder hold the site, rendering only the pages whose inputs have changed. `results` is called only if
    /// the store's history cannot tell which those may be.
    package func update(
        _ folder: SiteFolder, from snapshot: Snapshot, results: () throws -> FetchResults, progress: @escaping Progress
    ) throws -> SiteFolder.Outcome {
        var settings = Digest(of: [options.program, options.title, options.baseURL ?? "", snapshot.zone.name])
        for flag in [options.usesMarkdown, options.showsEmails, options.selection.isEmpty] { settings.add(flag) }
        settings.add(Digest(of: plan.groupings.map(\.name) + options.reports.map(\.title)).value)
        settings.add(templates.digest.value)
        var selection = Digest(of: options.selection)
        for digest in [settings, plan.digest] { selection.add(digest.value) }
        var state = Digest(of: [options.intro] + options.reports.map { $0.template?.text ?? "" })
        for digest in [selection] + options.reports.map(\.plan.digest) { state.add(digest.value) }
        state.add(snapshot.digest)

        func planner(for fetched: FetchResults, reports: [FetchResults], within reach: Reach, after ledger: Ledger)
            throws -> Planner
        {
            Planner(
                outline: try Outline(fetched, of: plan, within: reach, after: ledger, in: snapshot), after: ledger,
                reports: reports, options: options, templates: templates, settings: settings, state: state)
        }
        func continuing(from formerState: Int?, reports: [FetchResults]) throws -> Planner? {
            guard
                let ledger = try formerState.flatMap({
                    try snapshot.ledger(.init(state: $0, settings: selection.value))
                })
            else { return nil }
            let reach = try Reach(since: ledger, of: plan, in: snapshot)
            let fetched = try snapshot.fetch(plan, among: reach.commits + reports.flatMap(\.ids))
            let planner = try planner(for: fetched, reports: reports, within: reach, after: ledger)
            return planner.leavesOtherPagesAlone(since: ledger) ? planner : nil
        }

        var last: (planner: Planner, formerState: Int?)?
        let outcome = try folder.update(to: state, jobs: options.jobs, progress: progress) { formerState, isIntact in
            let reports = try options.reports.map { try snapshot.fetch($0.plan) }
            var continued = try continuing(from: formerState, reports: reports)
            if try !isIntact() { continued = nil }
            let chosen = try continued ?? planner(for: results(), reports: reports, within: .whole, after: Ledger())
            last = (chosen, formerState)
            return SiteFolder.Plan(pages: try chosen.pages(), keepsUnplanned: chosen.keepsUnplanned)
        }
        if let (planner, formerState) = last, isWorthKeeping(planner) {
            let places = try planner.outline.places()
            try snapshot.keep(
                planner.ledger, files: places.changedFiles, folders: places.changedFolders,
                as: .init(state: state.value, settings: selection.value), after: formerState)
        }
        return outcome
    }

    /// A small part of a history is planned from nothing about as quickly as its ledger is written.
    private func isWorthKeeping(_ planner: Planner) -> Bool {
        let listedCount = planner.outline.repositories.reduce(0) { $0 + $1.record.commitCount }
        return plan.isSteady && !templates.showsWholeHistoryTotals && planner.total.commitCount * 20 >= listedCount
    }
}
