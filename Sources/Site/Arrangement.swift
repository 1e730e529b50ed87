import CommitStore
import Fetching
import Text

/// The sections and order that a fetch gives its commits, applied to any page's share of them.
struct Arrangement: Sendable {
    let isByAuthor: Bool
    /// The fetched commits, section by section.
    let ordered: [Int]
    private let sections: [(name: String?, digest: Int)]
    private var ranks: [Int32]
    private var sectionNumbers: [Int32]

    /// `positions` gives the index of each of the outline's `count` commits.
    init(_ results: FetchResults, of plan: FetchPlan, positions: IDTable<Int32>, count: Int) {
        isByAuthor = plan.groupings.map(\.name) == ["author"]
        sections = results.sections.map { ($0.isWhole ? nil : $0.name, Digest(of: [$0.name]).value) }
        ranks = Array(repeating: 0, count: count)
        sectionNumbers = ranks
        var ordered: [Int] = []
        for (number, section) in results.sections.enumerated() {
            for id in section.ids {
                guard let index = positions[id].map(Int.init) else { continue }
                (ranks[index], sectionNumbers[index]) = (Int32(ordered.count), Int32(number))
                ordered.append(index)
            }
        }
        self.ordered = ordered
    }

    func order(_ indices: [Int]) -> [Int] { indices.map { ranks[$0] }.sorted().map { ordered[Int($0)] } }

    /// Splits commits that are already in order. A section has no name in an ungrouped fetch.
    func sections(of ordered: [Int]) -> [(name: String?, commits: [Int])] {
        ordered.grouped { sectionNumbers[$0] }.sorted { $0.key < $1.key }.map { (sections[Int($0.key)].name, $0.value) }
    }

    /// Changes whenever the names of these commits' sections do.
    func digest(ofSections ordered: [Int]) -> Int {
        var digest = Digest()
        for index in ordered { digest.add(sections[Int(sectionNumbers[index])].digest) }
        return digest.value
    }
}
