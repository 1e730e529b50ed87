import CommitStore
import Commits
import Diagnostics
import Exports
import Fetching
import Platform
import Site
import Text

/// One run of `build` or `log`: sync, fetch once, and write each format from that one snapshot.
///
/// Making a report checks all that can be checked without writing anything, so a typing slip costs no sync. `run` is
/// then the whole pipeline.
package struct Report {
    private let request: ReportRequest
    private let narrator: any Narrator
    private let project: Project
    private let selection: Selection
    /// Nil for the terminal.
    private let destinations: Destinations?
    private let site: SiteSetup?
    private let exports: ExportSetup

    package init(_ request: ReportRequest, narrator: any Narrator) throws {
        self.request = request
        self.narrator = narrator
        if case .files(let output) = request.target {
            destinations = try Destinations(output, rows: request.shape.rows, storePath: request.project.storePath)
        } else {
            destinations = nil
        }
        project = try narrator.stage("Opening") { _ in try Project(request.project, narrator: narrator) }
        var wanted = request.selection
        if request.shape.isList, destinations?.formats.contains(.export(.markdown)) ?? true {
            wanted.sectionTotals = ["section.mergeCount"]
        }
        selection = try Selection(
            wanted, shape: request.shape, isForNotes: destinations?.formats == [.export(.changelog)],
            in: project)
        site = destinations?.formats.contains(.site) == true ? try SiteSetup(request, in: project) : nil
        exports = try ExportSetup(request, selection: selection, in: project)
    }

    /// Returns the token of a `--since last` report, by which it can be repeated.
    @discardableResult package func run() throws -> Token? {
        let store = try project.openStore()
        // A series of reports must not interleave, nor an older site overwrite a newer. Other readers need no lock.
        if selection.period.isIncremental || site != nil {
            return try project.exclusively(store) { try report(on: sync(store), from: store) }
        }
        let scope = try request.project.skipsSync ? sync(store) : project.exclusively(store) { try sync(store) }
        return try report(on: scope, from: store)
    }

    private func sync(_ store: Store) throws -> Scope {
        let showsOwners = site != nil || destinations?.formats.contains(.export(.sqlite)) == true
        let blames = showsOwners || selection.needsOwnership(forColumns: request.shape.columns)
        var scope = try project.sync(into: store, since: selection.period.earliestTime, blames: blames)
        if selection.request.release != nil || selection.isForNotes {
            scope = try project.syncReleases(into: store) { snapshot in
                let choice = try ReleaseChoice(for: selection, in: snapshot)
                return selection.isForNotes ? choice.neededForNotes : choice.selected
            }
        }
        try project.fetchDetails(into: store, scope: scope) { snapshot in
            try snapshot.fetch(selection.resolved(in: snapshot, with: increment(in: store)).query.plan.widened).ids
        }
        return scope
    }

    private func report(on scope: Scope, from store: Store) throws -> Token? {
        let increment = try increment(in: store)
        let delivered = try project.read(scope, from: store) { snapshot in
            try Surprises(of: project, selection: selection, in: snapshot).warnings().forEach(narrator.warn)
            let selected = try selection.resolved(in: snapshot, with: increment)
            try selected.check(narrator: narrator)
            try write(selected, token: increment?.token, store: store)
            return increment?.pending == nil ? [] : try selected.results().ids
        }
        try exports.recordWrittenFiles(in: store)
        guard let pending = increment?.pending else { return nil }
        try store.complete(pending, holding: delivered)
        Increment.notes(after: pending).forEach(narrator.say)
        return .report(pending.number)
    }

    private func write(_ selected: ResolvedSelection, token: Token?, store: Store) throws {
        guard let destinations else { return try exports.show(selected) }
        // A filter that the store cannot answer must be refused before any folder is made.
        let hasSiteFolder = site != nil && Files.exists(destinations.path(of: .site, token: token))
        if selected.query.plan.needsSuppliedValues, !hasSiteFolder { _ = try selected.results() }
        try destinations.prepareDefaultFolder()
        for format in destinations.formats {
            let path = destinations.path(of: format, token: token)
            switch format {
            case .site: try site?.write(selected, to: path)
            case .export(let format): try exports.write(selected, as: format, to: path, by: destinations, store: store)
            }
        }
    }

    private func increment(in store: Store) throws -> Increment? {
        let formats = destinations?.formats.map(\.name).sorted() ?? ["log"]
        let kind = [formats.joined(separator: ","), request.shape.rows.rawValue, request.project.branch.label]
        return try Increment(
            since: selection.period.since, series: kind + selection.seriesKey + project.identities.map(\.key).sorted(),
            columns: request.shape.columns, in: store)
    }
}
