import Rendering
import Text

/// What every template can use.
struct FrameView: TemplateContext, Sendable {
    let location: PageLocation
    let site: SiteView

    private var navigation: [Link] {
        let section = location.section?.utf8[...] ?? location.path.utf8.prefix { $0 != .ascii("/") }
        return site.navigation.map { Link(name: $0.name, path: $0.path, isCurrent: $0.path.utf8.starts(with: section)) }
    }

    static let variables: Variables<Self> = [
        "site": .object { $0.site },
        "title": .text { $0.location.title },
        "root": .text { $0.location.root },
        "isOverview": .flag { $0.location.path == OverviewPage.path },
        "canonicalURL": .text { view in view.site.baseURL.map { $0 + view.location.path } },
        "navigation": .list { $0.navigation },
        "older": .object { $0.location.older },
        "newer": .object { $0.location.newer },
        "parts": .list { $0.location.parts },
        "hasParts": .flag { !$0.location.parts.isEmpty },
    ]
}

final class SiteView: TemplateContext, Shown {
    let title: String
    /// Ends in a slash.
    let baseURL: String?
    let navigation: [Link]
    private let zone: String
    private let isFiltered: Bool
    private let isPartial: Bool
    private let hasManyRepositories: Bool

    init(of model: SiteModel, navigation: [Link]) {
        let options = model.options
        let directory = model.directory
        title = options.title.isEmpty ? Site.title(for: directory.repositories.map(\.record)) : options.title
        baseURL = options.baseURL.map { $0.hasSuffix("/") ? $0 : $0 + "/" }
        self.navigation = navigation
        zone = directory.zone.name
        isFiltered = !options.selection.isEmpty
        isPartial = directory.isPartial
        hasManyRepositories = directory.repositories.count > 1
    }

    /// The rest follows from the settings.
    func add(to fingerprint: inout Digest) {
        fingerprint.add(title)
        fingerprint.add(isPartial)
        navigation.add(to: &fingerprint)
    }

    static let variables: Variables<SiteView> = [
        "title": .text { $0.title },
        "baseURL": .text { $0.baseURL },
        "timeZone": .text { $0.zone },
        "isFiltered": .flag { $0.isFiltered },
        "hasManyRepositories": .flag { $0.hasManyRepositories },
    ]
}
