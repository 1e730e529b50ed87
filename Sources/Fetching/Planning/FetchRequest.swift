import Diagnostics
import Text

/// A key path or a named grouping, with a direction unless its usual one is meant.
package struct SortKey: Hashable, Sendable {
    package let name: String
    package let isDescending: Bool?

    package init(_ name: String, isDescending: Bool? = nil) {
        self.name = name
        self.isDescending = isDescending
    }

    /// Reads `date`, `date:asc` or `date:desc`.
    package init(parsing typed: String) throws {
        let parts = typed.split(separator: ":", maxSplits: 1).map { String($0).trimmed }
        let directions = ["asc": false, "ascending": false, "desc": true, "descending": true]
        let direction = parts.dropFirst().first.map { directions[$0.lowercased()] }
        guard let name = parts.first, direction != .some(nil) else {
            throw Failure.usage("'\(typed)' has no known direction", remedy: "Write KEY, KEY:asc or KEY:desc.")
        }
        self.init(name, isDescending: direction ?? nil)
    }
}

/// Which rows to fetch, in what order and in which sections.
package struct FetchRequest: Sendable {
    package var predicate: FetchPredicate
    /// The order within sections. Keys that begin with `section.` order the sections instead.
    package var sort: [SortKey]
    package var groupBy: [SortKey]
    /// Takes the first rows in sort order, before grouping.
    package var limit: Int?
    /// Orders sections by their first rows, not by their names.
    package var sectionsFollowRows = false
    /// Takes the first sections, whole.
    package var sectionLimit: Int?
    /// The key paths beginning with `section.` that will be read. No other total is added up.
    package var sectionKeyPaths: [String] = []

    package init(
        matching predicate: FetchPredicate = .all([]), sortedBy sort: [SortKey] = [], groupedBy groupBy: [SortKey] = [],
        limit: Int? = nil
    ) {
        self.predicate = predicate
        self.sort = sort
        self.groupBy = groupBy
        self.limit = limit
    }
}
