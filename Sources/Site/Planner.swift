import CommitStore
import Fetching
import Platform
import Rendering
import Text

/// A file of the site, not yet rendered.
struct Page: Sendable {
    let path: String
    /// Of everything that the content depends on. A page whose fingerprint is unchanged is not rendered again.
    let fingerprint: Int
    let render: @Sendable (TextBuffer) throws -> Void
}

/// The variables of one kind of page.
protocol PageContext: TemplateContext {
    static var templateName: String { get }
}

/// Lists the site's pages that are within reach. Each kind of page adds its part in an extension.
final class Planner: Sendable {
    /// More lines than this go on to another part, which keeps a page under 2 MB.
    static let linesPerPart = 1500

    let outline: Outline
    /// With the outline's commits counted.
    let ledger: Ledger
    /// Of the whole selection, without the number of authors.
    let total: Sums
    /// For each of the options' reports.
    let reports: [FetchResults]
    let options: SiteOptions
    let templates: TemplateSet
    let site: SiteView
    /// For a page that shows anything about the whole selection.
    let everything: Digest

    init(for build: Build, outline: Outline, after earlier: Ledger, reports: [FetchResults]) {
        (self.outline, self.reports, options, templates) = (outline, reports, build.site.options, build.site.templates)
        var ledger = earlier
        ledger.update(from: outline)
        total = ledger[.init(.days)].total
        site = SiteView(outline: outline, total: total, options: options)
        everything = build.state
        var shared = build.settings
        shared.add(site.digest)
        shared.add(Digest(of: outline.hiddenNames.sorted()).value)
        shared.add(Digest(of: outline.releases.filter(\.isDisplaced).map(\.path)).value)
        if templates.showsWholeHistoryTotals { shared.add(outline.snapshot.digest) }
        ledger.shared = shared.value
        self.ledger = ledger
    }

    func pages() throws -> [Page] {
        // The costliest pages come first, so that no core is left waiting for one at the end.
        let kinds: [@Sendable () throws -> [Page]] = [
            filesPages, activityPages, overviewPages, authorPages, searchPages, reportPages, repositoryPages,
            releasePages, weekPages, dayPages, feedPages, assetPages,
        ]
        return try Workers.map(kinds, jobs: options.jobs) { try $0() }.flatMap { $0 }
    }

    /// Whether the pages out of reach are as they were. They are not if what all pages share has changed, or if someone
    /// whom older commits may name as their committer gets a page. `Derivation` sees to that only for the whole history.
    func leavesOtherPagesAlone(since earlier: Ledger) -> Bool {
        earlier.shared == ledger.shared
            && outline.people.allSatisfy {
                $0.commits.count + $0.coauthored.count == $0.record.commitCount + $0.record.coauthoredCount
                    || earlier.hasPage(for: $0.record.id)
            }
    }

    /// Whether a file that `pages` does not list is still part of the site.
    func keepsUnplanned(_ path: String) -> Bool { !outline.reach.isWhole && !Address.canVanish(path) }

    /// `inputs` must cover whatever `context` reads, apart from the frame and the site's options.
    func page<Context: PageContext>(
        _ frame: Frame, inputs: Digest, _ context: @escaping @Sendable (Composer) throws -> Context
    ) -> Page {
        var inputs = inputs
        inputs.add(frame.digest)
        return file(frame.path, inputs: inputs) { [self] output in
            let template = try templates.template(named: Context.templateName)
            let composer = Composer(planner: self, root: frame.root, needsDetails: template.needsCommitDetails)
            let stack = [TemplateValue(FrameView(frame: frame, site: site)), TemplateValue(try context(composer))]
            // Triple braces are no way round escaping: only what we rendered ourselves is markup.
            try template.template.render(stack, to: output) { [showsEmails = options.showsEmails] text, _, output in
                output.append(Self.shown(text, withEmails: showsEmails), escaping: .html)
            }
        }
    }

    func file(_ path: String, inputs: Digest, _ render: @escaping @Sendable (TextBuffer) throws -> Void) -> Page {
        var fingerprint = inputs
        fingerprint.add(ledger.shared)
        return Page(path: path, fingerprint: fingerprint.value, render: render)
    }

    /// One page for each part of a list that may be long. `context` gets the part's share of `indices`.
    func parts<Context: PageContext>(
        _ frame: Frame, of indices: [Int], size: Int = linesPerPart, inputs: Digest,
        _ context: @escaping @Sendable (Composer, [Int]) throws -> Context
    ) -> [Page] {
        let starts = Array(stride(from: 0, to: max(1, indices.count), by: size))
        let paths = starts.indices.map { $0 == 0 ? frame.path : Address.part(String($0 + 1), of: frame.path) }
        return starts.indices.map { number in
            let start = starts[number]
            return page(frame.part(at: paths[number], among: paths), inputs: inputs) {
                try context($0, Array(indices[start...].prefix(size)))
            }
        }
    }

    /// A user's text as the site may show it.
    func shown(_ text: String) -> String { Self.shown(text, withEmails: options.showsEmails) }

    /// Static, since threads that write every value through the planner contend for its reference count.
    private static func shown(_ text: String, withEmails: Bool) -> String { withEmails ? text : text.maskingAddresses }

    func assetPages() -> [Page] {
        templates.assets.map { name, text in file(name, inputs: Digest()) { $0.append(text) } }
    }
}

/// Makes the views of one page.
struct Composer {
    let planner: Planner
    /// The way from the page up to the top of the site.
    let root: String
    let needsDetails: Bool

    var outline: Outline { planner.outline }
}
