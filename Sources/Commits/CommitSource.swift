/// What a repository is known by.
package struct RepositoryIdentity: Equatable, Sendable {
    /// The remote where there is one, and otherwise the path.
    package let key: String
    /// Slash-separated, most specific part last. Reports show as little of its end as tells repositories apart.
    package let fullName: String
    package let forge: Forge?

    package init(key: String, fullName: String, forge: Forge?) {
        self.key = key
        self.fullName = fullName
        self.forge = forge
    }

    package init(_ remote: Remote) {
        self.init(key: remote.key, fullName: "\(remote.host)/\(remote.path)", forge: remote.forge)
    }

    /// Like the key, but never a path on this machine, so that it can shape what is published.
    package var publicKey: String { key.hasPrefix("/") ? name : key }

    package var name: String { fullName.split(separator: "/").last.map(String.init) ?? fullName }
}

/// Which history of a repository is meant.
package enum BranchSelection: Hashable, Sendable {
    case head
    case named(String)
    case all

    package var label: String {
        switch self {
        case .head: "HEAD"
        case .named(let name): name
        case .all: "*"
        }
    }
}

/// What a sync asks of a source.
package struct SyncRequest: Sendable {
    package var branch: BranchSelection
    /// Commits that the report covers though the branch may not contain them.
    package var extraTips: [ObjectID] = []
    /// Commits whose ancestry must be known, as that of tags is.
    package var requiredAncestry: [ObjectID] = []
    /// The report needs nothing older. A source for which history is costly may stop there.
    package var earliestTime: Int?

    package init(branch: BranchSelection = .head) { self.branch = branch }
}

/// A commit outside the synced branches, of which only the ancestry is kept: one on a release branch, say.
package struct AncestryOnlyCommit: Sendable {
    package let hash: ObjectID
    package let parents: [ObjectID]
    package let time: Int?

    package init(hash: ObjectID, parents: [ObjectID], time: Int?) {
        self.hash = hash
        self.parents = parents
        self.time = Signature.plausible(time)
    }
}

/// Where a source stood when it was read.
package struct SourceState: Sendable {
    /// The selected branches, by full name, and their newest commits.
    package var tips: [String: [ObjectID]] = [:]
    /// The names of all branches, so that deleted ones are forgotten. Nil where the source does not list them.
    package var branchNames: Set<String>?
    package var tags: [String: ObjectID] = [:]
    /// When each annotated tag was made. A lightweight tag has no date of its own.
    package var tagDates: [String: Int] = [:]
    package var ancestryOnlyCommits: [AncestryOnlyCommit] = []
    /// False where `ancestryOnlyCommits` leaves out tags beyond the selected branches, which then cannot be releases.
    package var knowsAncestryOfTags = true
    /// The repository's own `.mailmap` and hidden list.
    package var mailmap = ""
    package var hiddenList = ""
    /// For a source that offers only recent history: stored commits up to this time stay, though it lacks them.
    package var historyCutoff: Int?

    package init() {}
}

/// How commits were read. A source asks again for commits that were read another way, as after a new replace ref.
package struct ImportVersion: Equatable, Sendable {
    package let value: Int

    package init(value: Int) { self.value = value }

    /// A best effort, to be replaced when a source knows more.
    package static let provisional = ImportVersion(value: 0)
}

/// What a source may know of the store: which commits it has, and where to hand in new ones.
package protocol SyncTarget: Sendable {
    /// The tags at the last finished sync, and the tips of every branch that was ever synced.
    var previous: SourceState { get }
    var memo: String { get }
    /// Whether every stored commit was read this way.
    func isAllRead(as reading: ImportVersion) throws -> Bool
    /// Those of `hashes` that are not stored as read this way, in the same order.
    func unread(_ hashes: [ObjectID], as reading: ImportVersion) throws -> [ObjectID]
    /// Those of `hashes` that are neither stored commits nor waypoints.
    func unknown(_ hashes: [ObjectID]) throws -> [ObjectID]
    /// The parents of every stored commit.
    func ancestry() throws -> [ObjectID: [ObjectID]]
    /// Announces that so many more commits will be read, where the source can tell.
    func expect(_ count: Int)
    /// Announces that so many more have been read.
    func advance(by count: Int)
    /// Keeps a batch, even if the sync is interrupted later. Any thread may call it.
    func save(_ commits: [Commit], as reading: ImportVersion) throws
    /// Keeps anything that the source wants back as `memo`, even if the sync is interrupted later.
    func remember(_ memo: String) throws
}

package protocol CommitSource: Sendable {
    var identity: RepositoryIdentity { get }
    /// Saves the commits that `target` lacks, and returns the state that they belong to.
    func read(_ request: SyncRequest, into target: any SyncTarget) throws -> SourceState
}
