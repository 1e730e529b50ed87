import SQLite

/// How much a commit changed. Each number is nil where it is unknown. Packed, since every commit in memory has one.
package struct ChangeSize: Sendable {
    private var (files, added, deleted): (Int32, Int32, Int32) = (-1, -1, -1)

    init() {}

    init(fileCount: Int?, additions: Int?, deletions: Int?) {
        (files, added, deleted) = (
            Int32(clamping: fileCount ?? -1), Int32(clamping: additions ?? -1), Int32(clamping: deletions ?? -1)
        )
    }

    package var fileCount: Int? { files < 0 ? nil : Int(files) }
    package var additions: Int? { added < 0 ? nil : Int(added) }
    package var deletions: Int? { deleted < 0 ? nil : Int(deleted) }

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
