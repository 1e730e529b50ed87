import Commits
import Rendering
import Text

struct DayPage: PageContext {
    static let templateName = "day"

    let day: Day?
    let totals: Totals
    let commits: [CommitView]
    /// True for the page of a day that is too long to show whole: it keeps every anchor and links on to parts.
    var isBrief = false

    static let variables: Variables<Self> = [
        "weekday": .text { $0.day.map { Day.weekdayNames[$0.weekday] } },
        "weekLink": .object { $0.day.map(WeekPage.link) },
        "totals": .object { $0.totals },
        "commits": .list { $0.commits },
        "isBrief": .flag { $0.isBrief },
    ]
}

extension Planner {
    func dayPages() -> [Page] {
        let days = ledger[.init(.days)].map(\.period)
        let commits = outline.commits.indices.grouped { Period.of(outline.days[$0]) }
        let links = days.lazy.map(Period.day).map { Link(name: $0?.inWords ?? "Undated", path: Address.day($0)) }
        return days.enumerated().filter { outline.reach.days.contains($1) }.flatMap { number, day in
            pages(for: Period.day(day), commits: commits[day] ?? [], frame: Frame(number, in: links))
        }
    }

    private func pages(for day: Day?, commits: [Int], frame: Frame) -> [Page] {
        let (parts, inputs) = (split(commits), outline.digest(of: commits))
        func whole(_ part: [Int], in frame: Frame) -> Page {
            page(frame, inputs: inputs) {
                DayPage(day: day, totals: Totals(of: commits, in: $0.outline), commits: try $0.commits(part))
            }
        }
        guard parts.count > 1 else { return [whole(commits, in: frame)] }
        let paths = parts.indices.map { Address.part(String($0 + 1), of: frame.path) }
        let brief = page(frame.part(at: frame.path, among: paths), inputs: inputs) { composer in
            let composer = Composer(planner: composer.planner, root: composer.root, needsDetails: false)
            let views = try zip(parts, paths).flatMap { part, path in
                let views = try composer.commits(part)
                for view in views { view.partPath = path }
                return views
            }
            return DayPage(day: day, totals: Totals(of: commits, in: composer.outline), commits: views, isBrief: true)
        }
        return [brief] + zip(parts, paths).map { whole($0, in: frame.part(at: $1, among: paths)) }
    }

    /// Parts of about a megabyte, going by a generous estimate of each commit's HTML.
    private func split(_ commits: [Int]) -> [[Int]] {
        var (parts, size): ([[Int]], Int) = ([[]], 0)
        for index in commits {
            let commit = outline.commits[index]
            let weight =
                1200 + 2 * Int(commit.messageSize) + 200 * min(commit.size.fileCount ?? 0, CommitView.shownFiles)
            if size > 0, size + weight > 1_200_000 {
                parts.append([])
                size = 0
            }
            parts[parts.count - 1].append(index)
            size += weight
        }
        return parts
    }
}
