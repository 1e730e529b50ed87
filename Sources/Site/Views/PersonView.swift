import CommitStore
import Commits
import Fetching
import Rendering

struct PersonView: RecordView {
    /// Their part in a commit, which tells under which address they made it.
    enum Role {
        case author(of: Record?)
        case coauthor(of: Record?)
    }

    private static let authorEmail = CommitEntity.usual.field("author.email")
    private static let coauthorName = CommitEntity.usual.field("coauthors.name")
    private static let coauthorEmail = CommitEntity.usual.field("coauthors.email")

    let person: Person
    let zone: Zone
    private let role: Role?

    init(_ person: Person, in zone: Zone, as role: Role? = nil) {
        self.person = person
        self.zone = zone
        self.role = role
    }

    var record: Record? { person.record.fields }

    private var email: String? {
        switch role {
        case .author(let commit): commit?[Self.authorEmail].text
        case .coauthor(let commit):
            commit?.members(at: Self.coauthorName).first { $0[Self.coauthorName].text == person.record.name }?[
                Self.coauthorEmail
            ].text
        case nil: nil
        }
    }

    static let variables = Variables<Self>(
        plainVariables(of: PersonEntity.entity),
        adding: [
            "name": .text { $0.person.name },
            "email": .text { $0.email }.needing(authorEmail, coauthorName, coauthorEmail),
            "path": .text { $0.person.path },
            "initials": .text { $0.person.initials },
            "hue": .text { $0.person.hue },
        ])
}

extension Directory {
    func view(of person: Person) -> PersonView { PersonView(person, in: zone) }
}

/// The people whose first commit is in a period or a release.
struct Newcomers: TemplateContext {
    private static let shown = 200
    private let people: [PersonView]

    init?(among commits: CommitList) {
        people = commits.newcomers.map(commits.table.directory.view)
        if people.isEmpty { return nil }
    }

    static let variables: Variables<Self> = [
        "count": .number { $0.people.count },
        "people": .list { Array($0.people.prefix(shown)) },
        "morePeople": .number { $0.people.count > shown ? $0.people.count - shown : nil },
    ]
}
