import Diagnostics
import SQLite
import Text

/// A request that has been checked against its entity and compiled.
package struct FetchPlan: Sendable {
    private let entity: Entity
    private var request: FetchRequest
    package let groupings: [Grouping]
    /// Whether adding rows to the store leaves the others fetched or not, in their order and in their sections.
    package private(set) var isSteady: Bool
    private var sectionOrder: [(attribute: SectionAttribute, isDescending: Bool)] = []
    private var order: [SQL] = []
    /// The conditions that every row can answer, and those that need something a source may not have supplied.
    private var certain: [SQL] = ["1"]
    private var uncertain: [SQL] = []
    private var meanings: [String] = []
    private var possiblyUnknown: [(keyPath: String, unknownWhen: SQL)] = []

    /// `span` gives the seconds that a typed date names.
    package init(_ request: FetchRequest, of entity: Entity, span: @escaping (String) throws -> Range<Int>) throws {
        self.entity = entity
        self.request = request
        groupings = try request.groupBy.map(entity.grouping)
        isSteady =
            request.limit == nil && request.sectionLimit == nil && !request.sectionsFollowRows
            && !groupings.contains(where: \.label.dependsOnOtherRows)

        var terms: [(sql: SQL, isDescending: Bool)] = []
        for key in request.sort {
            if let attribute = try entity.sectionAttribute(at: key.name) {
                sectionOrder.append((attribute, key.isDescending ?? false))
                isSteady = false
            } else {
                let order = try entity.order(by: key)
                terms += order.terms
                isSteady = isSteady && !order.attribute.dependsOnOtherRows
            }
        }
        var seen: Set<SQL> = []
        order = (terms + entity.lastOrder).enumerated().filter { seen.insert($1.sql).inserted }.map { index, term in
            // The entity's own order is left as its index has it.
            "\(term.sql) \(term.isDescending ? "DESC" : index < terms.count ? "NULLS LAST" : "" as SQL)"
        }

        for conjunct in request.predicate.conjuncts {
            var compiler = PredicateCompiler(entity: entity, span: span)
            let condition = try compiler.condition(for: conjunct)
            if compiler.possiblyUnknown.isEmpty { certain.append(condition) } else { uncertain.append(condition) }
            possiblyUnknown += compiler.possiblyUnknown
            isSteady = isSteady && !compiler.dependsOnOtherRows
            if case .sql(_, let meaning?) = conjunct {
                meanings.append(meaning)
            } else {
                meanings.append(condition.description)
            }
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
        (plan.request.limit, plan.request.sectionLimit, plan.uncertain, plan.possiblyUnknown) = (nil, nil, [], [])
        return plan
    }

    /// The plan for only those rows that also meet `condition`.
    package func narrowed(to condition: SQL) -> FetchPlan {
        var plan = self
        plan.certain.append(condition)
        return plan
    }

    private var query: SQL {
        let columns = [entity.id, entity.deduplicationKey] + entity.totals.map(\.sql) + groupings.map(\.identity)
        return """
            SELECT \(columns.joined(by: ", ")) FROM \(entity.table) \(entity.joins)
            WHERE \((certain + uncertain).joined(by: " AND ")) ORDER BY \(order.joined(by: ", "))
            """
    }

    /// `dateText` names a section whose key is a date.
    package func results(in connection: Connection, dateText: (Int) -> String) throws -> FetchResults {
        try refuseUnknownValues(in: connection)
        var (sections, ids): ([Section], [Int]) = ([], [])
        var positions: [[SQLValue]: Int] = [:]
        var (fetched, position): (Set<Int>, Int) = ([], 0)
        var (totals, key) = (entity.totals.map { _ in Int?.none }, groupings.map { _ in SQLValue.null })
        let row = try connection.prepare(query)
        while ids.count < request.limit ?? .max, try row.step() {
            let id = row.int()
            if let deduplicationKey = row.optionalInt(), !fetched.insert(deduplicationKey).inserted { continue }
            for index in totals.indices { totals[index] = row.optionalInt() }
            var isNewRun = sections.isEmpty
            for index in key.indices {
                let value = row.value()
                if value != key[index] { (key[index], isNewRun) = (value, true) }
            }
            if isNewRun { position = positions[key] ?? sections.count }
            if position == sections.count {
                positions[key] = position
                sections.append(Section(totals: totals.map { _ in 0 }))
            }
            sections[position].ids.append(id)
            for (index, value) in totals.enumerated() {
                sections[position].totals[index] = value.flatMap { sections[position].totals[index]?.advanced(by: $0) }
            }
            ids.append(id)
        }
        sections = try namedAndOrdered(sections, in: connection, dateText: dateText)
        guard let limit = request.sectionLimit else { return FetchResults(sections: sections, ids: ids) }
        let kept = Set(sections.prefix(limit).flatMap(\.ids))
        return FetchResults(sections: Array(sections.prefix(limit)), ids: ids.filter(kept.contains))
    }

    private func refuseUnknownValues(in connection: Connection) throws {
        var checked: Set<SQL> = []
        for (keyPath, unknown) in possiblyUnknown where checked.insert(unknown).inserted {
            let condition = ([unknown] + certain).joined(by: " AND ")
            let count = try connection.int("SELECT count(*) FROM \(entity.table) \(entity.joins) WHERE \(condition)")
            guard let count, count > 0 else { continue }
            throw Failure.usage(
                "cannot filter on '\(keyPath)': it is unknown for \(count.grouped) of the rows in question",
                remedy:
                    "Use a full clone. For files and lines, --details gets them from GitHub, "
                    + "and --where 'additions != NIL' leaves out the commits without."
            )
        }
    }

    private func namedAndOrdered(_ sections: [Section], in connection: Connection, dateText: (Int) -> String) throws
        -> [Section]
    {
        var sections = sections
        let columns: [SQL] =
            ["batch.key"] + groupings.flatMap { (grouping) -> [SQL] in [grouping.label.sql] + grouping.order }
        let directions =
            sectionOrder.map(\.isDescending) + groupings.flatMap { g in g.order.map { _ in g.isDescending } }
        let keys = try connection.rows(entity.select(columns, for: sections.map { $0.ids[0] })) { row -> [SQLValue] in
            let index = row.int()
            var key: [SQLValue] = []
            let labels = groupings.map { grouping -> String in
                let label = row.value()
                key += grouping.order.map { _ in row.value() }
                guard let number = label.integer else { return label.text ?? grouping.placeholder }
                let kind = grouping.label.kind
                return kind == .date ? dateText(number) : kind == .flag ? String(number != 0) : String(number)
            }
            (sections[index].name, sections[index].isWhole) = (
                labels.isEmpty ? "All" : labels.joined(separator: " / "), labels.isEmpty
            )
            return sectionOrder.map { $0.attribute.value(sections[index]) } + (request.sectionsFollowRows ? [] : key)
        }
        // The sort is stable, so sections that tie stay in the order of their first rows.
        return sections.indices.sorted { Self.key(keys[$0], precedes: keys[$1], descending: directions) }
            .map { sections[$0] }
    }

    private static func key(_ left: [SQLValue], precedes right: [SQLValue], descending: [Bool]) -> Bool {
        for index in left.indices where left[index] != right[index] {
            switch (left[index], right[index]) {
            case (.integer(let left), .integer(let right)): return (left < right) != descending[index]
            case (.text(let left), .text(let right)): return left.precedes(right) != descending[index]
            default: return right[index] == .null
            }
        }
        return false
    }
}

extension Entity {
    /// A query for `columns` of the rows with these ids, in this order.
    package func select(_ columns: [SQL], for ids: some Sequence<Int>) -> SQL {
        "SELECT \(columns.joined(by: ", ")) FROM \(.table(of: ids)) batch CROSS JOIN \(table) ON \(id) = batch.value \(joins)"
    }
}
