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

        var name: ArraySlice<UInt8> { RenameSearch.name(in: path) }
    }

    private static let leastScore = ContentSketch.fullScore / 2
    /// With this score, the only deleted file of the same name wins without a look at the others.
    private static let leastScoreForName = ContentSketch.fullScore * 3 / 4
    /// Git weighs only so many files with the very same content.
    private static let copyLimit = 100
    /// Git keeps the best few, and their places in that list decide a tie.
    private static let shortlistLength = 4
    private static let firstVersionToCountOpenEnd = [2, 44]

    private let objects: ObjectReader
    private let git: Git
    private var countsOpenEnd: Bool?
    private var tree: ObjectID?
    /// By the parent's tree.
    private var changes: [ObjectID: [TreeChange]] = [:]
    private var deletedFiles: [ObjectID: [DeletedFile]] = [:]
    private var sketches: [ObjectID: ContentSketch] = [:]

    init(objects: ObjectReader, git: Git) {
        self.objects = objects
        self.git = git
    }

    /// Turns to the commit that has `tree`, whose changes against one parent are known already.
    func begin(tree: ObjectID, knowing known: [TreeChange], against parentTree: ObjectID) {
        self.tree = tree
        changes = [parentTree: known]
        deletedFiles = [:]
        sketches = [:]
    }

    /// `parentTree` has no file at the version's path.
    func source(of version: FileVersion, in parentTree: ObjectID) throws -> DeletedFile? {
        let deleted = try deleted(from: parentTree)
        let name = Self.name(in: version.path)
        let copies = deleted.filter {
            $0.entry.object == version.entry.object && $0.entry.mode.isBlob
                && $0.entry.mode.isRegular == version.entry.mode.isRegular
        }
        if let first = copies.first { return copies.prefix(Self.copyLimit).first { $0.name == name } ?? first }
        guard !deleted.isEmpty, let sketch = try sketch(of: version.entry) else { return nil }
        func score(of file: DeletedFile, needing least: Int) throws -> Int {
            guard let other = try self.sketch(of: file.entry),
                min(sketch.size, other.size) * ContentSketch.fullScore >= max(sketch.size, other.size) * least
            else { return 0 }
            return sketch.similarity(to: other)
        }
        let namesakes = deleted.filter { $0.name == name }
        if namesakes.count == 1, try score(of: namesakes[0], needing: Self.leastScoreForName) >= Self.leastScoreForName
        {
            return namesakes[0]
        }
        // The name counts for less than one point of the score.
        var shortlist: [(rank: Int, file: DeletedFile)] = []
        for file in deleted {
            let rank = 2 * (try score(of: file, needing: Self.leastScore)) + (file.name == name ? 1 : 0)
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

    private func deleted(from parentTree: ObjectID) throws -> [DeletedFile] {
        if let known = deletedFiles[parentTree] { return known }
        let files = try (changes[parentTree] ?? objects.changes(from: parentTree, to: tree)).compactMap { change in
            change.new == nil ? change.old.map { DeletedFile(path: change.path, entry: $0) } : nil
        }
        deletedFiles[parentTree] = files
        return files
    }

    /// Nil for what is like nothing but its exact copy: a link, a submodule, or a file too large to hold.
    private func sketch(of entry: TreeEntry) throws -> ContentSketch? {
        guard entry.mode.isRegular else { return nil }
        if let known = sketches[entry.object] { return known }
        guard let content = try objects.blob(entry.object) else { return nil }
        let sketch = ContentSketch(content, countsOpenEnd: try content.last != .newline && gitCountsOpenEnd())
        sketches[entry.object] = sketch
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
