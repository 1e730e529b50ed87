import CommitStore
import Commits
import Rendering
import Text

struct Link: TemplateContext, Sendable {
    let name: String
    /// From the top of the site.
    let path: String
    var isCurrent = false

    static let variables: Variables<Self> = [
        "name": .text { $0.name },
        "path": .text { $0.path },
        "isCurrent": .flag { $0.isCurrent },
    ]
}

/// A page's place in the site.
struct Frame: Sendable {
    var path: String
    var title: String
    var older: Link?
    var newer: Link?
    var parts: [Link] = []

    init(_ path: String, title: String, older: Link? = nil, newer: Link? = nil) {
        self.path = path
        self.title = title
        self.older = older
        self.newer = newer
    }

    /// The frame of `links[index]`, in a list that runs from newest to oldest.
    init<Links: Collection<Link>>(_ index: Int, in links: Links) where Links.Index == Int {
        let own = links[index]
        self.init(
            own.path, title: own.name, older: index + 1 < links.endIndex ? links[index + 1] : nil,
            newer: index > 0 ? links[index - 1] : nil)
    }

    var root: String { path.contains(byte: .ascii("/")) ? "../" : "" }

    var digest: Int {
        var digest = Digest()
        for text in [path, title, older?.name, older?.path, newer?.name, newer?.path] { digest.add(text) }
        digest.add(parts.count)
        return digest.value
    }

    func part(at path: String, among paths: [String]) -> Frame {
        var frame = self
        frame.path = path
        frame.parts =
            paths.count < 2
            ? [] : paths.enumerated().map { Link(name: String($0 + 1), path: $1, isCurrent: $1 == path) }
        return frame
    }
}

/// What every template can use.
struct FrameView: TemplateContext {
    let frame: Frame
    let site: SiteView

    static let variables: Variables<Self> = [
        "site": .object { $0.site },
        "title": .text { $0.frame.title },
        "root": .text { $0.frame.root },
        "isOverview": .flag { $0.frame.path == "index.html" },
        "canonicalURL": .text { view in view.site.baseURL.map { $0 + view.frame.path } },
        "navigation": .list { view in
            let section =
                view.frame.path.hasPrefix("days/")
                ? "weeks".utf8[...] : view.frame.path.utf8.prefix { $0 != .ascii("/") }
            return view.site.sections.map {
                Link(name: $0.name, path: $0.path, isCurrent: $0.path.utf8.starts(with: section))
            }
        },
        "older": .object { $0.frame.older },
        "newer": .object { $0.frame.newer },
        "parts": .list { $0.frame.parts },
        "hasParts": .flag { !$0.frame.parts.isEmpty },
    ]
}

final class SiteView: TemplateContext, Sendable {
    let title: String
    /// Ends in a slash.
    let baseURL: String?
    let sections: [Link]
    let hasFiles: Bool
    private let zone: String
    private let isFiltered: Bool
    private let isPartial: Bool
    private let hasManyRepositories: Bool

    init(outline: Outline, total: Sums, options: SiteOptions) {
        title = options.title.isEmpty ? Site.title(for: outline.repositories.map(\.record.name)) : options.title
        baseURL = options.baseURL.map { $0.hasSuffix("/") ? $0 : $0 + "/" }
        zone = outline.snapshot.zone.name
        (isFiltered, isPartial) = (!options.selection.isEmpty, outline.isPartial)
        hasManyRepositories = outline.repositories.count > 1
        hasFiles = total.fileCount > 0
        let hasDates = total.lastDate != nil
        sections = [
            ("Overview", "index.html", true), ("Weeks", Address.index(of: "weeks"), hasDates),
            ("Authors", Address.index(of: "authors"), true),
            ("Repositories", Address.index(of: "repositories"), hasManyRepositories),
            ("Releases", Address.index(of: "releases"), !outline.releases.isEmpty),
            ("Activity", "activity.html", hasDates),
            ("Files", "files.html", hasFiles),
            ("Reports", options.reports.first.map { Address.report($0.title) } ?? "", !options.reports.isEmpty),
            ("Search", "search.html", true),
        ].filter(\.2).map { Link(name: $0.0, path: $0.1) }
    }

    var digest: Int { Digest(of: [title, "\(isPartial)"] + sections.map(\.path)).value }

    static let variables: Variables<SiteView> = [
        "title": .text { $0.title },
        "baseURL": .text { $0.baseURL },
        "timeZone": .text { $0.zone },
        "isFiltered": .flag { $0.isFiltered },
        "hasManyRepositories": .flag { $0.hasManyRepositories },
    ]
}

/// A date. It prints as `21 Aug 2026`.
struct Moment: TemplateContext {
    let time: Int
    let zone: Zone

    private var day: Day { zone.day(of: time) }

    static let variables: Variables<Self> = [
        "text": .text { $0.day.inWords },
        "iso": .text { $0.zone.text(for: $0.time, style: .iso) },
        "day": .text { $0.day.description },
        "clock": .text { moment in
            let second = moment.zone.secondOfDay(at: moment.time)
            return Day.twoDigits(second / 3600) + ":" + Day.twoDigits(second / 60 % 60)
        },
    ]
}

extension Outline {
    func moment(_ time: Int?) -> Moment? { time.map { Moment(time: $0, zone: snapshot.zone) } }
}

/// `part` of `whole` in per cent, with at most two decimals, for CSS and SVG.
func percent(_ part: Int, of whole: Int) -> String {
    let hundredths = whole == 0 ? 0 : max(0, Int((Double(part) / Double(whole) * 10000).rounded()))
    return hundredths % 100 == 0 ? String(hundredths / 100) : "\(hundredths / 100).\(Day.twoDigits(hundredths % 100))"
}
