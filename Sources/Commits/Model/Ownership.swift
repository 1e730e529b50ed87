/// Neighbouring lines of a file that `git blame` gives to one commit.
package struct LineRun: Equatable, Sendable {
    package var commit: ObjectID
    package var lineCount: Int

    package init(commit: ObjectID, lineCount: Int) {
        self.commit = commit
        self.lineCount = lineCount
    }
}

/// Which commit wrote each line of one text file.
///
/// A file of ten lines, whose fourth was changed by commit B after commit A made it, has three runs: three lines of A,
/// one of B and six of A. An empty file has none.
package struct FileOwnership: Equatable, Sendable {
    package var path: String
    /// From top to bottom. No run is empty, and neighbours have different commits.
    package var runs: [LineRun]
    /// Whether it is a well-known lock file, or `.gitattributes` calls it generated, vendored or `-diff`.
    package var isGenerated: Bool

    package init(path: String, runs: [LineRun], isGenerated: Bool) {
        self.path = path
        self.runs = runs
        self.isGenerated = isGenerated
    }
}

/// The commits that blame looks past, such as those that only reformat.
package enum IgnoredRevisions: Sendable {
    /// Those in the tip's `.git-blame-ignore-revs`.
    case repositoryDefault
    case none
    /// Those in the text of such a file.
    case listed(String, fileName: String)
}

/// The tip that was blamed, and a digest of all else that the result depends on: the ignored revisions, replacements
/// and the rules themselves. Attributes are part of the tip.
package struct OwnershipStamp: Equatable, Sendable {
    package var tip: ObjectID
    package var rules: Int

    package init(tip: ObjectID, rules: Int) {
        self.tip = tip
        self.rules = rules
    }
}

/// What turns the ownership at an earlier tip into that at `stamp.tip`.
package struct OwnershipUpdate: Sendable {
    package var stamp: OwnershipStamp
    /// Whether `files` replaces everything. Otherwise each replaces the file of its path, and the rest stand.
    package var isWhole: Bool
    package var files: [FileOwnership]
    /// Paths that hold no text file any more. Some may never have held one.
    package var removedPaths: [String]

    package init(stamp: OwnershipStamp, isWhole: Bool, files: [FileOwnership], removedPaths: [String]) {
        self.stamp = stamp
        self.isWhole = isWhole
        self.files = files
        self.removedPaths = removedPaths
    }
}

/// A source that can say who wrote each line.
package protocol OwnershipSource: Sendable {
    /// Nil where it cannot be known, as in a shallow or partial clone. `storedRuns` gives a path's runs as of
    /// `earlier`, or nil if it has none, and may be called from any thread.
    func ownership(
        at tip: ObjectID, ignoring: IgnoredRevisions, after earlier: OwnershipStamp?,
        storedRuns: @Sendable (String) throws -> [LineRun]?
    ) throws -> OwnershipUpdate?
}
