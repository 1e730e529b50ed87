import CommitStore
import Commits
import Fetching
import Text

/// Commits as the digest and the terminal list them: a line each, under their sections' headings.
struct CommitLines {
    struct Line {
        /// Set on the first line of a section.
        let heading: Section?
        let shortHash: String
        let day: String
        let subject: String
        let url: String?
        /// Nil where its numbers mean another project's issues.
        let repository: String?
        /// The author and the repository, where the heading does not say them.
        let context: [String]
    }

    private let table: Table

    /// Nil where the rows or columns that the user chose call for a table.
    init?(_ shape: ExportShape) throws {
        guard shape.rows == .commits, shape.columns.isEmpty else { return nil }
        let context = ["author.name"] + (shape.hasManyRepositories ? ["repository.name"] : [])
        table = try Table(
            shape,
            keyPaths: ["sha", "date", "subject", "url", "repository.name", "isForeign"]
                + context.filter { !shape.sectionKeys.contains($0) })
    }

    static func explanation(ofAlsoLanded count: Int) -> String {
        "\(count.counted("commit")) with an earlier date reached the branch in this period. The totals leave \(count == 1 ? "it" : "them") out."
    }

    func forEach(of sections: [Section], in snapshot: Snapshot, _ body: (Line) throws -> Void) throws {
        try table.forEachRow(of: sections, in: snapshot) { row in
            let values = table.columns.map { row.value(of: $0) }
            try body(
                Line(
                    heading: row.startsSection ? row.section : nil, shortHash: String(values[0].text?.prefix(8) ?? ""),
                    day: values[1].integer.map { snapshot.zone.day(of: $0).description } ?? "undated",
                    subject: values[2].text ?? "", url: values[3].text,
                    repository: values[5].integer == 1 ? nil : values[4].text,
                    context: values.dropFirst(6).compactMap(\.text))
            )
        }
    }
}

extension Section {
    var shownName: String { name.isEmpty ? "(no name)" : name }
}
