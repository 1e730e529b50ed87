import Commits
import Diffing
import GitObjects
import Text

/// Finds the file that a new one was renamed from, as `git blame` does: for that one path, among all the files that the
/// commit deleted. So unlike in `git diff -M`, one deleted file can be the source of several. No git command answers
/// this question but blame itself.
final class RenameSearch {
    struct DeletedFile {
        let path: [UInt8]
        let entry: TreeEntry
        let name: ArraySlice<UInt8>
    }

    private static let leastScore = ContentSketch.fullScore / 2
    /// With this score, the only deleted file of the same name wins without a look at the others.
    private static let leastScoreForName = ContentSketch.fullScore * 3 / 4
    /// Git weighs only so many files with the very same content.
    private static let copyLimit = 100
    /// Git keeps the best few, and their places in that list decide a tie.
    private static let shortlistLength = 4
    /// A sketch takes about a fifth of the size of its file.
    private static let sketchedByteLimit = 64 << 20
    private static let firstVersionToCountOpenEnd = [2, 44]

    private let objects: ObjectReader
    private let git: Git
    private var countsOpenEnd: Bool?
    private var deletions = DeletionFinder()
    /// The last pair of trees that was asked about.
    private var last: (trees: [ObjectID], deleted: [DeletedFile]) = ([], [])
    /// Of `last.deleted`, once they are needed.
    private var lastSketches: [ContentSketch?] = []
    /// Each merge from a long-lived branch finds the same files deleted, so their sketches are kept.
    private var sketches: [ObjectID: ContentSketch] = [:]
    private var sketchedBytes = 0

    init(objects: ObjectReader, git: Git) {
        self.objects = objects
        self.git = git
    }

    /// `parentTree` has no file at the version's path.
    func source(of version: FileVersion, in tree: ObjectID, since parentTree: ObjectID) throws -> DeletedFile? {
        let deleted = try deleted(from: parentTree, to: tree)
        let name = Self.name(in: version.path)
        let copies = deleted.filter {
            $0.entry.object == version.entry.object && $0.entry.mode.isBlob
                && $0.entry.mode.isRegular == version.entry.mode.isRegular
        }
        if let first = copies.first { return copies.prefix(Self.copyLimit).first { $0.name == name } ?? first }
        guard !deleted.isEmpty, let sketch = try sketch(of: version.entry) else { return nil }
        func score(of other: ContentSketch?, needing least: Int) -> Int {
            guard let other,
                min(sketch.size, other.size) * ContentSketch.fullScore >= max(sketch.size, other.size) * least
            else { return 0 }
            return sketch.similarity(to: other)
        }
        let namesakes = deleted.filter { $0.name == name }
        if namesakes.count == 1,
            score(of: try self.sketch(of: namesakes[0].entry), needing: Self.leastScoreForName)
                >= Self.leastScoreForName
        {
            return namesakes[0]
        }
        // The name counts for less than one point of the score.
        var shortlist: [(rank: Int, file: DeletedFile)] = []
        if lastSketches.isEmpty { lastSketches = try deleted.map { try self.sketch(of: $0.entry) } }
        for (file, other) in zip(deleted, lastSketches) {
            let rank = 2 * score(of: other, needing: Self.leastScore) + (file.name == name ? 1 : 0)
            if shortlist.count < Self.shortlistLength {
                shortlist.append((rank, file))
            } else if let worst = shortlist.indices.min(by: { shortlist[$0].rank < shortlist[$1].rank }),
                shortlist[worst].rank < rank
            {
                shortlist[worst] = (rank, file)
            }
        }
        let best = shortlist.map(\.rank).max() ?? 0
        return best >= 2 * Self.leastScore ? shortlist.first { $0.rank == best }?.file : nil
    }

    private func deleted(from parentTree: ObjectID, to tree: ObjectID) throws -> [DeletedFile] {
        guard last.trees != [parentTree, tree] else { return last.deleted }
        if sketchedBytes > Self.sketchedByteLimit {
            sketches = [:]
            sketchedBytes = 0
        }
        let files = try deletions.deletions(from: parentTree, to: tree, in: objects).compactMap { change in
            change.old.map { DeletedFile(path: change.path, entry: $0, name: Self.name(in: change.path)) }
        }
        last = ([parentTree, tree], files)
        lastSketches = []
        return files
    }

    /// Nil for what is like nothing but its exact copy: a link, a submodule, or a file too large to hold.
    private func sketch(of entry: TreeEntry) throws -> ContentSketch? {
        guard entry.mode.isRegular else { return nil }
        if let known = sketches[entry.object] { return known }
        guard let content = try objects.blob(entry.object) else { return nil }
        let sketch = ContentSketch(content, countsOpenEnd: try content.last != .newline && gitCountsOpenEnd())
        sketches[entry.object] = sketch
        sketchedBytes += sketch.size
        return sketch
    }

    private func gitCountsOpenEnd() throws -> Bool {
        if let countsOpenEnd { return countsOpenEnd }
        let version = try git.run(["version"]).split { !$0.isDigit }.compactMap { Int($0.text) }
        let counts = !version.lexicographicallyPrecedes(Self.firstVersionToCountOpenEnd)
        countsOpenEnd = counts
        return counts
    }

    private static func name(in path: [UInt8]) -> ArraySlice<UInt8> {
        path[(path.lastIndex(of: .ascii("/")).map { $0 + 1 } ?? 0)...]
    }
}
