import SQLite

/// Deals the rows of a plan's query into sections, and adds up their aggregates.
///
/// Where the sections are of members, the query has a row for each member, and those of one id come together.
struct SectionBuilder {
    private struct Total {
        /// Among the entity's aggregates.
        let position: Int
        let name: String
        let function: Aggregate.Function
        /// Whether each member brings its own part, where otherwise a row counts once in a section.
        let isPerMember: Bool
    }

    private struct DistinctValue: Hashable {
        let section: Int
        let total: Int
        let value: Int
    }

    /// What `add` reads, in order.
    let columns: [SQL]
    private(set) var sections: [Section] = []
    private(set) var ids: [FetchedID] = []
    private let limit: Int
    private let totals: [Total]
    private var emptyTotals: [Int?]
    private var key: [SQLValue]
    private var currentSection = 0
    private var sectionsByKey: [[SQLValue]: Int] = [:]
    /// Most fetches have one key that is a row id, which is far quicker to look up than a list of values.
    private var sectionsByNumber: [Int: Int] = [:]
    private var deduplicationKeys: Set<Int> = []
    private var distinctValues: Set<DistinctValue> = []

    init(for plan: FetchPlan) {
        let aggregates = plan.entity.aggregates
        let parts = plan.groupedRelationship?.parts ?? [:]
        totals = plan.neededAggregates.map { position in
            let aggregate = aggregates[position]
            return Total(
                position: position, name: aggregate.name, function: aggregate.function,
                isPerMember: parts[aggregate.name] != nil)
        }
        let values = totals.map { parts[$0.name] ?? aggregates[$0.position].sql }
        columns = [plan.entity.id, plan.entity.deduplicationKey] + plan.groupings.map(\.identity) + values
        limit = plan.request.limit ?? .max
        key = plan.groupings.map { _ in .null }
        emptyTotals = aggregates.map { _ in nil }
        for total in totals where [.sum, .distinctCount].contains(total.function) { emptyTotals[total.position] = 0 }
    }

    /// Returns whether more rows are wanted.
    mutating func add(_ row: Statement) -> Bool {
        let id = FetchedID(row.int())
        let deduplicationKey = row.optionalInt()
        if id != ids.last {
            guard ids.count < limit else { return false }
            if let deduplicationKey, !deduplicationKeys.insert(deduplicationKey).inserted { return true }
            ids.append(id)
        }
        findSection(of: row)
        let isNewInSection = sections[currentSection].ids.last != id
        if isNewInSection { sections[currentSection].ids.append(id) }
        for index in totals.indices {
            let value = row.optionalInt()
            if totals[index].isPerMember { addPart(value, of: totals[index].name, isNewRow: isNewInSection) }
            if isNewInSection || totals[index].isPerMember {
                add(value, to: totals[index].position, by: totals[index].function)
            }
        }
        return true
    }

    private mutating func findSection(of row: Statement) {
        var isSameAsLast = !sections.isEmpty
        for index in key.indices {
            let value = row.value()
            guard value != key[index] else { continue }
            key[index] = value
            isSameAsLast = false
        }
        guard !isSameAsLast else { return }
        let number = key.count == 1 ? key[0].integer : nil
        currentSection = (number.map { sectionsByNumber[$0] } ?? sectionsByKey[key]) ?? sections.count
        guard currentSection == sections.count else { return }
        if let number { sectionsByNumber[number] = currentSection } else { sectionsByKey[key] = currentSection }
        sections.append(Section(keys: key, totals: emptyTotals))
    }

    private mutating func addPart(_ value: Int?, of name: String, isNewRow: Bool) {
        let earlier = isNewRow ? 0 : sections[currentSection].parts[name]?.removeLast()
        sections[currentSection].parts[name, default: []].append(value.flatMap { earlier?.advanced(by: $0) })
    }

    private mutating func add(_ value: Int?, to position: Int, by function: Aggregate.Function) {
        var total = sections[currentSection].totals[position]
        switch (function, value) {
        case (.sum, _): total = value.flatMap { total?.advanced(by: $0) }
        case (_, nil): break
        case (.least, let value?): total = min(total ?? value, value)
        case (.greatest, let value?): total = max(total ?? value, value)
        case (.distinctCount, let value?):
            let seen = DistinctValue(section: currentSection, total: position, value: value)
            if distinctValues.insert(seen).inserted { total? += 1 }
        }
        sections[currentSection].totals[position] = total
    }
}
