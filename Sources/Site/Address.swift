import Commits
import Rendering
import Text

/// Where pages live. An address depends only on what the page is about, so it never changes when others arrive.
enum Address {
    private static let longestName = 40

    static let unreleased = "releases/unreleased.html"

    static func index(of folder: String) -> String { folder + "/index.html" }

    static func day(_ day: Day?) -> String { String(joining: "days/", day?.description ?? "undated", ".html") }

    static func commit(_ sha: String, on day: Day?) -> String { String(joining: Self.day(day), "#", sha) }

    static func week(of day: Day) -> String { "weeks/\(day.week).html" }

    static func author(_ name: String) -> String { "authors/\(slug(name, distinguishedBy: [name])).html" }

    static func release(_ name: String, of repository: RepositoryIdentity) -> String {
        "releases/\(slug(name, distinguishedBy: [name, repository.publicKey])).html"
    }

    static func repository(_ repository: RepositoryIdentity, shownAs name: String) -> String {
        "repositories/\(slug(repository.name, distinguishedBy: [repository.forge == nil ? name : repository.key])).html"
    }

    /// Only the last part of the path is readable, and only up to an `@`, after which an e-mail address may go on.
    static func place(_ path: String, in repository: Repository) -> String {
        let name = path.isEmpty ? repository.record.identity.name : PathTree.name(of: path)
        let start = name.bytes.drop { $0 == .ascii("@") }.prefix { $0 != .ascii("@") }
        return String(joining: "code/", slug(start.text, distinguishedBy: [path, repository.path]), ".html")
    }

    /// The commits that changed a path. Nil where the path may hold an e-mail address, which a link must not give away.
    static func search(path: String) -> String? {
        let mayHoldAddress = zip(path.utf8, path.utf8.dropFirst()).contains { $0 != .ascii("/") && $1 == .ascii("@") }
        return mayHoldAddress ? nil : String(joining: "search.html?path=", Escapes.urlPath.apply(to: path))
    }

    /// The owner chooses the titles and links to these pages, so a plain title needs no digest.
    static func report(_ title: String) -> String {
        let isPlain = title.isASCII && !readable(title).isEmpty
        return "reports/\(isPlain ? readable(title) : slug(title, distinguishedBy: [title])).html"
    }

    /// `days/2026-08-21.2.html` for part 2 of `days/2026-08-21.html`.
    static func part(_ part: String, of address: String) -> String { "\(address.dropLast(".html".count)).\(part).html" }

    /// Plain letters for people to read, and a digest that keeps apart names which differ only in case or script.
    static func slug(_ name: String, distinguishedBy parts: [String]) -> String {
        [readable(name), Digest(of: parts).tag].filter { !$0.isEmpty }.joined(separator: "-")
    }

    private static func readable(_ name: String) -> String {
        let words = name.maskingAddresses.folded(.all).bytes.split { !$0.isAlphanumeric }
        let letters = ArraySlice(words.joined(separator: [.ascii("-")]).prefix(longestName))
        return letters.dropLast(letters.last == .ascii("-") ? 1 : 0).text
    }
}
