import Commits
import Text

/// Everything besides the stored commits that derived attributes depend on.
package struct Scope: Sendable {
    package var repositories: [RepositoryIdentity]
    package var branch = BranchSelection.head
    /// By repository key: commits that are covered though the branch may not contain them.
    package var extraTips: [String: [ObjectID]] = [:]
    /// Applies on top of each repository's own.
    package var mailmap = ""
    package var hidden = HiddenList()
    /// In order and each once, since how they were typed must change no digest.
    package var excludedPaths: [String] = [] { didSet { excludedPaths = Set(excludedPaths).sorted() } }
    /// Empty for the tags that read as versions.
    package var releaseTags: [String] = []
    /// Another build of the program may derive differently.
    package var program = ""

    package init(_ repositories: [RepositoryIdentity]) { self.repositories = repositories }

    var fingerprint: Int {
        let tips = extraTips.flatMap { key, hashes in hashes.map { "\($0) \(key)" } }
        let lists = [repositories.map(\.key), tips, hidden.items.map(\.line), excludedPaths, releaseTags]
        var digest = Digest(of: [branch.label, mailmap, program])
        for list in lists { digest.add(Digest(of: Set(list).sorted()).value) }
        return digest.value
    }
}
