/// What some commits add up to.
package struct Sums: Equatable, Sendable {
    package var commitCount = 0
    package var mergeCount = 0
    /// The commits whose lines are unknown.
    package var uncounted = 0
    package var fileCount = 0
    package var additions = 0
    package var deletions = 0
    package var firstDate: Int?
    package var lastDate: Int?
    package var authorCount = 0
    package var dayCount = 0
    package var newcomerCount = 0
    /// Changes whenever anything that can be shown of the commits does.
    package var digest = 0

    package init() {}
}

/// A file or a folder, with its totals.
package struct Place: Sendable {
    /// For a file, the id of its path.
    package let number: Int
    package let repositoryID: Int32
    package let path: String
    package var commitCount = 0
    package var additions = 0
    package var deletions = 0
    /// How many of the commits are by each author.
    package var authors: [Int32: Int32] = [:]

    package init(number: Int, repositoryID: Int32, path: String) {
        (self.number, self.repositoryID, self.path) = (number, repositoryID, path)
    }
}

/// The totals of a site's commits. The store keeps them, so that the next build need read only the commits near a change.
package struct Ledger: Sendable {
    /// What a series of sums is about.
    package struct Subject: Hashable, Sendable {
        /// Each says what its periods are.
        package enum Kind: Int, Sendable {
            /// The number of a day, or of a week's Monday.
            case days, weeks
            /// An hour of the week. Only the commits are counted.
            case hours
            /// The id of a release.
            case releases
            /// A year. The owner is a person.
            case authored, credited
            /// The number of a shard of the search index. The owner is a year.
            case shards
        }

        let kind: Kind
        let owner: Int32
        let repositoryID: Int32

        /// Repository zero stands for all of them.
        package init(_ kind: Kind, of owner: Int32 = 0, in repositoryID: Int32 = 0) {
            (self.kind, self.owner, self.repositoryID) = (kind, owner, repositoryID)
        }
    }

    /// Highest period first.
    package typealias Series = [(period: Int, sums: Sums)]

    /// What a site was made from.
    package struct Label: Sendable {
        /// Everything, the commits included.
        package let state: Int
        /// All that the totals depend on besides the commits.
        package let selection: Int

        package init(state: Int, selection: Int) { (self.state, self.selection) = (state, selection) }
    }

    /// A digest of what all the site's pages share.
    package var shared = 0
    /// The entries that the store's history has added or changed since the ledger was kept.
    package internal(set) var touched: [(commitID: Int, isNew: Bool)] = []
    /// Its row, once it has been kept.
    var id: Int?
    var series: [Subject: Series] = [:]
    private(set) var unsaved: [(subject: Subject, period: Int, sums: Sums)] = []

    package init() {}

    package subscript(subject: Subject) -> Series { series[subject] ?? [] }

    /// Replaces the sums of these periods, and leaves the others.
    package mutating func set(_ subject: Subject, to sums: [Int: Sums]) {
        var (merged, added) = (self[subject], sums)
        for (index, (period, old)) in merged.enumerated() {
            guard let new = added.removeValue(forKey: period), new != old else { continue }
            merged[index].sums = new
            unsaved.append((subject, period, new))
        }
        for (period, new) in added {
            merged.append((period, new))
            unsaved.append((subject, period, new))
        }
        series[subject] = added.isEmpty ? merged : merged.sorted { $0.period > $1.period }
    }
}
