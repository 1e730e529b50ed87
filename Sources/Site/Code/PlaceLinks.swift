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

    /// For a file that one of the commits changed, or one of its two outermost folders.
    func address(of name: PathName) -> String? { code.address(of: name) }

    func add(to fingerprint: inout Digest) { fingerprint.add(digest.value) }
}

/// Makes the `PlaceLinks` of any of the site's commits, without looking at a path twice.
struct PlaceLinkIndex: Sendable {
    private let code: Code
    private let changes: FileChanges
    /// For each of the changed files, of where it and its folders lead.
    private let digests: [Int]

    init(of changes: FileChanges, in code: Code) {
        self.code = code
        self.changes = changes
        let folders = changes.folders.map(code.address)
        digests = zip(changes.files, changes.foldersOfFiles).map { file, levels in
            var digest = Digest(of: [file.path.text])
            for address in [code.address(of: file), folders[levels.outer], folders[levels.inner]] {
                digest.add(address)
            }
            return digest.value
        }
    }

    func links(for commits: CommitList) -> PlaceLinks {
        var digest = Digest()
        for index in commits.indices {
            changes.forEachChange(of: commits.table.commits[index].id) { digest.add(digests[Int($0.file)]) }
        }
        return PlaceLinks(in: code, digest: digest)
    }
}
