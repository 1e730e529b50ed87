import CommitStore
import Fetching
import Text

/// A site for one snapshot: what it is made from, and the two ways to plan it.
struct Build: Sendable {
    let site: Site
    /// Of what every page depends on.
    let settings: Digest
    /// Of what any page depends on.
    let state: Digest
    /// Of what the ledger depends on besides the commits.
    private let selection: Digest
    private let snapshot: Snapshot

    init(_ site: Site, from snapshot: Snapshot) {
        let (options, plan) = (site.options, site.plan)
        var settings = Digest(of: [options.program, options.title, options.baseURL ?? "", snapshot.zone.name])
        for flag in [options.usesMarkdown, options.showsEmails, options.selection.isEmpty] { settings.add(flag) }
        settings.add(Digest(of: plan.groupings.map(\.name) + options.reports.map(\.title)).value)
        settings.add(site.templates.digest.value)
        var selection = Digest(of: options.selection)
        for digest in [settings, plan.digest] { selection.add(digest.value) }
        var state = Digest(of: [options.intro] + options.reports.map { $0.template?.text ?? "" })
        for digest in [selection] + options.reports.map(\.plan.digest) { state.add(digest.value) }
        state.add(snapshot.digest)
        (self.site, self.snapshot, self.settings, self.selection, self.state) = (
            site, snapshot, settings, selection, state
        )
    }

    /// For every page.
    func planner(for results: FetchResults) throws -> Planner {
        let outline = try Outline(results, of: site.plan, within: .whole, after: Ledger(), in: snapshot)
        return Planner(for: self, outline: outline, after: Ledger(), reports: try reports())
    }

    /// For the pages that may differ from those of `formerState`. Nil if the store cannot tell which they are.
    func planner(continuingFrom formerState: Int?) throws -> Planner? {
        guard let formerState, let ledger = try snapshot.ledger(.init(state: formerState, selection: selection.value))
        else { return nil }
        let (reach, reports) = (try Reach(since: ledger, of: site.plan, in: snapshot), try reports())
        let results = try snapshot.fetch(site.plan, among: reach.commits + reports.flatMap(\.ids))
        let outline = try Outline(results, of: site.plan, within: reach, after: ledger, in: snapshot)
        let planner = Planner(for: self, outline: outline, after: ledger, reports: reports)
        return planner.leavesOtherPagesAlone(since: ledger) ? planner : nil
    }

    /// Call it once the planner's pages are written.
    func keepLedger(of planner: Planner, after formerState: Int?) throws {
        guard site.plan.isSteady, !site.templates.showsWholeHistoryTotals else { return }
        // A small part of a history is planned from nothing about as quickly as its ledger is written.
        let listedCount = planner.outline.repositories.reduce(0) { $0 + $1.record.commitCount }
        guard planner.total.commitCount * 20 >= listedCount else { return }
        let places = try planner.outline.places()
        try snapshot.keep(
            planner.ledger, files: places.changedFiles, folders: places.changedFolders,
            as: .init(state: state.value, selection: selection.value), after: formerState)
    }

    private func reports() throws -> [FetchResults] { try site.options.reports.map { try snapshot.fetch($0.plan) } }
}
