import Rendering
import Text

struct ReleasesPage: PageContext {
    static let templateName = "releases"

    let releases: [ReleaseRow]
    let unreleasedCount: Int
    let outline: Outline

    static let variables: Variables<Self> = [
        "releaseCount": .number { $0.outline.releases.count },
        "unreleased": .object {
            $0.unreleasedCount > 0 ? Link(name: $0.unreleasedCount.counted("commit"), path: Address.unreleased) : nil
        },
        "releases": .list { $0.releases },
    ]
}

struct ReleasePage: PageContext {
    static let templateName = "release"

    /// Nil for the commits that no release contains.
    let release: Release?
    let commits: [Int]
    let listing: Listing
    let outline: Outline

    static let variables: Variables<Self> = [
        "tag": .object { $0.release },
        "tagDate": .object { $0.outline.moment($0.release?.record.date) },
        "tagRepository": .object { $0.release?.repository },
        "totals": .object { Totals(of: $0.commits, in: $0.outline) },
        "newcomers": .object { Newcomers(among: $0.commits, in: $0.outline) },
        "listing": .object { $0.listing },
    ]
}

extension Planner {
    func releasePages() -> [Page] {
        guard !outline.releases.isEmpty else { return [] }
        let unreleased = outline.unreleased
        func pages(for release: Release?, frame: Frame) -> [Page] {
            let commits = release?.commits ?? unreleased
            var inputs = Digest()
            inputs.add(release?.record.date)
            return arrangedParts(frame, of: commits, inputs: inputs) {
                ReleasePage(release: release, commits: commits, listing: $1, outline: $0.outline)
            }
        }
        let index = Frame(Address.index(of: "releases"), title: "Releases")
        var all = parts(index, of: Array(outline.releases.indices), inputs: everything) { composer, part in
            ReleasesPage(
                releases: composer.planner.rows(for: part.map { composer.outline.releases[$0] }),
                unreleasedCount: unreleased.count,
                outline: composer.outline)
        }
        let newest = Link(name: outline.releases[0].record.name, path: outline.releases[0].path)
        if !unreleased.isEmpty {
            all += pages(for: nil, frame: Frame(Address.unreleased, title: "Unreleased", older: newest))
        }
        for repository in outline.repositories {
            let releases = outline.releases.filter { $0.repository === repository }
            let links = releases.map { Link(name: $0.record.name, path: $0.path) }
            all += releases.indices.filter { outline.reach.releases.contains(Int(releases[$0].record.id)) }.flatMap {
                pages(for: releases[$0], frame: Frame($0, in: links))
            }
        }
        return all
    }
}
