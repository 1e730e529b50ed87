import Commits

/// The numbers of a listed commit: small enough to hold for a whole history.
package struct CommitSummary: Sendable {
    package let id: Int
    /// Changes whenever anything that can be shown of the commit does, apart from its ordinal.
    package let digest: Int
    package let date: Int?
    package let repositoryID: Int32
    package let authorID: Int32
    /// Zero unless the committer is also an author or a co-author.
    package let committerID: Int32
    /// Zero for an unreleased commit.
    package let releaseID: Int32
    package let ordinal: Int32
    package let messageSize: Int32
    package let size: ChangeSize
    /// From Monday 00:00, on the author's own clock.
    package let hourOfWeek: UInt8?
    package let isMerge: Bool
}

/// What a one-line listing of a commit needs besides.
package struct CommitHeadline: Sendable {
    package let sha: String
    package let subject: String
    package let type: String?
    package let pullRequest: Int?
}

package struct CommitDetails: Sendable {
    package let message: String
    package let authorDate: Int?
    package let authorEmail: String
    package let committerName: String?
    package let committerEmail: String?
    package var files: [FileChange] = []
}

package struct AuthorRecord: Sendable {
    package let id: Int32
    package let name: String
    package let lowercaseName: String
    package let canonicalName: String
    package let isBot: Bool
    package let commitCount: Int
    package let coauthoredCount: Int
    package let additions: Int?
    package let deletions: Int?
    package let firstDate: Int?
    package let lastDate: Int?
}

package struct ReleaseRecord: Sendable {
    package let id: Int32
    package let repositoryID: Int32
    package let name: String
    package let date: Int?
}

package struct RepositoryRecord: Sendable {
    package let id: Int32
    package let name: String
    package let identity: RepositoryIdentity
    /// With the commits that it shares with others.
    package let commitCount: Int
    package let firstDate: Int?
    /// Whether the source offered only part of its history.
    package let isPartial: Bool
}

/// A word in a message that is the hash of exactly one other commit of its repository.
package struct Mention: Sendable {
    package let commitID: Int
    package let word: String
    package let targetID: Int
    package let targetSHA: String
    package let targetDate: Int?
}
