import CommitStore
import Rendering
import Text

final class Repository: TemplateContext, Shown {
    let record: RepositoryRecord
    let path: String
    let issuePrefix: String?
    /// Followed by a number, what `!123` means.
    let mergeRequestPrefix: String?

    init(_ record: RepositoryRecord) {
        self.record = record
        path = Address.repository(record.identity, shownAs: record.name)
        let forge = record.identity.forge
        issuePrefix = forge?.issuePrefix
        mergeRequestPrefix = forge?.pullRequestSign == "!" ? forge?.pullRequestPrefix : nil
    }

    func add(to fingerprint: inout Digest) {
        [record.name, path, record.identity.forge?.commitPrefix, issuePrefix, mergeRequestPrefix].add(to: &fingerprint)
    }

    static let variables: Variables<Repository> = [
        "name": .text { $0.record.name },
        "path": .text { $0.path },
        "url": .text { $0.record.identity.forge?.url },
    ]
}
