import CommitStore
import Diagnostics
import Fetching
import Platform
import Rendering
import SiteOutput
import Text

package struct SiteOptions: Sendable {
    /// A page of the user's own.
    package struct Report: Sendable {
        package let title: String
        package let query: Query
        /// Markdown with Mustache tags; without one, the commits are listed.
        package let template: Template.Source?
        /// Its period and filters, in words.
        package var selection: [String] = []

        package init(title: String, query: Query, template: Template.Source?) {
            self.title = title
            self.query = query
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
    package var trackers = Trackers()
    /// Another build of the program may render differently.
    package var program = ""
    package var jobs = 1

    package init() {}
}

/// The static site for one fetch.
package struct Site: Sendable {
    private let query: Query
    private let options: SiteOptions
    private let templates: TemplateSet

    package init(query: Query, options: SiteOptions, templates: TemplateSet) {
        self.query = query
        self.options = options
        self.templates = templates
    }

    /// What a report on these repositories is called unless it is given a title.
    package static func title(for repositories: [RepositoryRecord]) -> String {
        // Alone, a name such as "core" says nothing without its owner's.
        let vagueNames = ["api", "app", "cli", "client", "core", "docs", "framework", "sdk", "server", "ui", "web"]
        if repositories.count == 1, let only = repositories.first, only.identity.forge != nil,
            vagueNames.contains(only.name)
        {
            return only.identity.fullName.split(separator: "/").suffix(2).joined(separator: "/")
        }
        let names = repositories.map(\.name)
        return names.count > 3 ? names.count.counted("repository", "repositories") : names.joined(separator: ", ")
    }

    package static func checkAddresses(ofReports titles: [String]) throws {
        guard let clash = Dictionary(grouping: titles, by: Address.report).first(where: { $1.count > 1 }) else {
            return
        }
        throw Failure.usage(
            "two reports would both be \(clash.key)", excerpt: clash.value, remedy: "Give each a title of its own.")
    }

    /// Makes the folder hold the site, rendering only the pages whose fingerprints have changed. `results` is not called
    /// if nothing at all has.
    package func update(
        _ folder: SiteFolder, from snapshot: Snapshot, results: () throws -> FetchResults,
        progress: @escaping SiteFolder.Progress
    ) throws -> SiteFolder.Outcome {
        let settings = settingsDigest(in: snapshot)
        let state = stateDigest(in: snapshot, settings: settings)
        let folders = Set(PageKinds.all.compactMap { $0.folder })
        return try folder.update(to: state, folders: folders, jobs: options.jobs, progress: progress) {
            let checking = Background { try templates.checkAll() }
            let model = try SiteModel(
                results(), of: query, options: options, settings: settings, state: state, in: snapshot)
            try checking.value()
            return try PageRenderer.files(of: model, templates: templates)
        }
    }

    /// Of the settings that any page may show without naming them.
    private func settingsDigest(in snapshot: Snapshot) -> Digest {
        var digest = Digest(of: [options.title, options.baseURL ?? "", snapshot.zone.name])
        for flag in [options.usesMarkdown, options.showsEmails, options.selection.isEmpty] { digest.add(flag) }
        digest.add(templates.digest.value)
        digest.add(options.trackers.digest.value)
        digest.add(snapshot.sharedDigest)
        return digest
    }

    /// Of everything that the site is made from.
    private func stateDigest(in snapshot: Snapshot, settings: Digest) -> Digest {
        let reports = options.reports.flatMap { [$0.title, $0.template?.text ?? ""] + $0.selection }
        var digest = Digest(of: [options.program, options.intro] + options.selection + reports)
        for query in [query] + options.reports.map(\.query) { digest.add(query.digest.value) }
        digest.add(settings.value)
        digest.add(snapshot.digest)
        return digest
    }
}
