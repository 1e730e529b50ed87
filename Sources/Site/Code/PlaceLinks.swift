import CommitStore
import Text

/// Where the paths that some commits changed lead. A page that links paths must show this beside the commits, since
/// a path's page can come or go while they stay the same.
struct PlaceLinks: Shown {
    private let code: Code
    private let digest: Digest

    fileprivate init(in code: Code, digest: Digest) {
        self.code = code
        self.digest = digest
    }

    /// For a file that one of the commits changed, or one of its two outermost folders: its own page, or else a search for
    /// the commits that changed it.
    func address(of name: PathName) -> String? { code.page(of: name) ?? Address.search(path: name.path.text) }

    func add(to fingerprint: inout Digest) { fingerprint.add(digest.value) }
}

/// Makes the `PlaceLinks` of any of the site's commits, without looking at a path twice.
struct PlaceLinkIndex: Sendable {
    private let code: Code
    /// For each of the table's commits, of where its files and their folders lead.
    private let digests: [Int]

    init(of table: CommitTable, in code: Code) throws {
        self.code = code
        let changes = try table.fileChanges()
        let folders = changes.folders.map(code.page)
        let ofFiles = zip(changes.files, changes.foldersOfFiles).map { file, levels in
            var digest = Digest(of: [file.path.text])
            for page in [code.page(of: file), folders[levels.outer], folders[levels.inner]] { digest.add(page) }
            return digest.value
        }
        digests = table.commits.map { commit in
            var sum = 0
            changes.forEachChange(of: commit.id) { sum &+= ofFiles[Int($0.file)] }
            return sum
        }
    }

    /// The commits must be of the site's own table.
    func links(for commits: CommitList) -> PlaceLinks {
        var digest = Digest()
        digest.add(commits.indices.reduce(0) { $0 &+ digests[$1] })
        return PlaceLinks(in: code, digest: digest)
    }
}
