import Diagnostics
import SQLite
import Text

/// A request that has been checked against its entity and compiled.
///
/// Making a plan touches no database, so a misspelt key path is refused before a sync begins. Running it is one query
/// that gives ids in sort order, which `SectionBuilder` deals into sections: "by author, newest first" yields a section
/// for Ada with her commits' ids and their sums, then one for Ben. A `Projection` fetches the rows' values afterwards.
package struct FetchPlan: Sendable {
    package let entity: Entity
    package let groupings: [Grouping]
    private(set) var request: FetchRequest
    private(set) var sectionOrder: [(attribute: SectionAttribute, isDescending: Bool)] = []
    /// The positions, among the entity's aggregates, of those that anyone will read.
    private(set) var neededAggregates: [Int] = []
    private var order: [SQL] = []
    /// The conditions that every row can answer.
    private var certain: [SQL]
    /// The conditions that need something a source may not have supplied.
    private var uncertain: [SQL] = []
    private var possiblyUnknown: [(keyPath: String, unknownWhen: SQL)] = []
    /// The conditions in a form that holds no row id.
    private var meanings: [String] = []

    /// `span` gives the seconds that a typed date names.
    package init(
        _ request: FetchRequest, of entity: Entity, span: @escaping (String) throws -> Range<Int> = { _ in 0..<0 }
    ) throws {
        self.entity = entity
        self.request = request
        certain = [entity.condition]
        groupings = try request.groupBy.map(entity.grouping)
        try refuseTwoRelationships()
        try compileOrder()
        try compilePredicate(span: span)
        let needed = Set((request.sectionKeyPaths + sectionOrder.map(\.attribute.keyPath)).map { $0.lowercased() })
        neededAggregates = entity.aggregates.indices.filter {
            needed.contains(entity.aggregates[$0].keyPath.lowercased())
        }
    }

    /// Equal for plans that give the same sections from the same rows.
    package var digest: Digest {
        let sections = groupings.map { "\($0.name) \($0.isDescending)" } + sectionOrder.map { "\($0.keyPath) \($1)" }
        let limits = "\(request.limit ?? -1) \(request.sectionLimit ?? -1) \(request.sectionsFollowRows)"
        return Digest(of: meanings + order.map(\.text) + sections + [limits])
    }

    /// Whether the sort comes to the entity's own order.
    package var isInUsualOrder: Bool { order.joined(by: ", ") == entity.usualOrder }

    /// Whether the predicate tests something that a source may not have supplied.
    package var needsSuppliedValues: Bool { !possiblyUnknown.isEmpty }

    /// The plan without such tests, which fetches every row that the whole plan might.
    package var widened: FetchPlan {
        guard needsSuppliedValues else { return self }
        var plan = self
        plan.request.limit = nil
        plan.request.sectionLimit = nil
        plan.uncertain = []
        plan.possiblyUnknown = []
        return plan
    }

    /// The plan that passes over the rows which cannot answer such tests, where otherwise they would make it fail.
    package var leavingOutUnknownRows: FetchPlan {
        var plan = self
        plan.certain += possiblyUnknown.map { "NOT (\($0.unknownWhen))" }
        plan.possiblyUnknown = []
        return plan
    }

    /// The relationship whose members decide the sections, if any does.
    package var groupedRelationship: ToMany? { groupings.lazy.compactMap(\.relationship).first }

    /// `dateText` names a section whose key is a date.
    package func results(in connection: Connection, dateText: (Int) -> String) throws -> FetchResults {
        try refuseUnknownValues(in: connection)
        var builder = SectionBuilder(for: self)
        let members: SQL = groupedRelationship.map { "LEFT JOIN \($0.table) ON \($0.membership) \($0.joins)" } ?? ""
        let row = try connection.prepare(
            """
            SELECT \(builder.columns.joined(by: ", ")) FROM \(entity.table) \(entity.joins) \(members)
            WHERE \((certain + uncertain).joined(by: " AND ")) ORDER BY \(order.joined(by: ", "))
            """)
        while try row.step(), builder.add(row) {}
        let sections = try namedAndOrdered(builder.sections, in: connection, dateText: dateText)
        guard let limit = request.sectionLimit else { return FetchResults(sections: sections, ids: builder.ids) }
        let kept = Set(sections.prefix(limit).flatMap(\.ids))
        return FetchResults(sections: Array(sections.prefix(limit)), ids: builder.ids.filter(kept.contains))
    }

    private func refuseTwoRelationships() throws {
        let names = Set(groupings.compactMap(\.relationship?.name)).sorted()
        guard names.count > 1 else { return }
        throw Failure.usage(
            "--group-by cannot take keys of both \(names[0]) and \(names[1])",
            remedy: "Group by one, and select by the other with --where or --path.")
    }

    private mutating func compileOrder() throws {
        var terms: [Entity.OrderTerm] = []
        for key in request.sort {
            if let attribute = try entity.sectionAttribute(at: key.name) {
                sectionOrder.append((attribute, key.isDescending ?? false))
            } else {
                terms += try entity.order(by: key)
            }
        }
        var seen: Set<SQL> = []
        order = (terms + entity.lastOrder).enumerated().filter { seen.insert($1.sql).inserted }.map { index, term in
            // The entity's own order is left as its index has it.
            let ascending: SQL = index < terms.count ? "NULLS LAST" : ""
            return "\(term.sql) \(term.isDescending ? "DESC" : ascending)"
        }
    }

    private mutating func compilePredicate(span: @escaping (String) throws -> Range<Int>) throws {
        for conjunct in request.predicate.conjuncts {
            var compiler = PredicateCompiler(entity: entity, span: span)
            let condition = try compiler.condition(for: conjunct)
            if compiler.possiblyUnknown.isEmpty { certain.append(condition) } else { uncertain.append(condition) }
            possiblyUnknown += compiler.possiblyUnknown
            if case .sql(_, let meaning?) = conjunct {
                meanings.append(meaning)
            } else {
                meanings.append(condition.description)
            }
        }
    }

    private func refuseUnknownValues(in connection: Connection) throws {
        var checked: Set<SQL> = []
        for (keyPath, unknown) in possiblyUnknown where checked.insert(unknown).inserted {
            let condition = ([unknown] + certain).joined(by: " AND ")
            let count = try connection.int("SELECT count(*) FROM \(entity.table) \(entity.joins) WHERE \(condition)")
            guard let count, count > 0 else { continue }
            throw Failure.usage(
                "cannot filter on '\(keyPath)': it is unknown for \(count.grouped) of the rows in question",
                remedy: "Use a full clone. For files and lines, --details gets them from GitHub, "
                    + "and --where 'additions != NIL' leaves out the commits without.")
        }
    }
}
