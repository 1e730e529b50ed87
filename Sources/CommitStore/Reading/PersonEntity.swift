import Fetching
import SQLite

/// The key paths of a person. A commit has them behind `author.`, `coauthors.` and `credits.`.
package enum PersonEntity {
    package static let entity = Entity(
        name: "a person", table: "author a", id: "a.id", attributes: attributes(in: "a"),
        lastOrder: order(in: "a").map { ($0, false) })

    static func order(in table: SQL) -> [SQL] { ["\(table).lowercase_name", "\(table).name"] }

    /// `table` is the alias of `author`.
    static func attributes(in table: SQL) -> [Attribute] {
        func total(_ keyPath: String, _ kind: Attribute.Kind, _ column: SQL, canBeUnknown: Bool = false) -> Attribute {
            // A test of a member cannot say beforehand which people it will meet.
            let unknownWhen: SQL? = canBeUnknown && table == "a" ? "a.\(column) IS NULL" : nil
            return Attribute(keyPath, kind, "\(table).\(column)", unknownWhen: unknownWhen, dependsOnOtherRows: true)
        }
        return [
            Attribute("name", .text, "\(table).name", order: order(in: table)),
            Attribute("lowercaseName", .text, "\(table).lowercase_name"),
            Attribute("canonicalName", .text, "\(table).canonical_name"),
            Attribute("isBot", .flag, "\(table).is_bot"),
            total("commitCount", .number, "commit_count"),
            total("coauthoredCount", .number, "coauthored_count"),
            total("additions", .number, "additions", canBeUnknown: true),
            total("deletions", .number, "deletions", canBeUnknown: true),
            total("firstDate", .date, "first_date"),
            total("lastDate", .date, "last_date"),
            total("lastSeenDate", .date, "last_seen_date"),
        ]
    }
}
