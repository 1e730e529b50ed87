import Diagnostics
import SQLite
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

/// The rows that share their grouping keys.
package struct Section: Sendable {
    package internal(set) var name = ""
    /// True for the one section of an ungrouped fetch.
    package internal(set) var isWhole = false
    package internal(set) var ids: [Int] = []
    /// The sum of each of the entity's totals; nil if any row's is unknown.
    package internal(set) var totals: [Int?]

    package var count: Int { ids.count }
}

/// Holds only ids; a `Projection` fetches their rows in batches.
package struct FetchResults: Sendable {
    package let sections: [Section]
    /// In sort order, across sections.
    package let ids: [Int]
}

/// What can be known of a section as a whole.
package struct SectionAttribute: Sendable {
    package let keyPath: String
    package let kind: Attribute.Kind
    package let value: @Sendable (Section) -> SQLValue
}

extension Entity {
    package var sectionAttributes: [SectionAttribute] {
        [
            SectionAttribute(keyPath: "section.name", kind: .text) { .text($0.name) },
            SectionAttribute(keyPath: "section.count", kind: .number) { .integer($0.count) },
        ]
            + totals.enumerated().map { index, total in
                SectionAttribute(keyPath: "section.\(total.keyPath)", kind: .number) { $0.totals[index].sqlValue }
            }
    }

    /// Nil unless the key path begins with `section.`.
    package func sectionAttribute(at keyPath: String) throws -> SectionAttribute? {
        guard keyPath.lowercased().hasPrefix("section.") else { return nil }
        if let found = sectionAttributes.first(where: { $0.keyPath.lowercased() == keyPath.lowercased() }) {
            return found
        }
        throw Failure.usage(
            "a section has no attribute '\(keyPath)'",
            remedy: Suggestion.question(for: keyPath, among: sectionAttributes.map(\.keyPath)))
    }
}
