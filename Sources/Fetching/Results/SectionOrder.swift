import SQLite
import Text

extension FetchPlan {
    /// Gives each section its labels and its name, and puts the sections in order.
    func namedAndOrdered(_ unnamed: [Section], in connection: Connection, dateText: (Int) -> String) throws
        -> [Section]
    {
        var sections = unnamed
        let ofRows = groupings.filter { $0.relationship == nil }
        let columns: [SQL] = ["batch.key"] + ofRows.flatMap { [$0.label.sql] + $0.order }
        let sortKeys = try connection.rows(entity.select(columns, for: sections.map { $0.ids[0] })) { row in
            let index = row.int()
            var byLabels: [SQLValue] = []
            for (position, grouping) in groupings.enumerated() {
                if grouping.relationship == nil {
                    sections[index].keys[position] = row.value()
                    byLabels += grouping.order.map { _ in row.value() }
                } else {
                    // A member's label is its own identity, which the section already has.
                    let label = sections[index].keys[position]
                    byLabels +=
                        label.text.map { [.text($0.folded(.letterCase)), label] }
                        ?? grouping.order.map { _ in label }
                }
            }
            let labels = zip(groupings, sections[index].keys).map { $0.name(of: $1, dateText: dateText) }
            sections[index].name = labels.isEmpty ? "All" : labels.joined(separator: " / ")
            let byTotals = sectionOrder.map { $0.attribute.value(sections[index]) }
            return byTotals + (request.sectionsFollowRows ? [] : byLabels)
        }
        let directions =
            sectionOrder.map(\.isDescending)
            + groupings.flatMap { repeatElement($0.isDescending, count: $0.order.count) }
        // The sort is stable, so sections that tie stay in the order of their first rows.
        let order = sections.indices.sorted { Self.key(sortKeys[$0], precedes: sortKeys[$1], descending: directions) }
        return order.map { sections[$0] }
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

extension Grouping {
    fileprivate func name(of key: SQLValue, dateText: (Int) -> String) -> String {
        guard let number = key.integer else { return key.text ?? placeholder }
        switch label.kind {
        case .date: return dateText(number)
        case .flag: return String(number != 0)
        case .number, .text: return String(number)
        }
    }
}
