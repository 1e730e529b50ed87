import CommitStore
import Rendering
import Text

final class Release: TemplateContext, Shown {
    let record: ReleaseRecord
    let repository: Repository
    let path: String
    /// Its commits in the site's table.
    let indices: [CommitIndex]
    /// False for a tag with someone's address in it, which a link would give away.
    private let hasURL: Bool
    /// Of all that can be shown of it.
    let digest: Digest

    /// `claim` says whether an address is still free. Two clones without remotes can share a name and a tag.
    init(
        _ record: ReleaseRecord, in repository: Repository, holding indices: [CommitIndex], hasURL: Bool,
        claim: (String) -> Bool
    ) {
        self.record = record
        self.indices = indices
        self.hasURL = hasURL
        self.repository = repository
        let address = Address.release(record.name, of: repository.record.identity)
        path = claim(address) ? address : Address.part(Digest(of: [repository.record.name]).tag, of: address)
        var digest = Digest(of: [path])
        digest.add(record.date)
        repository.add(to: &digest)
        self.digest = digest
    }

    var link: Link { Link(name: record.name, path: path) }

    func add(to fingerprint: inout Digest) { fingerprint.add(digest.value) }

    static let variables: Variables<Release> = [
        "name": .text { $0.record.name },
        "path": .text { $0.path },
        "url": .text { release in
            release.hasURL ? release.repository.record.identity.forge?.address(ofTag: release.record.name) : nil
        },
        "repository": .object { $0.repository },
        "isPreRelease": .flag { !$0.record.isFinal },
    ]
}

extension Directory {
    /// Each series of each repository, the main one first, with its highest version first.
    var series: [[Release]] {
        repositories.flatMap { repository in
            Dictionary(grouping: releases.filter { $0.repository === repository }, by: \.record.series)
                .sorted { $0.key < $1.key }.map { $0.value.sorted { $0.record.rank > $1.record.rank } }
        }
    }
}
