import Rendering
import Text

struct SearchPage: PageContext {
    static let templateName = "search"
    private static let commitsPerShard = 4000

    let shards: [Link]
    let commitCount: Int

    /// One year's commits by the number of their shard. They are counted from its start, so that a night changes one.
    static func shards(of year: [Int]) -> [Int: [Int]] {
        year.indices.grouped { (year.count - 1 - $0) / commitsPerShard + 1 }.mapValues { $0.map { year[$0] } }
    }

    static let variables: Variables<Self> = ["shards": .list { $0.shards }, "commitCount": .number { $0.commitCount }]
}

extension Planner {
    /// The index is scripts, since a page opened from a file may load those but may not fetch data.
    func searchPages() -> [Page] {
        let commits = outline.commits.indices.grouped { Period.year(of: outline.days[$0]) }
        var (links, pages): ([Link], [Page]) = ([], [])
        for year in Set(ledger[.init(.days)].map { Period.year(of: Period.day($0.period)) }).sorted(by: >) {
            let shards = SearchPage.shards(of: outline.reach.years.contains(year) ? commits[year] ?? [] : [])
            for (number, sums) in ledger[.init(.shards, of: Int32(clamping: year))] {
                let path = "search/\(year == Period.undated ? 0 : year)-\(number).js"
                var inputs = Digest()
                inputs.add(sums.digest)
                // The query makes a browser drop its cached copy of a shard that has changed.
                links.append(Link(name: path, path: "\(path)?\(inputs.tag)"))
                guard let part = shards[number] else { continue }
                pages.append(file(path, inputs: inputs) { try self.writeShard(part, to: $0) })
            }
        }
        let search = page(Frame("search.html", title: "Search"), inputs: everything) { [links] in
            SearchPage(shards: links, commitCount: $0.planner.total.commitCount)
        }
        return [search] + pages
    }

    /// `searchShard([[name, path]…], [[sha, day, person, isMerge, subject]…])`
    private func writeShard(_ commits: [Int], to output: TextBuffer) throws {
        func write(_ text: String, then: String) {
            output.append(byte: .ascii("\""))
            output.append(shown(text), escaping: .json)
            output.append(byte: .ascii("\""))
            output.append(then)
        }
        var numbers: [Int32: Int] = [:]
        output.append("searchShard([\n")
        for index in commits where numbers[outline.commits[index].authorID] == nil {
            numbers[outline.commits[index].authorID] = numbers.count
            output.append("[")
            write(outline.author(of: index)?.name ?? "", then: ",")
            write(outline.author(of: index)?.path ?? "", then: "],\n")
        }
        output.append("],[\n")
        for (index, headline) in zip(
            commits, try outline.headlines(of: commits))
        {
            output.append("[")
            write(headline.sha, then: ",")
            write(outline.days[index]?.description ?? "undated", then: ",")
            output.append(number: numbers[outline.commits[index].authorID] ?? 0)
            output.append(outline.commits[index].isMerge ? ",1," : ",0,")
            write(
                headline.subject.utf8.count > 400 ? String(shown(headline.subject).prefix(400)) : headline.subject,
                then: "],\n")
        }
        output.append("]);\n")
    }
}
