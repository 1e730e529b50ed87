import Commits
import Platform
import SQLite
import Text

extension Connection {
    /// Defines what the SQL of `CommitEntity` calls, for one snapshot.
    func defineCommitFunctions(zone: Zone, redactor: Redactor, fileLimits: Serialized<[FileLimit]>) throws {
        let ofDays: [String: (Day) -> SQLValue] = [
            "day_of": { .text($0.description) },
            "week_of": { .text($0.week) },
            "month_of": { .text($0.month) },
            "quarter_of": { .text($0.quarter) },
            "year_of": { .integer($0.year) },
        ]
        for (name, value) in ofDays {
            try define(name, arity: 1) { $0[0].integer.map { value(zone.day(of: $0)) } ?? .null }
        }
        let ofTexts: [String: (String) -> SQLValue] = [
            "body_of": { .text(Message($0).body) },
            "folder_of": { .text(Files.parent(of: $0)) },
        ]
        for (name, value) in ofTexts { try define(name, arity: 1) { $0[0].text.map(value) ?? .null } }
        try define("redacted", arity: 2) { arguments in
            arguments[0].text.map { redactor.redacting($0, of: arguments[1].text ?? "") }.sqlValue
        }
        // Adding up a person's lines again for each of their commits would take quadratic time.
        var linesByPerson: [Int: Int?]?
        try define("surviving_lines_of", arity: 1) { [unowned self] arguments in
            linesByPerson =
                try linesByPerson
                ?? dictionary(
                    """
                    SELECT author_id, CASE WHEN count(o.tip_id) = count(*) THEN coalesce(sum((
                        SELECT sum(line_count) FROM owned_lines l
                        WHERE l.commit_id = e.commit_id AND path_id NOT IN excluded_path)), 0) END
                    FROM entry e JOIN member r USING (repository_id) LEFT JOIN ownership o USING (tip_id) GROUP BY author_id
                    """
                ) { ($0.int(), $0.optionalInt()) }
            return arguments[0].integer.flatMap { linesByPerson?[$0] }.sqlValue
        }
        var known: [FileLimit] = []
        try define("admits_file", arity: 4) { arguments in
            guard let number = arguments[0].integer else { return .null }
            if number >= known.count { known = fileLimits.use { $0 } }
            func admits(_ path: SQLValue) -> Bool {
                path.integer.map { known[number].admits(PathID($0), at: arguments[3].integer) } ?? false
            }
            return (admits(arguments[1]) || admits(arguments[2])).sqlValue
        }
    }
}
