import CommitStore
import Commits
import Diagnostics
import Fetching
import SQLite

/// The rows and columns that every export format writes.
struct Table {
    /// Plain values only, since one is copied for every cell.
    struct Column {
        fileprivate enum Source {
            case fetched(Projection.Column)
            /// A position among the table's `sectionValues`.
            case section(Int)
        }

        let kind: Attribute.Kind
        fileprivate let source: Source

        var relationship: Int? { if case .fetched(let column) = source { column.relationship } else { nil } }
    }

    /// Which member of a commit's relationship a row stands for.
    fileprivate struct Member {
        let relationship: Int
        /// Nil in the one row of a commit whose members are unknown, which must not pass for a commit without any.
        let position: Int?
    }

    /// How many values a cell has.
    enum Multiplicity: Equatable {
        case one
        case many(Int)
        case unknown
    }

    struct Row {
        let section: Section
        let startsSection: Bool
        fileprivate let sectionValues: [SQLValue]
        fileprivate let batch: Projection.Batch
        fileprivate let position: Int
        fileprivate var member: Member?

        func multiplicity(of column: Column) -> Multiplicity {
            guard let relationship = column.relationship, relationship != member?.relationship else { return .one }
            return batch.memberCount(of: relationship, row: position).map(Multiplicity.many) ?? .unknown
        }

        /// `index` picks one of many values.
        func value(of column: Column, member index: Int = 0) -> SQLValue {
            switch column.source {
            case .section(let position): return sectionValues[position]
            case .fetched(let source):
                guard let member, source.relationship == member.relationship else {
                    return batch.value(of: source, row: position, member: index)
                }
                return member.position.map { batch.value(of: source, row: position, member: $0) } ?? .null
            }
        }

        /// The column as plain text, with many values joined.
        func text(of column: Column, in zone: Zone) -> String {
            func text(member: Int) -> String {
                switch (value(of: column, member: member), column.kind) {
                case (.null, _): ""
                case (.text(let text), _): text
                case (.real(let number), _): String(number)
                case (.integer(let time), .date): zone.text(for: time, style: .spreadsheet)
                case (.integer(let flag), .flag): String(flag != 0)
                case (.integer(let number), _): String(number)
                }
            }
            return switch multiplicity(of: column) {
            case .one: text(member: 0)
            case .many(let count): (0..<count).map(text).joined(separator: "; ")
            case .unknown: ""
            }
        }
    }

    private static let mostColumns = 500

    let rows: RowKind
    private(set) var columns: [Column] = []
    /// Of each column, as the vocabulary spells them.
    private(set) var keyPaths: [String] = []
    private var sectionValues: [(Section) -> SQLValue] = []
    private var projection: Projection
    /// The relationship whose members the rows are.
    private var rowRelationship: Int?
    /// Where the sections are of those members too: each key's column, and its position among a section's keys.
    private var memberKeys: [(column: Projection.Column, position: Int)] = []

    init(_ shape: ExportShape, keyPaths typed: [String]) throws {
        rows = shape.rows
        projection = Projection(of: shape.entity)
        guard typed.count <= Self.mostColumns else {
            throw Failure.usage("there are more than \(Self.mostColumns) columns", remedy: "Give fewer.")
        }
        for keyPath in typed { try addColumn(keyPath, for: shape) }
        guard let memberKeyPath = rows.memberKeyPath else { return }
        rowRelationship = try projection.add(memberKeyPath).column.relationship
        let keys = try shape.sectionKeys.enumerated().map { (column: try projection.add($1).column, position: $0) }
        memberKeys = keys.filter { $0.column.relationship == rowRelationship }
    }

    func forEachRow(of sections: [Section], in snapshot: Snapshot, _ body: (Row) throws -> Void) throws {
        var upcoming = sections[...]
        var current: (section: Section, values: [SQLValue])?
        var remaining = 0
        var startsSection = true
        func visit(_ position: Int, of batch: Projection.Batch) throws {
            if remaining == 0, let next = upcoming.popFirst() {
                current = (next, sectionValues.map { $0(next) })
                remaining = rows.isSection ? 1 : next.count
                startsSection = true
            }
            remaining -= 1
            guard let (section, values) = current else { return }
            func emit(_ member: Member?) throws {
                try body(
                    Row(
                        section: section, startsSection: startsSection, sectionValues: values, batch: batch,
                        position: position, member: member))
                startsSection = false
            }
            guard let relationship = rowRelationship else { return try emit(nil) }
            guard let count = batch.memberCount(of: relationship, row: position) else {
                return try emit(Member(relationship: relationship, position: nil))
            }
            for member in 0..<count {
                let isInSection = memberKeys.allSatisfy {
                    batch.value(of: $0.column, row: position, member: member) == section.keys[$0.position]
                }
                if isInSection { try emit(Member(relationship: relationship, position: member)) }
            }
        }
        let ids = rows.isSection ? sections.map { $0.ids[0] } : sections.flatMap(\.ids)
        try snapshot.forEachBatch(of: projection, withIDs: ids) { batch in
            for position in 0..<batch.rowCount { try visit(position, of: batch) }
        }
    }

    private mutating func addColumn(_ keyPath: String, for shape: ExportShape) throws {
        func add(_ keyPath: String, _ kind: Attribute.Kind, ofSection value: @escaping (Section) -> SQLValue) {
            columns.append(Column(kind: kind, source: .section(sectionValues.count)))
            keyPaths.append(keyPath)
            sectionValues.append(value)
        }
        if let attribute = try shape.entity.sectionAttribute(at: shape.total(for: keyPath)) {
            let name = shape.total(for: keyPath) == keyPath ? attribute.keyPath : "survivingLines"
            return add(name, attribute.kind, ofSection: attribute.value)
        }
        let (attribute, _) = try shape.entity.attribute(
            at: keyPath, suggesting: shape.entity.sectionAttributes.map(\.keyPath))
        try shape.checkSectionsHaveOneValue(of: attribute.keyPath)
        if rows.isSection, let position = shape.sectionKeys.firstIndex(of: attribute.keyPath) {
            return add(attribute.keyPath, attribute.kind) { $0.keys[position] }
        }
        columns.append(Column(kind: attribute.kind, source: .fetched(try projection.add(keyPath).column)))
        keyPaths.append(attribute.keyPath)
    }
}
