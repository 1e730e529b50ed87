import Commits

extension SiteModel {
    /// The day from which "recent" counts back: that of the newest branch tip, or else of the newest commit.
    var tipDay: Day? {
        directory.moment(directory.repositories.compactMap(\.record.tipDate).max())?.day ?? all.newestDay
    }

    /// The selected commits without those that a wrong clock dated after every tip, unless that would leave none.
    var untilTip: CommitList {
        // Clocks that are only a little apart may still be on either side of midnight.
        guard let lastDay = tipDay?.advanced(by: 1) else { return all }
        let futureCount = days.prefix { $0.day.map { $0 > lastDay } == true }.reduce(0) { $0 + $1.commits.count }
        return futureCount == 0 || futureCount == all.count ? all : all[futureCount..<all.count]
    }

    /// Periods, newest first, without the oldest where a selection or a partial history may begin in the middle of it.
    func whollyKnown<Period>(_ periods: [Period]) -> ArraySlice<Period> {
        periods.dropLast(options.selection.isEmpty && !directory.isPartial ? 0 : 1)
    }
}
