import CommitStore
import Rendering
import Text

/// A team of the config.
final class Team: TemplateContext, Shown {
    let record: TeamRecord
    let path: String

    init(_ record: TeamRecord) {
        self.record = record
        path = "teams/\(Address.slug(record.name, distinguishedBy: [record.name])).html"
    }

    func add(to fingerprint: inout Digest) { ([record.name] + record.members).add(to: &fingerprint) }

    static let variables: Variables<Team> = ["name": .text { $0.record.name }, "path": .text { $0.path }]
}

extension CommitList {
    /// The commits of each team that has any, and under nil those of no team.
    var byTeam: [TeamID?: CommitList] { grouped { table.commits[$0].team } }

    /// The commits of each person, not bot, in no particular order.
    var byPerson: [(person: Person, commits: CommitList)] {
        grouped { table.commits[$0].author }.compactMap { id, commits in
            table.directory.peopleByID[id].flatMap { $0.record.isBot ? nil : ($0, commits) }
        }
    }
}
