import Rendering

/// A person's share of some commits.
struct Contribution: TemplateContext {
    private static let topCount = 10

    let person: Person
    let commits: CommitList
    /// The commits of which these are a share.
    let whole: CommitList
    /// The largest share in the list, which gets the full bar.
    let largest: Int
    /// Where it is known already.
    var coauthoredCount: Int?

    /// The people, not bots, who wrote most of the commits.
    static func top(among whole: CommitList) -> [Contribution] {
        let main = whole.mainAuthors(limit: topCount)
        return main.map { Contribution(person: $0, commits: $1, whole: whole, largest: main[0].commits.count) }
    }

    static let variables: Variables<Self> = [
        "author": .object { $0.whole.table.directory.view(of: $0.person) },
        "totals": .object { $0.commits.totals },
        "coauthoredCount": .number { row in
            row.coauthoredCount
                ?? row.whole.indices.count { row.whole.table.coauthors(of: $0).contains { $0 === row.person } }
        },
        "share": .text { share($0.commits.count, of: $0.whole.count) },
        "bar": .text { percent($0.commits.count, of: $0.largest) },
    ]
}
