import Fetching
import SQLite
import Text

/// The files that `--path` leaves in a report: those that match, and with `--follow` their earlier names too.
package struct FileLimit: Sendable {
    /// Stands for a limit in SQL, within the snapshot that it came from.
    package struct Handle: Sendable {
        let number: Int
        let meaning: String
        /// Those that are admitted at any date.
        let paths: [PathID]

        /// Holds for the row `f` of `file_change`, of the entry `e`. A rename counts under either of its names.
        var admitsFile: SQL { "admits_file(\(number), f.path_id, f.previous_path_id, e.date)" }

        /// Selects the commits that change an admitted file.
        package func predicate(for subject: Perspective.Subject) throws -> FetchPredicate {
            .all([.sql(candidates(for: subject), meaning: meaning), try FetchPredicate("files.@count > 0")])
        }

        /// Rules out most commits in one pass, which is quicker than asking each for its files. It keeps those whose files
        /// are unknown, so that the fetch can refuse them.
        private func candidates(for subject: Perspective.Subject) -> SQL {
            let paths = SQL.list(of: paths)
            return switch subject {
            case .changes: "1"
            case .linesAtTip: "e.commit_id IN (SELECT commit_id FROM owned_lines WHERE path_id IN \(paths))"
            case .commits:
                """
                (e.file_count IS NULL OR e.commit_id IN (SELECT commit_id FROM file_change
                WHERE +path_id IN \(paths) OR +previous_path_id IN \(paths)))
                """
            }
        }
    }

    /// For each admitted path, the dates at which it is.
    fileprivate var periods = IDTable<Tables.Path, ClosedRange<Int>>()
    /// The names that matching files had before, in order.
    package private(set) var earlierNames: [String] = []

    fileprivate init(_ patterns: [PathPattern], follows: Bool, in connection: Connection) throws {
        let paths = try connection.scopedPaths()
        for (id, path) in paths where patterns.contains(where: { $0.matches(path) }) { periods[id] = Int.min...Int.max }
        let matching = periods
        // Newest first, so that a file is followed through one rename after another.
        try connection.forEachRow(
            """
            SELECT f.path_id, f.previous_path_id, e.date FROM file_change f CROSS JOIN entry e USING (commit_id)
            WHERE f.previous_path_id IS NOT NULL ORDER BY e.date DESC, e.depth DESC, e.hash_bits
            """
        ) { row in
            let path: PathID = row.id()
            let previous: PathID = row.id()
            guard let date = row.optionalInt(), admits(path, at: date), periods[previous] == nil else { return }
            // Another file may have taken the old name since.
            periods[previous] = Int.min...date
        }
        earlierNames = paths.filter { periods[$0.id] != nil && matching[$0.id] == nil }.map(\.path).sorted()
        if !follows { periods = matching }
    }

    func admits(_ path: PathID, at date: Int?) -> Bool { periods[path]?.contains(date ?? .min) ?? false }
}

extension Snapshot {
    package func fileLimit(matching patterns: [PathPattern], follows: Bool) throws -> (FileLimit, FileLimit.Handle) {
        let limit = try connection.use { try FileLimit(patterns, follows: follows, in: $0) }
        let number = fileLimits.update { limits in
            limits.append(limit)
            return limits.count - 1
        }
        let meaning = (patterns.map(\.text).sorted() + (follows ? limit.earlierNames : [])).joined(separator: "\0")
        return (limit, FileLimit.Handle(number: number, meaning: meaning, paths: limit.periods.ids))
    }

    /// Every path in the scope's repositories, even if only a hidden commit has it. None may be shown.
    package func paths() throws -> [String] { try connection.use { try $0.scopedPaths().map(\.path) } }

    /// Those that a listed commit changed.
    package func pathsFitToShow() throws -> [String] {
        try rows(
            "SELECT path FROM path WHERE id IN (SELECT path_id FROM file_change WHERE commit_id IN (SELECT commit_id FROM entry))"
        ) {
            $0.text()
        }
    }
}

extension Connection {
    fileprivate func scopedPaths() throws -> [(id: PathID, path: String)] {
        try rows("SELECT id, path FROM path WHERE repository_id IN (SELECT repository_id FROM member)") {
            ($0.id(), $0.text())
        }
    }
}
