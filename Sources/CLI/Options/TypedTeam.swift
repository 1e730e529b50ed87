import Commits
import Diagnostics

/// A team as the config gives it, before its dates are read in the report's time zone.
struct TypedTeam {
    struct Member {
        let who: String
        let since: String?
        let until: String?
        let place: String
    }

    let name: String
    let members: [Member]

    func resolved(by times: TimeReader) throws -> Team {
        func span(_ typed: String) throws -> Range<Int> {
            guard let span = try times.span(of: typed) else {
                throw Failure.usage("'\(typed)' is not a date", remedy: "Give one such as 2026-08-01 or 2026-08.")
            }
            return span
        }
        return try locatingFailures(in: "the team '\(name)'") {
            let dated = try members.map { member in
                let start = try member.since.map(span)?.lowerBound ?? .min
                let end = try member.until.map(span)?.upperBound ?? .max
                guard start < end else {
                    throw Failure.usage("'\(member.who)' has 'until' before 'since'", remedy: "Swap them.")
                }
                return Team.Member(member.who, during: start..<end, at: member.place)
            }
            return Team(name: name, members: dated)
        }
    }
}
