import CommitStore
import Rendering
import Text

final class Repository: TemplateContext, Shown {
    let record: RepositoryRecord
    let path: String
    let issuePrefix: String?

    init(_ record: RepositoryRecord) {
        self.record = record
        path = Address.repository(record.identity, shownAs: record.name)
        issuePrefix = record.identity.forge?.issuePrefix
    }

    func add(to fingerprint: inout Digest) {
        [record.name, path, record.identity.forge?.commitPrefix].add(to: &fingerprint)
    }

    static let variables: Variables<Repository> = [
        "name": .text { $0.record.name },
        "path": .text { $0.path },
        "url": .text { $0.record.identity.forge?.url },
    ]
}
