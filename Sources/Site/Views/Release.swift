import CommitStore
import Rendering
import Text

final class Repository: TemplateContext, Sendable {
    let record: RepositoryRecord
    let path: String
    let issuePrefix: String?
    /// Those in the outline, without any that it shares with a repository before it.
    let commits: [Int]

    init(_ record: RepositoryRecord, commits: [Int]) {
        self.record = record
        self.commits = commits
        path = Address.repository(record.identity, shownAs: record.name)
        issuePrefix = record.identity.forge?.issuePrefix
    }

    static let variables: Variables<Repository> = [
        "name": .text { $0.record.name },
        "path": .text { $0.path },
        "url": .text { $0.record.identity.forge?.url },
    ]
}

final class Release: TemplateContext, Sendable {
    let record: ReleaseRecord
    let repository: Repository
    let path: String
    /// Whether a newer release has the address that this one would have.
    let isDisplaced: Bool
    /// Those in the outline.
    let commits: [Int]

    /// `claim` says whether an address is still free. Two clones without remotes can share a name and a tag.
    init(_ record: ReleaseRecord, in repository: Repository, commits: [Int], claim: (String) -> Bool) {
        self.record = record
        self.repository = repository
        self.commits = commits
        let address = Address.release(record.name, of: repository.record.identity)
        isDisplaced = !claim(address)
        path = isDisplaced ? Address.part(Digest(of: [repository.record.name]).tag, of: address) : address
    }

    static let variables: Variables<Release> = [
        "name": .text { $0.record.name },
        "path": .text { $0.path },
        "url": .text { release in
            release.repository.record.identity.forge.map {
                $0.tagPrefix + Escapes.urlPath.apply(to: release.record.name)
            }
        },
    ]
}

/// A release in a list.
struct ReleaseRow: TemplateContext {
    let release: Release
    let sums: Sums
    let outline: Outline

    static let variables: Variables<Self> = [
        "release": .object { $0.release },
        "repository": .object { $0.release.repository },
        "date": .object { $0.outline.moment($0.release.record.date) },
        "totals": .object { Totals($0.sums, in: $0.outline) },
        "newcomerCount": .number { $0.outline.isPartial ? nil : $0.sums.newcomerCount },
    ]
}

extension Planner {
    func rows(for releases: some Sequence<Release>) -> [ReleaseRow] {
        let sums = ledger.releases
        return releases.map { ReleaseRow(release: $0, sums: sums[Int($0.record.id)] ?? Sums(), outline: outline) }
    }
}
