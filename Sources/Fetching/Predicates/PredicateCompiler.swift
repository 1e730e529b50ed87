import Diagnostics
import SQLite
import Text

/// Checks a predicate against an entity and turns it into SQL.
struct PredicateCompiler {
    private let entity: Entity
    private let span: (String) throws -> Range<Int>
    /// The attributes that the compiled predicates test and that a source may not have supplied.
    private(set) var possiblyUnknown: [(keyPath: String, unknownWhen: SQL)] = []

    /// `span` gives the seconds that a typed date names.
    init(entity: Entity, span: @escaping (String) throws -> Range<Int>) {
        self.entity = entity
        self.span = span
    }

    /// Every condition yields 0 or 1, never NULL, so negating one cannot lose rows.
    mutating func condition(for predicate: FetchPredicate) throws -> SQL { "(\(try compile(predicate).sql))" }

    /// SQLite's parser has a stack of a hundred entries, so the deepest part goes first and NOT is a suffix.
    private mutating func compile(_ predicate: FetchPredicate) throws -> (sql: SQL, depth: Int) {
        switch predicate {
        case .sql(let sql, _): return ("(\(sql))", 0)
        case .comparison(let comparison): return (try compile(comparison), 0)
        case .not(let inner):
            let inner = try compile(inner)
            return ("(\(inner.sql)) = 0", inner.depth + 1)
        case .all(let parts) where parts.isEmpty: return ("1", 0)
        case .any(let parts) where parts.isEmpty: return ("0", 0)
        case .all(let parts), .any(let parts):
            let isConjunction = predicate == .all(parts)
            let compiled = try parts.map { part -> (sql: SQL, depth: Int) in
                let (sql, depth) = try compile(part)
                guard isConjunction, case .any = part else { return (sql, depth) }
                return ("(\(sql))", depth + 1)
            }
            let ordered = compiled.sorted { $0.depth > $1.depth }
            return (ordered.map(\.sql).joined(by: isConjunction ? " AND " : " OR "), ordered[0].depth)
        }
    }

    private mutating func compile(_ typed: Comparison) throws -> SQL {
        let comparison = try typed.withKeyPathFirst()
        let (attribute, relationship) = try attribute(for: comparison.left, testedAgainst: comparison.right)
        let test = try test(comparison, on: attribute)
        switch (comparison.quantifier, relationship) {
        case (nil, nil): return test
        case (nil, _?):
            throw comparison.left.place.failure(
                "\(entity.name) can have many values of '\(attribute.keyPath)'",
                remedy: "Put ANY, ALL or NONE in front of it.")
        case (let quantifier?, nil):
            throw comparison.left.place.failure(
                "\(entity.name) has one value of '\(attribute.keyPath)'", remedy: "Leave out \(quantifier.rawValue).")
        case (let quantifier?, let relationship?):
            let members: SQL = "SELECT 1 \(relationship.members) AND \(test) = \(quantifier != .all)"
            return "EXISTS (\(members)) = \(quantifier == .any)"
        }
    }

    private mutating func attribute(for operand: Operand, testedAgainst other: Operand) throws -> (Attribute, ToMany?) {
        let (attribute, relationship) = try operand.place.marking { try entity.attribute(at: operand.keyPath ?? "") }
        // Asking whether something is unknown needs no knowledge of it.
        if other.value != .null || relationship != nil, let unknown = attribute.unknownWhen ?? relationship?.unknownWhen
        {
            possiblyUnknown.append((attribute.keyPath, unknown))
        }
        return (attribute, relationship)
    }

    private mutating func test(_ comparison: Comparison, on attribute: Attribute) throws -> SQL {
        let isTextTest = [.contains, .beginsWith, .endsWith, .like, .matches].contains(comparison.test)
        guard attribute.kind == .text || (!isTextTest && comparison.folding.isEmpty) else {
            throw comparison.testPlace.failure(
                "'\(attribute.keyPath)' is a \(attribute.kind.rawValue), and this compares text",
                remedy: "Use ==, !=, <, >, IN or BETWEEN, with no [c] or [d].")
        }
        let right = comparison.right
        let folding = comparison.folding
        switch (comparison.test, right.value) {
        case (.between, .list(let bounds)) where bounds.count == 2:
            let low = try compare(attribute, .greaterOrEqual, bounds[0], folding)
            return "(\(low) AND \(try compare(attribute, .lessOrEqual, bounds[1], folding)))"
        case (.in, .list(let members)):
            return try membership(of: attribute, in: members, folding)
        case (.between, _), (.in, _):
            let example = comparison.test == .in ? "IN {'a', 'b'}" : "BETWEEN {1, 5}"
            throw right.place.failure("\(comparison.test.rawValue) needs a list", remedy: "Write \(example).")
        default:
            return try compare(attribute, comparison.test, right, folding)
        }
    }

    private mutating func membership(of attribute: Attribute, in members: [Operand], _ folding: Folding) throws -> SQL {
        // Plain values go into one SQL list, which can be as long as the predicate allows.
        let isPlain = { (member: Operand) in attribute.kind != .date && member.keyPath == nil && member.value != .null }
        let values = try members.filter(isPlain).map { try value(of: $0, for: attribute, folding) }
        let others = try members.filter { !isPlain($0) }.map { try compare(attribute, .equal, $0, folding) }
        let listed: SQL = "coalesce(\(folded(attribute, folding)) IN (\(values.joined(by: ", "))), 0)"
        return others.isEmpty ? listed : "(1 IN (\(([listed] + others).joined(by: ", "))))"
    }

    private mutating func compare(
        _ attribute: Attribute, _ test: Comparison.Operator, _ right: Operand, _ folding: Folding
    )
        throws -> SQL
    {
        if test == .notEqual { return "(\(try compare(attribute, .equal, right, folding)) = 0)" }
        if right.value == .null, test == .equal { return "(\(attribute.sql) IS NULL)" }
        if attribute.kind == .date, case .text(let typed) = right.value {
            return Self.dateTest(attribute.sql, test, try right.place.marking { try span(typed) })
        }
        // Lowering a regular expression would turn \D into \d, so its engine ignores the case.
        let applied = test == .matches ? folding.subtracting(.letterCase) : folding
        let left = folded(attribute, applied)
        let value = try value(of: right, for: attribute, applied)
        let sql: SQL
        switch test {
        case .equal: return "(\(left) IS \(value))"
        case .contains: sql = "instr(\(left), \(value)) > 0"
        case .beginsWith: sql = "instr(\(left), \(value)) = 1"
        case .endsWith: sql = "ends_with(\(left), \(value))"
        case .like: sql = "wildcard(\(left), \(value))"
        case .matches:
            if case .text(let pattern) = right.value { _ = try right.place.marking { try WholeMatch(pattern) } }
            sql = "matches(\(left), \(value), \(folding.contains(.letterCase)))"
        default: sql = "\(left) \(SQL(stringLiteral: test.rawValue)) \(value)"
        }
        guard let shared = attribute.shared, right.keyPath == nil else { return "coalesce(\(sql), 0)" }
        return "coalesce(\(shared.reference) IN (\(shared.ids) WHERE \(sql)), 0)"
    }

    /// A typed date is a span: a day is equal to each of its seconds, and "after" it means after its end.
    private static func dateTest(_ date: SQL, _ test: Comparison.Operator, _ span: Range<Int>) -> SQL {
        let bounds: SQL =
            switch test {
            case .less: "\(date) < \(span.lowerBound)"
            case .lessOrEqual: "\(date) < \(span.upperBound)"
            case .greater: "\(date) >= \(span.upperBound)"
            case .greaterOrEqual: "\(date) >= \(span.lowerBound)"
            default: "\(date) >= \(span.lowerBound) AND \(date) < \(span.upperBound)"
            }
        return "(\(date) IS NOT NULL AND \(bounds))"
    }

    private func folded(_ attribute: Attribute, _ folding: Folding) -> SQL {
        attribute.kind == .text ? "fold(\(attribute.sql), \(folding.rawValue))" : attribute.sql
    }

    private mutating func value(of operand: Operand, for attribute: Attribute, _ folding: Folding) throws -> SQL {
        switch (operand.value, attribute.kind) {
        case (.text(let text), .text): return "\(text.folded(folding))"
        case (.number(let number), .number): return "\(number)"
        case (.number(let number), .flag) where number == .integer(0) || number == .integer(1): return "\(number)"
        case (.flag(let flag), .flag): return "\(flag)"
        case (.keyPath(let keyPath), _):
            guard let (other, relationship) = try? self.attribute(for: operand, testedAgainst: operand) else {
                let question = Suggestion.question(for: keyPath, among: entity.keyPaths)
                throw operand.place.failure(
                    "\(entity.name) has no attribute '\(keyPath)'",
                    remedy: attribute.kind == .text && !keyPath.contains(".")
                        ? "Put text between quotes: '\(keyPath)'." : question)
            }
            if relationship == nil, other.kind == attribute.kind { return folded(other, folding) }
        default: break
        }
        let example =
            switch attribute.kind {
            case .text: "CONTAINS 'fix'"
            case .number: "> 3"
            case .date: "> '2026-08-01'"
            case .flag: "== TRUE"
            }
        throw operand.place.failure(
            "'\(attribute.keyPath)' needs one \(attribute.kind.rawValue) value here",
            remedy: "For example: \(attribute.keyPath) \(example)")
    }
}

extension Comparison {
    /// Turns `3 < fileCount` into `fileCount > 3`, and `'fix' IN subject` into `subject CONTAINS 'fix'`.
    fileprivate func withKeyPathFirst() throws -> Comparison {
        if left.keyPath != nil { return self }
        let mirrored: [Operator: Operator] = [
            .equal: .equal, .notEqual: .notEqual, .less: .greater, .greater: .less, .lessOrEqual: .greaterOrEqual,
            .greaterOrEqual: .lessOrEqual, .in: .contains,
        ]
        guard right.keyPath != nil, let test = mirrored[test] else {
            throw left.place.failure(
                "expected a key path here", remedy: "Write it without quotes: subject CONTAINS 'fix'.")
        }
        var swapped = self
        swapped.left = right
        swapped.test = test
        swapped.right = left
        return swapped
    }
}
