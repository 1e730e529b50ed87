import CommitStore
import Fetching
import SQLite
import Text

/// The lines in which a fetch lists its commits: section by section, each in sort order. A commit has one line in each
/// section that it belongs to.
struct Arrangement: Sendable {
    struct Line {
        let commit: Int32
        let section: Int32
        /// The same commit's line in an earlier section.
        fileprivate let previous: Int32?
    }

    let isByAuthor: Bool
    /// A section has no name in an ungrouped fetch.
    let sections: [(name: String?, digest: Int)]
    private(set) var lines: [Line] = []
    /// For each line, where sections are of files: the size of the commit's files in that section.
    private(set) var ownSizes: [ChangeSize] = []
    private var lastLines: [Int32?]

    /// `positions` gives the index of each of the table's `count` commits.
    init(_ results: FetchResults, of plan: FetchPlan, positions: IDTable<FetchedRow, CommitIndex>, count: Int) {
        isByAuthor = plan.groupings.map(\.name) == ["author"]
        let kind = plan.groupings.map(\.name)
        sections = results.sections.map { ($0.isWhole ? nil : $0.name, Digest(of: kind + [$0.name]).value) }
        lastLines = Array(repeating: nil, count: count)
        for (number, section) in results.sections.enumerated() {
            for index in section.ids.compactMap({ positions[$0] }) {
                lines.append(Line(commit: Int32(index), section: Int32(number), previous: lastLines[index]))
                lastLines[index] = Int32(lines.count - 1)
            }
            guard let files = section.parts["fileCount"], let added = section.parts["additions"],
                let deleted = section.parts["deletions"]
            else { continue }
            ownSizes += files.indices.map {
                ChangeSize(fileCount: files[$0], additions: added[$0], deletions: deleted[$0])
            }
        }
    }

    /// The positions of these commits' lines, in order.
    func lines(of indices: [CommitIndex]) -> [Int] {
        var found: [Int] = []
        found.reserveCapacity(indices.count)
        for index in indices {
            var line = lastLines[index]
            while let position = line.map(Int.init) {
                found.append(position)
                line = lines[position].previous
            }
        }
        return found.sorted()
    }
}

/// Some commits in the sections and the order of their table's query.
struct ArrangedList: Shown {
    struct Section {
        let name: String?
        /// Positions in the list.
        let lines: Range<Int>
    }

    let commits: CommitList
    /// Positions in the table's arrangement.
    private let positions: [Int]
    private var digest = Digest()

    init(_ commits: CommitList) {
        self.commits = commits
        let arrangement = commits.table.arrangement
        let digests = commits.table.digests
        positions = arrangement.lines(of: commits.indices)
        for position in positions {
            let line = arrangement.lines[position]
            digest.add(digests[Int(line.commit)] ^ arrangement.sections[Int(line.section)].digest)
        }
    }

    var lines: Range<Int> { positions.indices }

    var sections: [Section] {
        let arrangement = commits.table.arrangement
        return Array(lines).groups { arrangement.lines[positions[$0]].section }.map { section, lines in
            Section(name: arrangement.sections[Int(section)].name, lines: lines[0]..<lines[0] + lines.count)
        }
    }

    func commit(on line: Int) -> CommitIndex { Int(commits.table.arrangement.lines[positions[line]].commit) }

    func totals(of section: Section) -> Totals {
        let sizes = commits.table.arrangement.ownSizes
        return Totals(
            of: section.lines.map(commit), in: commits.table,
            sizes: sizes.isEmpty ? nil : section.lines.map { sizes[positions[$0]] })
    }

    func add(to fingerprint: inout Digest) { fingerprint.add(digest.value) }
}
