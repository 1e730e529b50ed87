import CommitStore
import Rendering
import Text

final class Release: TemplateContext, Shown {
    let record: ReleaseRecord
    let repository: Repository
    let path: String
    /// Of all that can be shown of it.
    let digest: Digest

    /// `claim` says whether an address is still free. Two clones without remotes can share a name and a tag.
    init(_ record: ReleaseRecord, in repository: Repository, claim: (String) -> Bool) {
        self.record = record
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
            release.repository.record.identity.forge.map { $0.address(ofTag: release.record.name) }
        },
    ]
}
