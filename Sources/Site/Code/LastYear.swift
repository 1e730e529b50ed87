import CommitStore

/// What "recent" means: the 365 days up to the newest branch tip, whatever the clock says.
struct LastYear {
    private static let length = 365 * 86400

    /// Nil if nothing has a date.
    let end: Int?
    /// How many of the table's commits, from the newest on, are recent.
    private(set) var commitCount = 0

    init(of table: CommitTable) {
        end = table.directory.repositories.compactMap(\.record.tipDate).max() ?? table.commits.first?.date
        commitCount = table.commits.prefix { $0.date.map(contains) == true }.count
    }

    func contains(_ time: Int) -> Bool { end.map { time > $0 - Self.length } ?? false }
}
