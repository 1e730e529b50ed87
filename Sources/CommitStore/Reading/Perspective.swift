import Text

/// The choices of one report that change what key paths mean, without changing anything that is stored.
package struct Perspective: Sendable {
    /// What `date`, and so every period, means.
    package enum DateKind: String, CaseIterable, Sendable {
        case committed, landed, authored
    }

    package var date = DateKind.committed
    /// Set where only some files count.
    package var files: FileLimit.Handle?

    package init() {}

    package var digest: Digest { Digest(of: [date.rawValue, files?.meaning ?? ""]) }
}
