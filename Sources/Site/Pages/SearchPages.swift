import Bytes
import Rendering

struct SearchPage: PageContext {
    static let templateName = "search"
    fileprivate static let commitsPerShard = 4000

    let shards: [Link]
    let commitCount: Int

    static let variables: Variables<Self> = ["shards": .list { $0.shards }, "commitCount": .number { $0.commitCount }]
}

extension Planner {
    /// The index is scripts, since a page opened from a file may load those but may not fetch data.
    /// A shard holds part of one year, counted from its start, so that a night changes one.
    func searchPages() -> [Page] {
        let years = outline.commits.indices.grouped { outline.days[$0]?.year ?? 0 }.sorted { $0.key > $1.key }
        let shards = years.flatMap { year, commits in
            stride(from: commits.count, to: 0, by: -SearchPage.commitsPerShard).enumerated().reversed().map {
                number, end in
                let part = Array(commits[..<end].suffix(SearchPage.commitsPerShard))
                let (path, inputs) = ("search/\(year)-\(number + 1).js", outline.digest(of: part))
                // The query makes a browser drop its cached copy of a shard that has changed.
                return (
                    link: Link(name: path, path: "\(path)?\(inputs.tag)"),
                    page: file(path, inputs: inputs) { try self.writeShard(part, to: $0) }
                )
            }
        }
        let links = shards.map { $0.link }
        let count = outline.commits.count
        return [
            page(Frame("search.html", title: "Search"), inputs: everything) { _ in
                SearchPage(shards: links, commitCount: count)
            }
        ] + shards.map { $0.page }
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
