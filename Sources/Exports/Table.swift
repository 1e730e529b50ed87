import CommitStore
import Diagnostics
import Fetching
import SQLite
import Text

/// What one row of an export stands for.
package enum RowKind: String, CaseIterable, Sendable {
    case commits, authors, files, sections

    var isSection: Bool { self == .authors || self == .sections }
}

/// The rows and columns that every export format writes.
struct Table {
    /// Plain values only, since one is copied for every cell.
    struct Column {
        let kind: Attribute.Kind
        /// Nil for an attribute of the section.
        fileprivate let fetched: Projection.Column?
        fileprivate let position: Int

        var relationship: Int? { fetched?.relationship }
    }

    struct Row {
        let section: Section
        let startsSection: Bool
        fileprivate let sectionValues: [SQLValue]
        fileprivate let batch: Projection.Batch
        fileprivate let position: Int
        /// In a table of files: the relationship, and which of its members this row is.
        fileprivate var file: (relationship: Int, member: Int)?

        /// Nil for a column with one value in this row; otherwise how many it has, if that is known.
        func valueCount(of column: Column) -> Int?? {
            guard let relationship = column.relationship, relationship != file?.relationship else { return nil }
            return .some(batch.memberCount(of: relationship, row: position))
        }

        func value(of column: Column, member: Int = 0) -> SQLValue {
            guard let source = column.fetched else { return sectionValues[column.position] }
            guard let file, source.relationship == file.relationship else {
                return batch.value(of: source, row: position, member: member)
            }
            return file.member < 0 ? .null : batch.value(of: source, row: position, member: file.member)
        }
    }

    let rows: RowKind
    private(set) var columns: [Column] = []
    /// Of each column, as the vocabulary spells them.
    private(set) var keyPaths: [String] = []
    private var sectionAttributes: [SectionAttribute] = []
    private var projection = Projection(of: CommitEntity.entity)
    private var filePaths: [Projection.Column] = []
    private let fileFilter: [Wildcard]

    init(_ shape: ExportShape, keyPaths typed: [String]) throws {
        rows = shape.rows
        fileFilter = shape.paths.flatMap(Wildcard.patterns(forPath:)).map { Wildcard($0.folded()) }
        guard typed.count <= 500 else { throw Failure.usage("there are more than 500 columns", remedy: "Give fewer.") }
        for keyPath in typed {
            if let attribute = try CommitEntity.entity.sectionAttribute(at: keyPath) {
                columns.append(Column(kind: attribute.kind, fetched: nil, position: sectionAttributes.count))
                keyPaths.append(attribute.keyPath)
                sectionAttributes.append(attribute)
            } else {
                let (column, attribute) = try projection.add(keyPath)
                try shape.checkSectionsHaveOneValue(of: attribute.keyPath)
                columns.append(Column(kind: attribute.kind, fetched: column, position: 0))
                keyPaths.append(attribute.keyPath)
            }
        }
        if rows == .files {
            filePaths = try ["files.path", "files.previousPath"].map { try projection.add($0).column }
        }
    }

    func forEachRow(of sections: [Section], in snapshot: Snapshot, _ body: (Row) throws -> Void) throws {
        let ids = rows.isSection ? sections.map { $0.ids[0] } : sections.flatMap(\.ids)
        var (upcoming, remaining, startsSection) = (sections[...], 0, true)
        var (current, values): (Section?, [SQLValue]) = (nil, [])
        func visit(_ position: Int, of batch: Projection.Batch) throws {
            if remaining == 0, let next = upcoming.popFirst() {
                (current, values) = (next, sectionAttributes.map { $0.value(next) })
                (remaining, startsSection) = (rows.isSection ? 1 : next.count, true)
            }
            remaining -= 1
            guard let section = current else { return }
            func emit(file: (relationship: Int, member: Int)?) throws {
                try body(
                    Row(
                        section: section, startsSection: startsSection, sectionValues: values, batch: batch,
                        position: position, file: file))
                startsSection = false
            }
            guard let relationship = filePaths.first?.relationship else { return try emit(file: nil) }
            // A commit whose files are unknown gets one row with no file, so that it does not pass for an empty one.
            for member in batch.memberCount(of: relationship, row: position).map({ 0..<$0 }) ?? -1..<0 {
                let isWanted =
                    fileFilter.isEmpty || member < 0
                    || filePaths.compactMap { batch.value(of: $0, row: position, member: member).text?.folded() }
                        .contains { path in fileFilter.contains { $0.matches(path) } }
                if isWanted { try emit(file: (relationship, member)) }
            }
        }
        try snapshot.forEachBatch(of: projection, withIDs: ids) { batch in
            for position in 0..<batch.rowCount { try visit(position, of: batch) }
        }
    }
}
