import CommitStore
import Rendering
import Text

/// The search page and its index. The index is scripts, since a page opened from a file may load those but may not
/// fetch data.
struct SearchPage: PageKind {
    static let templateName = "search"
    static let folder: String? = "search"
    static let navigationName: String? = "Search"
    private static let commitsPerShard = 4000
    private static let longestSubject = 400

    private let shards: [Link]
    private let commitCount: Int

    static func pages(in model: SiteModel) -> [Page] {
        let shards = model.all.runs { model.table.days[$0]?.year }.flatMap { year, commits in
            // They are counted from the year's start, so that a night changes one.
            stride(from: commits.count, to: 0, by: -commitsPerShard).enumerated().reversed().map { number, end in
                Page(
                    dataAt: "search/\(year ?? 0)-\(number + 1).js", writeShard,
                    showing: commits[max(0, end - commitsPerShard)..<end])
            }
        }
        // The query makes a browser drop its cached copy of a shard that has changed.
        let links = shards.map { Link(name: $0.location.path, path: "\($0.location.path)?\($0.fingerprint.tag)") }
        return [Page(at: PageLocation("search.html", title: "Search"), Self.init, showing: links, model.all.count)]
            + shards
    }

    init(_ views: ViewFactory, shards: [Link], commitCount: Int) {
        self.shards = shards
        self.commitCount = commitCount
    }

    /// `searchShard([[name, path]…], [[sha, day, person, isMerge, subject]…])`
    private static func writeShard(_ commits: CommitList, mask: AddressMask, to output: TextBuffer) throws {
        let table = commits.table
        func write(_ text: String, then: String) {
            output.append(byte: .ascii("\""))
            output.append(mask.applied(to: text), escaping: .json)
            output.append(byte: .ascii("\""))
            output.append(then)
        }
        var numbers: [PersonID: Int] = [:]
        output.append("searchShard([\n")
        for index in commits.indices where numbers[table.commits[index].author] == nil {
            numbers[table.commits[index].author] = numbers.count
            output.append("[")
            write(table.author(of: index)?.name ?? "", then: ",")
            write(table.author(of: index)?.path ?? "", then: "],\n")
        }
        output.append("],[\n")
        for (index, headline) in zip(commits.indices, try table.headlines(of: commits.indices)) {
            output.append("[")
            write(headline.sha, then: ",")
            write(table.days[index]?.description ?? "undated", then: ",")
            output.append(number: numbers[table.commits[index].author] ?? 0)
            output.append(table.commits[index].isMerge ? ",1," : ",0,")
            let isLong = headline.subject.utf8.count > longestSubject
            write(
                isLong ? String(mask.applied(to: headline.subject).prefix(longestSubject)) : headline.subject,
                then: "],\n")
        }
        output.append("]);\n")
    }

    static let variables: Variables<Self> = ["shards": .list { $0.shards }, "commitCount": .number { $0.commitCount }]
}
