import SQLite

/// How much a commit changed. Each number is nil where it is unknown.
package struct ChangeSize: Sendable {
    // Narrow, since every commit in memory has them.
    private let files: Int32?
    private let added: Int32?
    private let deleted: Int32?

    package init(fileCount: Int?, additions: Int?, deletions: Int?) {
        files = fileCount.map { Int32(clamping: $0) }
        added = additions.map { Int32(clamping: $0) }
        deleted = deletions.map { Int32(clamping: $0) }
    }

    package var fileCount: Int? { files.map { Int($0) } }
    package var additions: Int? { added.map { Int($0) } }
    package var deletions: Int? { deleted.map { Int($0) } }

    func subtracting(_ part: ChangeSize) -> ChangeSize {
        ChangeSize(
            fileCount: fileCount.map { $0 - (part.fileCount ?? 0) },
            additions: additions.map { $0 - (part.additions ?? 0) },
            deletions: deletions.map { $0 - (part.deletions ?? 0) })
    }
}

extension Statement {
    func changeSize() -> ChangeSize {
        ChangeSize(fileCount: optionalInt(), additions: optionalInt(), deletions: optionalInt())
    }
}
