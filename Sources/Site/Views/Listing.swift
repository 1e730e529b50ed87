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
        "moreCommits": .number { $0.moreCount > 0 ? $0.moreCount : nil },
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
        "foldedMerges": .number { $0.merges.isEmpty ? nil : $0.merges.count },
        "elsewhere": .number { section in
            let rest = section.totals.commitCount - section.commits.count - section.merges.count
            return rest > 0 ? rest : nil
        },
    ]
}

extension Composer {
    /// Lists `shown`, a part of `whole`, under headings that count all of `whole`. Both are in the arrangement's order.
    func listing(_ shown: [Int], of whole: [Int], in arrangement: Arrangement, folding: Bool = true) throws -> Listing {
        let views = Dictionary(zip(shown, try commits(shown))) { $1 }
        var listing = Listing(showsAuthors: !arrangement.isByAuthor)
        for (number, (name, indices)) in arrangement.sections(of: whole).enumerated() {
            let commits = indices.compactMap { views[$0] }
            guard !commits.isEmpty else {
                listing.moreCount += indices.count
                continue
            }
            let person = arrangement.isByAuthor ? outline.author(of: indices[0]) : nil
            let section = SectionView(
                name: name, person: person.map(outline.view), totals: Totals(of: indices, in: outline))
            section.anchor = person.map { "by-" + Digest(of: [$0.record.name]).tag } ?? "section-\(number + 1)"
            section.isNewcomer = person != nil && !outline.newcomers(in: indices).isEmpty
            section.commits = commits.filter { !folding || !outline.commits[$0.index].isMerge }
            section.merges = commits.filter { folding && outline.commits[$0.index].isMerge }
            if folding, person?.record.isBot == true {
                listing.botSections.append(section)
            } else {
                listing.sections.append(section)
            }
        }
        return listing
    }

    /// Lists `shown`, a run of `whole`, under months that count all of `whole`. Both are newest first.
    func listingByMonth(_ shown: [Int], of whole: [Int], showsAuthors: Bool) throws -> Listing {
        func month(of index: Int) -> Int? { outline.days[index].map { $0.number - $0.parts.day } }
        let months = whole.grouped(by: month)
        var views = try commits(shown)[...]
        var listing = Listing(showsAuthors: showsAuthors)
        while let first = views.first?.index {
            let run = views.prefix { month(of: $0.index) == month(of: first) }
            let name = outline.days[first].map { "\(Day.monthNames[$0.parts.month - 1]) \($0.year)" } ?? "Undated"
            let section = SectionView(name: name, totals: Totals(of: months[month(of: first)] ?? [], in: outline))
            (section.commits, section.anchor) = (Array(run), "section-\(listing.sections.count + 1)")
            listing.sections.append(section)
            views = views[run.endIndex...]
        }
        return listing
    }
}

extension Planner {
    /// The pages that list `commits` in the fetch's sections and order.
    func arrangedParts<Context: PageContext>(
        _ frame: Frame, of commits: [Int], inputs: Digest,
        _ context: @escaping @Sendable (Composer, Listing) throws -> Context
    ) -> [Page] {
        let ordered = outline.arrangement.order(commits)
        var inputs = inputs
        inputs.add(outline.digest(of: ordered).value)
        inputs.add(outline.arrangement.digest(ofSections: ordered))
        return parts(frame, of: ordered, inputs: inputs) { composer, part in
            try context(composer, composer.listing(part, of: ordered, in: composer.outline.arrangement))
        }
    }
}
