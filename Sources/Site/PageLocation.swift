import Rendering
import Text

struct Link: TemplateContext, Shown {
    let name: String
    /// From the top of the site.
    let path: String
    var isCurrent = false

    func add(to fingerprint: inout Digest) {
        fingerprint.add(name)
        fingerprint.add(path)
    }

    static let variables: Variables<Self> = [
        "name": .text { $0.name },
        "path": .text { $0.path },
        "isCurrent": .flag { $0.isCurrent },
    ]
}

/// A page's place in the site.
struct PageLocation: Shown {
    /// More lines than this go on to another part, which keeps a page under 2 MB.
    static let linesPerPart = 1500

    private(set) var path: String
    var title: String
    var older: Link?
    var newer: Link?
    private(set) var parts: [Link] = []
    /// The start of the path of the navigation entry that it belongs under, where that is not its own folder.
    var section: String?

    init(_ path: String, title: String) {
        self.path = path
        self.title = title
    }

    /// The location of `links[index]`, in a list that runs from newest to oldest.
    init(_ index: Int, in links: [Link]) {
        self.init(links[index].path, title: links[index].name)
        older = index + 1 < links.count ? links[index + 1] : nil
        newer = index > 0 ? links[index - 1] : nil
    }

    /// The way from the page up to the top of the site.
    var root: String { String(repeating: "../", count: path.utf8.count { $0 == .ascii("/") }) }

    func add(to fingerprint: inout Digest) {
        fingerprint.add(title)
        older.add(to: &fingerprint)
        newer.add(to: &fingerprint)
        fingerprint.add(parts.count)
    }

    /// The location of each part of a list that may be long, with the lines that it takes.
    func parts(forLines count: Int, size: Int = linesPerPart) -> [(location: PageLocation, lines: Range<Int>)] {
        guard count > size else { return [(self, 0..<count)] }
        let starts = Array(stride(from: 0, to: count, by: size))
        let paths = starts.indices.map { $0 == 0 ? path : Address.part(String($0 + 1), of: path) }
        return zip(paths, starts).map { (part(at: $0, among: paths), $1..<min(count, $1 + size)) }
    }

    func part(at path: String, among paths: [String]) -> PageLocation {
        var location = self
        location.path = path
        location.parts = paths.enumerated().map { Link(name: String($0 + 1), path: $1, isCurrent: $1 == path) }
        return location
    }
}
