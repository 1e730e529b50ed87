import Commits
import Text

/// What a raw identity maps to.
final class Alias {
    /// An e-mail address, which several names may share.
    final class Address {
        var hasAuthored = false
        var lastDate: Int?
    }

    let person: Person
    let email: String
    let isHidden: Bool
    /// Of what reports may show of it.
    let digest: Int
    /// Before and after `.mailmap`, without any that strangers share.
    private let addresses: [Address]
    private let memberships: [TeamFinder.Membership]
    private var hasAuthored = false

    init(person: Person, email: String, isHidden: Bool, addresses: [Address], memberships: [TeamFinder.Membership]) {
        self.person = person
        self.email = email
        self.isHidden = isHidden
        self.addresses = addresses
        self.memberships = memberships
        digest = isHidden ? 0 : Digest(of: [person.name, email, String(person.isBot)]).value
    }

    func isSamePerson(as other: Alias) -> Bool {
        person === other.person && (!person.name.isEmpty || email == other.email)
    }

    /// A position among the scope's teams.
    func team(at time: Int?) -> Int? { memberships.first { $0.member.times.contains(time ?? .min) }?.team }

    /// The team in which the config names them in person at that time, and not through a domain.
    func ownTeam(at time: Int?) -> Int? {
        memberships.first { !$0.member.isDomain && $0.member.times.contains(time ?? .min) }?.team
    }

    /// Call it for each commit, oldest first, before counting it. Returns whether neither name nor address has authored before.
    func noteAuthorship(at time: Int?) -> Bool {
        let isFirst = person.commitCount == 0 && !person.isBot && !addresses.contains(where: \.hasAuthored)
        hasAuthored = true
        for address in addresses {
            address.hasAuthored = true
            address.lastDate = time ?? address.lastDate
        }
        return isFirst
    }

    /// Call it once all commits are noted. Whoever goes on under another name has not gone quiet.
    func noteWorkUnderOtherNames() {
        guard hasAuthored else { return }
        for address in addresses { address.lastDate.map(person.noteSeen) }
    }
}
