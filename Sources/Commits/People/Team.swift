import Diagnostics
import Text

/// A team or a company: some people, addresses and domains, each perhaps only for a time.
package struct Team: Sendable {
    package struct Member: Sendable {
        /// A name, an address, or `@domain`.
        package let typed: String
        package let times: Range<Int>
        /// Such as `commitreport.json:12`.
        package let place: String
        fileprivate let key: String

        package init(_ typed: String, during times: Range<Int>, at place: String) {
            self.typed = typed
            self.times = times
            self.place = place
            // Of `Ada Quill <ada@example.org>`, the name covers more.
            let written = Identity(written: typed)
            key = Identity.key(written.name.isEmpty ? written.email : written.name)
        }

        package var isDomain: Bool { key.hasPrefix("@") }
    }

    package let name: String
    package let members: [Member]

    package init(name: String, members: [Member]) {
        self.name = name
        self.members = members
    }
}

/// Finds the teams that someone's commits belong to.
package struct TeamFinder {
    package struct Membership: Sendable {
        /// A position among the teams.
        package let team: Int
        package let member: Team.Member
    }

    private let teams: [Team]
    private let byKey: [String: [Membership]]
    private var matched: Set<String> = []

    package init(_ teams: [Team]) {
        self.teams = teams
        let all = teams.enumerated().flatMap { number, team in team.members.map { Membership(team: number, member: $0) }
        }
        byKey = Dictionary(grouping: all, by: \.member.key)
    }

    /// The first that holds at a commit's date applies: an address comes before a name, and that before a domain.
    /// Addresses are the commit's own, since `.mailmap` would move someone's past to their new employer.
    package mutating func memberships(of identity: MappedIdentity) throws -> [Membership] {
        guard !teams.isEmpty else { return [] }
        let labels = identity.raw.domain?.split(separator: ".") ?? []
        let domains = labels.indices.map { ["@" + labels[$0...].joined(separator: ".")] }
        let names = Set([identity.mapped.name, identity.raw.name].map(Identity.key)).sorted()
        return try ([[Identity.key(identity.raw.email)], names] + domains).flatMap { keys in
            let found = keys.flatMap { byKey[$0] ?? [] }
            matched.formUnion(found.map(\.member.key))
            try refuseOverlap(among: found)
            return found
        }
    }

    /// For each member whom no identity so far has matched.
    package func warnings(suggesting names: [String]) -> [String] {
        teams.flatMap { team in
            team.members.filter { !matched.contains($0.key) }.map { member in
                let isLikeDomain = member.key.contains(".") && !member.key.contains(" ")
                let candidates = member.key.contains("@") ? [] : isLikeDomain ? ["@" + member.key] : names
                let question = " " + Suggestion.question(for: member.typed, among: candidates)
                return
                    "\(member.place): the team '\(team.name)' names '\(member.typed)', which matches nobody.\(question)"
                    .trimmed
            }
        }
    }

    private func refuseOverlap(among found: [Membership]) throws {
        for first in found {
            let other = found.first { $0.team != first.team && $0.member.times.overlaps(first.member.times) }
            guard let other else { continue }
            throw Failure.usage(
                "\(other.member.place): '\(first.member.typed)' is in the teams '\(teams[first.team].name)' and '\(teams[other.team].name)' at once",
                remedy: "In the config, give one an end: { member: '\(first.member.typed)', until: '2026-06' }.")
        }
    }
}
