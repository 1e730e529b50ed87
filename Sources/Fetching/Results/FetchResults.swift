import Diagnostics
import SQLite

/// Holds only ids; a `Projection` fetches their rows in batches.
package struct FetchResults: Sendable {
    package let sections: [Section]
    /// Each row once, in sort order, across sections.
    package let ids: [FetchedID]
}

/// The rows that share their grouping keys.
package struct Section: Sendable {
    package internal(set) var name = ""
    /// The label of each of the plan's groupings.
    package internal(set) var keys: [SQLValue]
    package internal(set) var ids: [FetchedID] = []
    /// In a section of members, such as the files of one folder: by sum, what each row's members there add up to.
    package internal(set) var parts: [String: [Int?]] = [:]
    /// For each of the entity's aggregates. Those that the request did not ask for are nil.
    var totals: [Int?]

    package var count: Int { ids.count }

    /// True for the one section of an ungrouped fetch.
    package var isWhole: Bool { keys.isEmpty }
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
            + aggregates.enumerated().map { index, aggregate in
                SectionAttribute(keyPath: aggregate.keyPath, kind: aggregate.kind) { $0.totals[index].sqlValue }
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
