import Commits
import Fetching

package struct PersonRecord: Sendable {
    package let id: PersonID
    package let name: String
    package let lowercaseName: String
    package let isBot: Bool
    /// Of their last commit in the whole history, under another name too.
    package let lastSeenDate: Int?
    /// With every field of `PersonEntity`.
    package let fields: Record
}

package struct RepositoryRecord: Sendable {
    package let id: RepositoryID
    package let name: String
    package let identity: RepositoryIdentity
    /// With the commits that it shares with others.
    package let commitCount: Int
    package let firstDate: Int?
    /// Of its newest branch tip.
    package let tipDate: Int?
    /// Whether the source offered only part of its history.
    package let isPartial: Bool
    /// Whether it is known who wrote each line at its tip.
    package let hasOwnership: Bool
    /// The prefixes of tags that read as versions but are no releases, since no folder has their name.
    package let leftOutTags: [String]

    /// An empty repository has no lines whose owners could be unknown.
    package var lacksOwnership: Bool { !hasOwnership && commitCount > 0 }
}

package struct PathRecord: Sendable {
    package let id: PathID
    package let repository: RepositoryID
    package let path: String
}

package struct CreditRecord: Sendable {
    package let commit: CommitID
    package let role: String
    package let person: PersonID
}

/// A word in a message that is the hash of exactly one other commit of its repository.
package struct Mention: Sendable {
    package let commit: CommitID
    package let word: String
    package let target: CommitID
    package let targetHash: String
}

package struct TeamRecord: Sendable {
    package let id: TeamID
    package let name: String
    /// Those whom the config names in it now, A to Z, whether or not they have committed lately.
    package let members: [String]
}
