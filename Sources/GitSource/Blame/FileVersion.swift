import Commits
import GitObjects

/// Neighbouring lines of some version of a file, on their way back through history.
struct LineSpan {
    /// Where they stand in the version that holds them now, counted from zero.
    var start: Int
    var count: Int
    /// Which of the blamed files they come from, and where they stand in it.
    let file: Int
    var startInFile: Int

    var range: Range<Int> { start..<start + count }

    /// `lines` lie within `range`.
    func part(_ lines: Range<Int>) -> LineSpan {
        LineSpan(
            start: lines.lowerBound, count: lines.count, file: file, startInFile: startInFile + lines.lowerBound - start
        )
    }
}

/// Lines of a blamed file, and the commit that wrote them.
struct Attribution {
    let file: Int
    let startInFile: Int
    let run: LineRun
}

/// One content of a file at one path, as it stood in some commits, and the lines that have been traced back to it.
///
/// `HistoryWalk` makes versions and never touches their lines. A `LineTracer` moves the lines, and only one at a time
/// works on a family.
final class FileVersion: Sendable {
    let path: [UInt8]
    let entry: TreeEntry
    /// Versions between which lines can pass belong to one family, or to families that the walk has joined.
    let family: Int
    /// Lines of the tip whose commit is not known yet.
    nonisolated(unsafe) var sought: [LineSpan] = []
    /// Lines of an earlier tip, whose commits are stored. A sought line that meets one has the same commit.
    nonisolated(unsafe) var known: [LineSpan] = []

    init(path: [UInt8], entry: TreeEntry, family: Int) {
        self.path = path
        self.entry = entry
        self.family = family
    }
}

/// Where the lines of a version go next.
struct BlameStep: Sendable {
    let version: FileVersion
    /// The commit that made the version, and keeps whatever lines no source has.
    let commit: ObjectID
    /// What the commit's parents had in its place, in their order.
    let sources: [FileVersion]
}
