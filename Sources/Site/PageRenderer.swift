import Platform
import Rendering
import SiteOutput
import Text

/// Turns the pages of every kind into files that can be rendered.
struct PageRenderer: Sendable {
    private let site: SiteView
    private let mask: AddressMask
    private let options: SiteOptions
    /// Of what every page shows: the program, the settings, the navigation and the site's title.
    private let shared: Digest

    static func files(of model: SiteModel, templates: TemplateSet) throws -> [SiteFile] {
        let pages = try Workers.map(Array(PageKinds.all.indices), jobs: model.options.jobs) {
            PageKinds.all[$0].pages(in: model)
        }
        let navigation = zip(PageKinds.all, pages).compactMap { kind, pages in
            kind.navigationName.flatMap { name in pages.first.map { Link(name: name, path: $0.location.path) } }
        }
        let site = SiteView(of: model, navigation: navigation)
        var shared = model.settings
        shared.add(model.options.program)
        site.add(to: &shared)
        let mask = AddressMask(isOff: model.options.showsEmails, embedded: model.table.snapshot.embeddedAddresses)
        let renderer = PageRenderer(site: site, mask: mask, options: model.options, shared: shared)
        let assets = templates.assets.map { name, text in SiteFile(path: name, fingerprint: shared) { $0.append(text) }
        }
        // A kind with few pages has the costliest. They come first, so that no core is left waiting for one at the end.
        let ordered = pages.sorted { $0.count < $1.count }.joined()
        return try ordered.map { try renderer.file(for: $0, templates: templates, model: model) } + assets
    }

    private func file(for page: Page, templates: TemplateSet, model: SiteModel) throws -> SiteFile {
        var fingerprint = page.fingerprint
        fingerprint.add(shared.value)
        switch page.content {
        case .data(let write):
            return SiteFile(path: page.location.path, fingerprint: fingerprint) { [mask] in try write(mask, $0) }
        case .template(let name, let context):
            let template = try templates.template(named: name)
            if template.dependsOnOtherRows { model.add(to: &fingerprint) }
            let frame = FrameView(location: page.location, site: site)
            return SiteFile(path: page.location.path, fingerprint: fingerprint) { [mask, options] output in
                let views = ViewFactory(for: template, in: frame, mask: mask, options: options)
                // Triple braces are no way round escaping: only what we rendered ourselves is markup.
                try template.template.render([TemplateValue(frame), context(views)], to: output) { text, _, output in
                    output.append(mask.applied(to: text), escaping: .html)
                }
            }
        }
    }
}
