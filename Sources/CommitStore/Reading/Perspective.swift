import Text

/// The choices of one report that change what key paths mean, without changing anything that is stored.
package struct Perspective: Sendable {
    /// What `date`, and so every period, means.
    package enum DateKind: String, CaseIterable, Sendable {
        case committed, landed, authored
    }

    /// What a row stands for, and so what its files are.
    package enum Subject: String, Sendable {
        case commits
        /// A commit's files are those at the tip in which it still has lines.
        case linesAtTip
    }

    package var subject = Subject.commits
    package var date = DateKind.committed
    /// Set where only some files count.
    package var files: FileLimit.Handle?

    package init() {}

    package var digest: Digest { Digest(of: [subject.rawValue, date.rawValue, files?.meaning ?? ""]) }
}
