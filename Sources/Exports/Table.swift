import Bytes
import CommitStore
import Diagnostics
import Fetching
import SQLite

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
        fileprivate let fetched: Projection.Row
        /// In a table of files: the relationship, and which of its members this row is.
        fileprivate var file: (relationship: Int, member: Int)?

        /// Nil for a column with one value in this row; otherwise how many it has, if that is known.
        func valueCount(of column: Column) -> Int?? {
            guard let relationship = column.relationship, relationship != file?.relationship else { return nil }
            return .some(fetched.memberCount(of: relationship))
        }

        func value(of column: Column, member: Int = 0) -> SQLValue {
            guard let source = column.fetched else { return sectionValues[column.position] }
            guard let file, source.relationship == file.relationship else {
                return fetched.value(of: source, member: member)
            }
            return file.member < 0 ? .null : fetched.value(of: source, member: file.member)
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
        try snapshot.forEachRow(of: projection, withIDs: ids) { fetched in
            if remaining == 0, let next = upcoming.popFirst() {
                (current, values) = (next, sectionAttributes.map { $0.value(next) })
                (remaining, startsSection) = (rows.isSection ? 1 : next.count, true)
            }
            remaining -= 1
            guard let section = current else { return }
            func emit(file: (relationship: Int, member: Int)?) throws {
                try body(
                    Row(
                        section: section, startsSection: startsSection, sectionValues: values, fetched: fetched,
                        file: file))
                startsSection = false
            }
            guard let relationship = filePaths.first?.relationship else { return try emit(file: nil) }
            // A commit whose files are unknown gets one row with no file, so that it does not pass for an empty one.
            let members = fetched.memberCount(of: relationship).map { 0..<$0 } ?? -1..<0
            for member in members where isWanted(member, in: fetched) { try emit(file: (relationship, member)) }
        }
    }

    private func isWanted(_ member: Int, in row: Projection.Row) -> Bool {
        guard !fileFilter.isEmpty, member >= 0 else { return true }
        return filePaths.compactMap { row.value(of: $0, member: member).text?.folded() }.contains { path in
            fileFilter.contains { $0.matches(path) }
        }
    }
}
