import Commits
import Rendering
import Text

/// Commits in sections.
struct Listing: TemplateContext {
    var sections: [SectionView] = []
    var botSections: [SectionView] = []
    var showsAuthors = true
    /// Commits in sections that were cut.
    var moreCount = 0

    static let variables: Variables<Self> = [
        "sections": .list { $0.sections },
        "hasManySections": .flag { $0.sections.count > 2 },
        "botSections": .list { $0.botSections },
        "botCommitCount": .number {
            $0.botSections.isEmpty ? nil : $0.botSections.reduce(0) { $0 + $1.totals.commitCount }
        },
        "showsAuthors": .flag { $0.showsAuthors },
        "moreCommits": .number { $0.moreCount.unlessZero },
    ]
}

final class SectionView: TemplateContext {
    let name: String?
    let person: PersonView?
    let totals: Totals
    var anchor = ""
    var isNewcomer = false
    var commits: [CommitView] = []
    var merges: [CommitView] = []

    init(name: String?, person: PersonView? = nil, totals: Totals) {
        self.name = name
        self.person = person
        self.totals = totals
    }

    static let variables: Variables<SectionView> = [
        "name": .text { $0.person?.person.name ?? $0.name },
        "anchor": .text { $0.anchor },
        "count": .number { $0.totals.commitCount },
        "person": .object { $0.person },
        "isNewcomer": .flag { $0.isNewcomer },
        "totals": .object { $0.totals },
        "commits": .list { $0.commits },
        "merges": .list { $0.merges },
        "foldedMerges": .number { $0.merges.count.unlessZero },
        "elsewhere": .number { section in
            let rest = section.totals.commitCount - section.commits.count - section.merges.count
            return rest > 0 ? rest : nil
        },
    ]
}

extension ViewFactory {
    /// Lists some lines of `list`, in order, under headings that count all of it. `folding` sets merges and bots apart.
    func listing(_ shown: [Int], of list: ArrangedList, folding: Bool = true) throws -> Listing {
        let table = list.commits.table
        var pending = Array(zip(shown, try commits(shown.map(list.commit), in: table)))[...]
        var listing = Listing(showsAuthors: !table.arrangement.isByAuthor)
        for (number, section) in list.sections.enumerated() {
            let commits = pending.prefix { section.lines.contains($0.0) }.map(\.1)
            pending = pending.dropFirst(commits.count)
            guard let first = commits.first else {
                listing.moreCount += section.lines.count
                continue
            }
            let person = table.arrangement.isByAuthor ? table.author(of: first.index) : nil
            let view = SectionView(
                name: section.name, person: person.map(table.directory.view), totals: list.totals(of: section))
            view.anchor = person.map { "by-" + $0.nameDigest.tag } ?? "section-\(number + 1)"
            view.isNewcomer =
                person?.record.isBot == false && section.lines.contains { table.commits[list.commit(on: $0)].isFirst }
            view.commits = commits.filter { !folding || !$0.isMerge }
            view.merges = commits.filter { folding && $0.isMerge }
            if folding, person?.record.isBot == true {
                listing.botSections.append(view)
            } else {
                listing.sections.append(view)
            }
        }
        return listing
    }

    /// Lists some lines of `list` under months that count all of it.
    func listingByMonth(_ lines: Range<Int>, of list: CommitList, showsAuthors: Bool) throws -> Listing {
        let days = list.table.days
        func month(of index: CommitIndex) -> Int? { days[index].map { $0.number - $0.parts.day } }
        let months = list.indices.grouped(by: month)
        var views = try commits(list[lines])[...]
        var listing = Listing(showsAuthors: showsAuthors)
        while let first = views.first?.index {
            let run = views.prefix { month(of: $0.index) == month(of: first) }
            let name = days[first].map { "\(Day.monthNames[$0.parts.month - 1]) \($0.year)" } ?? "Undated"
            let section = SectionView(name: name, totals: Totals(of: months[month(of: first)] ?? [], in: list.table))
            section.commits = run.filter { !$0.isMerge }
            section.merges = run.filter(\.isMerge)
            section.anchor = "section-\(listing.sections.count + 1)"
            listing.sections.append(section)
            views = views[run.endIndex...]
        }
        return listing
    }
}

extension Int {
    /// A template skips the section of a variable that is nil, but not of one that is zero.
    var unlessZero: Int? { self == 0 ? nil : self }
}
