import Text

/// A commit as its source gives it, before any `.mailmap`.
package struct Commit: Equatable, Sendable {
    package var hash: ObjectID
    package var parents: [ObjectID]
    package var author: Signature
    package var committer: Signature
    package var message: String
    /// Nil where the source does not say what changed.
    package var changes: Changes?

    package init(
        hash: ObjectID, parents: [ObjectID], author: Signature, committer: Signature, message: String,
        changes: Changes?
    ) {
        self.hash = hash
        self.parents = parents
        self.author = author
        self.committer = committer
        self.message = message
        self.changes = changes
    }
}

package struct Identity: Hashable, Sendable {
    package let name: String
    package let email: String

    /// Two Unicode spellings of a name become one here.
    package init(name: String, email: String) {
        self.name = name.folded()
        self.email = email.folded()
    }

}

package struct Signature: Equatable, Sendable {
    package static let unknown = Signature(Identity(name: "", email: ""), time: nil, offset: nil)
    private static let lastDayOf9999 = 253_402_214_400

    package let identity: Identity
    /// Seconds since 1970; nil when the commit has no date or one past the year 9999.
    package let time: Int?
    /// Minutes east of UTC, where known.
    package let offset: Int?

    package init(_ identity: Identity, time: Int?, offset: Int?) {
        self.identity = identity
        self.time = Self.plausible(time)
        self.offset = offset.flatMap { $0.magnitude < 24 * 60 ? $0 : nil }
    }

    static func plausible(_ time: Int?) -> Int? { time.flatMap { (0..<lastDayOf9999).contains($0) ? $0 : nil } }
}

package struct FileChange: Equatable, Sendable {
    package var path: String
    package var previousPath: String?
    /// Nil for a binary file, and where lines could not be counted.
    package var additions: Int?
    package var deletions: Int?

    package init(path: String, previousPath: String? = nil, additions: Int? = nil, deletions: Int? = nil) {
        self.path = path
        self.previousPath = previousPath
        self.additions = additions
        self.deletions = deletions
    }
}

/// What a commit changed. Each total is nil where it is unknown.
package struct Changes: Equatable, Sendable {
    package var files: [FileChange]
    package var fileCount: Int?
    package var additions: Int?
    package var deletions: Int?

    package init(files: [FileChange], fileCount: Int?, additions: Int?, deletions: Int?) {
        self.files = files
        self.fileCount = fileCount
        self.additions = additions
        self.deletions = deletions
    }

    /// A complete list of files, all counted.
    package init(counted files: [FileChange]) {
        self.init(
            files: files, fileCount: files.count, additions: files.reduce(0) { $0 + ($1.additions ?? 0) },
            deletions: files.reduce(0) { $0 + ($1.deletions ?? 0) })
    }
}
