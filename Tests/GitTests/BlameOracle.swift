import Commits
import Platform
import Text

@testable import GitSource
@testable import Support

/// What `git blame` says, to compare ours with.
struct BlameOracle: Sendable {
    let clone: Clone
    let tip: ObjectID
    /// A file of revisions to ignore.
    var ignoreFile: String?

    /// The commit of each line.
    func commits(of path: String) throws -> [ObjectID] {
        let ignoring = ["--ignore-revs-file="] + (ignoreFile.map { ["--ignore-revs-file=" + $0] } ?? [])
        let output = try clone.git.run(
            ["blame", "--porcelain", "--no-textconv"] + ignoring + [tip.description, "--", path])
        return output.lines.compactMap { ObjectID($0.prefix { $0 != .space }) }
    }
}

extension FileOwnership {
    var commitOfEachLine: [ObjectID] { runs.flatMap { repeatElement($0.commit, count: $0.lineCount) } }
}

/// Keeps ownership as a store would, from one update to the next.
struct KeptOwnership {
    private(set) var files: [String: FileOwnership] = [:]
    private var stamp: OwnershipStamp?

    @discardableResult mutating func update(
        from source: any OwnershipSource, at tip: ObjectID, ignoring: IgnoredRevisions = .repositoryDefault
    )
        throws -> OwnershipUpdate?
    {
        let update = try source.ownership(at: tip, ignoring: ignoring, after: stamp) { [files] in files[$0]?.runs }
        guard let update else { return nil }
        if update.isWhole { files = [:] }
        for path in update.removedPaths { files[path] = nil }
        for file in update.files { files[file.path] = file }
        stamp = update.stamp
        return update
    }
}
