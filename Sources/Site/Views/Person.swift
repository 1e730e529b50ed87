import CommitStore
import Rendering
import Text

/// Someone with a page: an author or a co-author of a selected commit.
final class Person: Sendable {
    let record: AuthorRecord
    let path: String
    /// Those in the outline.
    let commits: [Int]
    let coauthored: [Int]
    fileprivate let initials: String
    fileprivate let hue: String

    init(_ record: AuthorRecord, commits: [Int], coauthored: [Int]) {
        self.record = record
        self.commits = commits
        self.coauthored = coauthored
        path = Address.author(record.name)
        (initials, hue) = (Self.initials(of: record.name), String(Digest(of: [record.name]).value.magnitude % 360))
    }

    var name: String { record.name.isEmpty ? "(no name)" : record.name }

    static func precedes(_ left: Person, _ right: Person) -> Bool {
        left.record.lowercaseName == right.record.lowercaseName
            ? left.record.name.precedes(right.record.name)
            : left.record.lowercaseName.precedes(right.record.lowercaseName)
    }

    private static func initials(of name: String) -> String {
        var letters: [Character] = []
        var startsWord = true
        for character in name.prefix(100).prefix(while: { $0 != "@" }) {
            if character == " " {
                startsWord = true
            } else if startsWord, character.isLetter {
                (letters, startsWord) = (letters.prefix(1) + [character], false)
            }
        }
        return letters.isEmpty ? name.first.map(String.init) ?? "?" : String(letters).uppercased()
    }
}

struct PersonView: TemplateContext {
    static let wholeHistoryNames: Set = [
        "commitCount", "coauthoredCount", "additions", "deletions", "firstDate", "lastDate",
    ]

    let person: Person
    let outline: Outline
    /// Known only beside a commit.
    var email: String?

    static let variables: Variables<Self> = [
        "name": .text { $0.person.name },
        "email": .text { $0.email },
        "path": .text { $0.person.path },
        "initials": .text { $0.person.initials },
        "hue": .text { $0.person.hue },
        "isBot": .flag { $0.person.record.isBot },
        "lowercaseName": .text { $0.person.record.lowercaseName },
        "canonicalName": .text { $0.person.record.canonicalName },
        "commitCount": .number { $0.person.record.commitCount },
        "coauthoredCount": .number { $0.person.record.coauthoredCount },
        "additions": .number { $0.person.record.additions },
        "deletions": .number { $0.person.record.deletions },
        "firstDate": .object { $0.outline.moment($0.person.record.firstDate) },
        "lastDate": .object { $0.outline.moment($0.person.record.lastDate) },
    ]
}

/// A person's share of some commits.
struct Contribution: TemplateContext {
    let author: PersonView
    let totals: Totals
    let coauthoredCount: Int
    let whole: Int
    /// The largest share in the list, which gets the full bar.
    let largest: Int

    static let variables: Variables<Self> = [
        "author": .object { $0.author },
        "totals": .object { $0.totals },
        "coauthoredCount": .number { $0.coauthoredCount },
        "share": .text { row in
            let tenths = (row.totals.commitCount * 1000 + row.whole / 2) / max(1, row.whole)
            return tenths == 0 && row.totals.commitCount > 0 ? "<0.1" : "\(tenths / 10).\(tenths % 10)"
        },
        "bar": .text { percent($0.totals.commitCount, of: $0.largest) },
    ]
}

extension Outline {
    func view(of person: Person) -> PersonView { PersonView(person: person, outline: self) }

    /// The people, not bots, with the highest of these numbers of commits.
    func mainAuthors(_ counts: some Sequence<(id: Int32, count: Int)>, limit: Int) -> [Person] {
        counts.compactMap { id, count in
            person(id).flatMap { $0.record.isBot || count == 0 ? nil : (person: $0, count: count) }
        }
        .highest(limit, by: { $0.count }, tieBreak: { Person.precedes($0.person, $1.person) }).map(\.person)
    }
}

extension Planner {
    /// Their shares of all the selected commits, or of one repository's. The full bar is for the largest of `among`.
    func contributions(of people: [Person], among: [Person], in repositoryID: Int32 = 0) -> [Contribution] {
        let whole = ledger[.init(.days, in: repositoryID)].commitCount
        let largest = among.map { commitCount(of: $0, in: repositoryID) }.max() ?? 0
        return people.map {
            Contribution(
                author: outline.view(of: $0), totals: totals(of: $0, in: repositoryID),
                coauthoredCount: coauthoredCount(of: $0, in: repositoryID), whole: whole, largest: largest)
        }
    }

    func topContributors(in repositoryID: Int32 = 0) -> [Contribution] {
        let top = outline.mainAuthors(
            outline.people.map { ($0.record.id, commitCount(of: $0, in: repositoryID)) }, limit: 10)
        return contributions(of: top, among: top, in: repositoryID)
    }
}
