import CommitStore
import Commits
import Fetching
import Notes
import Text

/// Commits or changes as the digest and the terminal list them: a line each, under their sections' headings.
struct CommitLines {
    struct Line {
        /// Set on the first line of a section.
        let heading: Section?
        let shortHash: String
        let day: String
        let subject: String
        let url: String?
        /// Nil too where its numbers mean another project's issues.
        let forge: Forge?
        /// Set for a change whose subject does not name it.
        let pullRequest: Reference?
        /// The author and the repository, where the heading does not say them, and whether it only merges.
        let context: [String]
    }

    private enum Column: Int, CaseIterable {
        case sha, date, subject, url, repository, isForeign, isMerge, pullRequest

        var keyPath: String { self == .repository ? "repository.name" : "\(self)" }
    }

    private static let shortHashLength = 8

    private let table: Table
    private let entity: Entity

    /// Nil where the rows or columns that the user chose call for a table.
    init?(_ shape: ExportShape) throws {
        guard shape.isList else { return nil }
        let context = ["author.name"] + (shape.hasManyRepositories ? ["repository.name"] : [])
        table = try Table(
            shape, keyPaths: Column.allCases.map(\.keyPath) + context.filter { !shape.sectionKeys.contains($0) })
        entity = shape.entity
    }

    var unit: String { table.rows == .changes ? "change" : "commit" }

    static func explanation(ofAlsoLanded count: Int) -> String {
        "\(count.counted("commit")) with an earlier date reached the branch in this period. The totals leave \(count == 1 ? "it" : "them") out."
    }

    /// A change counts as its author's work, though a merge stands for it.
    func mergeCount(of section: Section) throws -> Int {
        try table.rows == .changes ? 0 : entity.sectionAttribute(at: "section.mergeCount")?.value(section).integer ?? 0
    }

    /// `, with 3 merges`, or nothing.
    func merges(in section: Section) throws -> String {
        let count = try mergeCount(of: section)
        return count == 0 ? "" : ", with \(count.counted("merge"))"
    }

    func forEach(of sections: [Section], in snapshot: Snapshot, _ body: (Line) throws -> Void) throws {
        let forges = try snapshot.forges()
        try table.forEachRow(of: sections, in: snapshot) { row in
            func text(_ column: Column) -> String? { row.value(of: table.columns[column.rawValue]).text }
            func number(_ column: Column) -> Int? { row.value(of: table.columns[column.rawValue]).integer }
            let subject = text(.subject) ?? ""
            let forge = number(.isForeign) == 1 ? nil : text(.repository).flatMap { forges[$0] }
            let unnamed =
                table.rows == .changes ? number(.pullRequest).flatMap { subject.hasSuffix("#\($0))") ? nil : $0 } : nil
            let onlyMerges = table.rows == .commits && number(.isMerge) == 1 && !subject.hasPrefix("Merge")
            let context = table.columns.dropFirst(Column.allCases.count).compactMap { row.value(of: $0).text }
            try body(
                Line(
                    heading: row.startsSection ? row.section : nil,
                    shortHash: String(text(.sha)?.prefix(Self.shortHashLength) ?? ""),
                    day: number(.date).map { snapshot.zone.day(of: $0).description } ?? "undated",
                    subject: subject, url: text(.url), forge: forge,
                    pullRequest: unnamed.map { Reference(pullRequest: $0, on: forge) },
                    context: (onlyMerges ? ["merge"] : []) + context))
        }
    }
}

extension Section {
    var shownName: String { name.isEmpty ? "(no name)" : name }
}
