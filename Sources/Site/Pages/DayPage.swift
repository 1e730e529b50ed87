import Commits
import Rendering

struct DayPage: PageKind {
    static let templateName = "day"
    static let folder: String? = "days"

    /// Generous estimates of HTML, in bytes, by which a long day is cut into parts of about a megabyte.
    private enum Weight {
        static let commit = 1200
        static let messageByte = 2
        static let file = 200
        static let part = 1_200_000
    }

    private let day: Day?
    private let totals: Totals
    private let commits: [CommitView]
    /// True for the page of a day that is too long to show whole: it keeps every anchor and links on to parts.
    private var isBrief = false

    static func pages(in model: SiteModel) -> [Page] {
        let links = model.days.map { Link(name: $0.day?.inWords ?? "Undated", path: Address.day($0.day)) }
        return model.days.indices.flatMap { number -> [Page] in
            let (day, commits) = model.days[number]
            var location = PageLocation(number, in: links)
            location.section = WeekPage.folder
            let parts = parts(of: commits)
            let whole = Self.init(_:day:commits:lines:links:)
            let placeLinks = model.links(for: commits)
            guard parts.count > 1 else {
                return [Page(at: location, whole, showing: day, commits, parts[0], placeLinks)]
            }
            let paths = parts.indices.map { Address.part(String($0 + 1), of: location.path) }
            let brief = Page(
                at: location.part(at: location.path, among: paths), Self.init(_:day:commits:parts:),
                showing: day, commits, parts)
            return [brief]
                + zip(paths, parts).map {
                    Page(at: location.part(at: $0, among: paths), whole, showing: day, commits, $1, placeLinks)
                }
        }
    }

    init(_ views: ViewFactory, day: Day?, commits: CommitList, lines: Range<Int>, links: PlaceLinks) throws {
        views.placeLinks = links
        self.day = day
        totals = commits.totals
        self.commits = try views.commits(commits[lines])
    }

    init(_ views: ViewFactory, day: Day?, commits: CommitList, parts: [Range<Int>]) throws {
        self.day = day
        totals = commits.totals
        isBrief = true
        self.commits = try views.views(for: nil).commits(commits)
        for (lines, link) in zip(parts, views.frame.location.parts) {
            for line in lines { self.commits[line].partPath = link.path }
        }
    }

    private static func parts(of commits: CommitList) -> [Range<Int>] {
        var starts = [0]
        var size = 0
        for (line, index) in commits.indices.enumerated() {
            let commit = commits.table.commits[index]
            let files = min(commit.size.fileCount ?? 0, CommitView.shownFiles)
            let weight = Weight.commit + Weight.messageByte * Int(commit.messageSize) + Weight.file * files
            if size > 0, size + weight > Weight.part {
                starts.append(line)
                size = 0
            }
            size += weight
        }
        return zip(starts, starts.dropFirst() + [commits.count]).map { $0..<$1 }
    }

    static let variables: Variables<Self> = [
        "weekday": .text { $0.day.map { Day.weekdayNames[$0.weekday] } },
        "weekLink": .object { $0.day.map(WeekPage.link) },
        "totals": .object { $0.totals },
        "commits": .list { $0.commits },
        "isBrief": .flag { $0.isBrief },
    ]
}
