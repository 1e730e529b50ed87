import Rendering
import Text

/// A release in a list.
struct ReleaseRow: TemplateContext, Shown {
    /// How many of the latest stand beside a page's commits.
    static let latestCount = 6

    let release: Release
    let commits: CommitList

    func add(to fingerprint: inout Digest) {
        release.add(to: &fingerprint)
        commits.add(to: &fingerprint)
    }

    static let variables: Variables<Self> = [
        "release": .object { $0.release },
        "repository": .object { $0.release.repository },
        "date": .object { $0.commits.table.directory.moment($0.release.record.date) },
        "totals": .object { $0.commits.totals },
        "newcomerCount": .number { $0.commits.table.directory.isPartial ? nil : $0.commits.newcomers.count },
    ]
}

extension SiteModel {
    func rows(for releases: some Sequence<Release>) -> [ReleaseRow] {
        releases.map { ReleaseRow(release: $0, commits: commits(in: $0)) }
    }
}
