import CommitStore
import Text

/// A file or a folder at the tip, with everything below it: who owns its lines, and which commits made it.
///
/// A place holds no date that moves with the tip. It holds what follows from that date, such as which of its commits are
/// recent and which of its owners have gone quiet. So a commit to `lib/http2.c` changes that place, `lib/` and the top,
/// and `docs/` stays as it was until one of its commits turns a year old.
final class Place: Shown {
    enum Kind: Int {
        case file, generatedFile, folder
    }

    let kind: Kind
    let repository: Repository
    /// From the top of the repository. A folder's ends in a slash, and is empty for the top.
    let path: String
    /// Of its own page, if it has one.
    let address: String?
    /// In the order of their paths.
    let children: [Place]
    /// Without generated files.
    let fileCount: Int
    let generatedCount: Int
    /// Nil where it is unknown.
    let ownership: Ownership?
    /// Those that changed its files, under their earlier names too.
    let commits: CommitList
    /// How many of the commits, from the newest on, are of the last year.
    let recentCount: Int
    private let digest: Digest

    init(
        _ node: PathTree.Node, address: String?, children: [Place], ownership: Ownership?, commits: CommitList,
        recentCount: Int
    ) {
        kind = node.kind
        repository = node.repository
        path = node.path
        self.address = address
        self.children = children
        fileCount = children.reduce(kind == .file ? 1 : 0) { $0 + $1.fileCount }
        generatedCount = children.reduce(kind == .generatedFile ? 1 : 0) { $0 + $1.generatedCount }
        self.ownership = ownership
        self.commits = commits
        self.recentCount = recentCount
        var digest = Digest()
        digest.add(kind.rawValue)
        digest.add(path)
        digest.add(address)
        digest.add(recentCount)
        ownership.add(to: &digest)
        commits.add(to: &digest)
        children.add(to: &digest)
        self.digest = digest
    }

    var isFolder: Bool { kind == .folder }
    var isTop: Bool { path.isEmpty }
    var isGenerated: Bool { fileCount == 0 && generatedCount > 0 }
    var lineCount: Int { ownership?.lineCount ?? 0 }
    var recentCommits: CommitList { commits.prefix(recentCount) }
    var fullName: String { isTop ? repository.record.name : path }

    /// The last part of its path; for the top, the repository's name.
    var name: String { isTop ? fullName : PathTree.name(of: path) }

    /// This folder, then the only thing in it for as long as that is a folder, as in `src/main/java/`.
    var chain: [Place] {
        var chain = [self]
        while let last = chain.last, last.children.count == 1, last.children[0].isFolder {
            chain.append(last.children[0])
        }
        return chain
    }

    /// The places in or at this one that pass the test, without those inside another that does.
    func outermost(where isIncluded: (Place) -> Bool) -> [Place] {
        var found: [Place] = []
        var pending = [self]
        while let place = pending.popLast() {
            if isIncluded(place) { found.append(place) } else { pending += place.children }
        }
        return found
    }

    static func precedes(_ left: Place, _ right: Place) -> Bool {
        left.repository === right.repository
            ? left.path.precedes(right.path) : left.repository.record.name.precedes(right.repository.record.name)
    }

    func add(to fingerprint: inout Digest) {
        repository.add(to: &fingerprint)
        fingerprint.add(digest.value)
    }
}
