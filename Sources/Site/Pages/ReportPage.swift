import Rendering
import Text

/// A page of the user's own: the commits of a fetch, or a Markdown template over them.
struct ReportPage: PageKind {
    static let templateName = "report"
    static let folder: String? = "reports"
    static let navigationName: String? = "Reports"

    private let reports: [Link]
    private let selection: String
    private let totals: Totals
    private var listing: Listing?
    private var html: String?

    static func links(in model: SiteModel) -> [Link] {
        model.reports.map { Link(name: $0.options.title, path: Address.report($0.options.title)) }
    }

    static func pages(in model: SiteModel) -> [Page] {
        let links = links(in: model)
        return model.reports.enumerated().flatMap { number, report in
            let location = PageLocation(links[number].path, title: links[number].name)
            guard report.options.template == nil else {
                return [Page(at: location, Self.init(_:model:number:), showing: model, number)]
            }
            return location.parts(forLines: report.commits.lines.count).map {
                Page(
                    at: $0, Self.init(_:reports:number:selection:commits:lines:), showing: links, number,
                    report.options.selection, report.commits, $1)
            }
        }
    }

    init(
        _ views: ViewFactory, reports: [Link], number: Int, selection: [String], commits: ArrangedList,
        lines: Range<Int>
    ) throws {
        self.selection = selection.joined(separator: "; ")
        self.reports = reports.enumerated().map { Link(name: $1.name, path: $1.path, isCurrent: $0 == number) }
        totals = commits.commits.totals
        if !lines.isEmpty { listing = try views.listing(Array(lines), of: commits, folding: false) }
    }

    init(_ views: ViewFactory, model: SiteModel, number: Int) throws {
        let commits = model.reports[number].commits
        try self.init(
            views, reports: Self.links(in: model), number: number, selection: model.reports[number].options.selection,
            commits: commits, lines: 0..<0)
        guard let template = try model.reports[number].options.template.map(TemplateSet.checked(report:)) else {
            return
        }
        let sections = try views.views(for: template).listing(Array(commits.lines), of: commits, folding: false)
            .sections
        let stack = [TemplateValue(views.frame), TemplateValue(ReportDocument(totals: totals, sections: sections))]
        html = try DocumentHTML.render(template.template, stack, filter: views.mask.applied)
    }

    static let variables: Variables<Self> = [
        "reports": .list { $0.reports },
        "selection": .text { $0.selection },
        "hasManyReports": .flag { $0.reports.count > 1 },
        "totals": .object { $0.totals },
        "isEmpty": .flag { $0.totals.commitCount == 0 },
        "listing": .object { $0.listing },
        "documentHTML": .markup { $0.html },
    ]
}

/// What a report's own Markdown template can use.
struct ReportDocument: TemplateContext {
    let totals: Totals
    let sections: [SectionView]

    static let variables: Variables<Self> = [
        "count": .number { $0.totals.commitCount },
        "totals": .object { $0.totals },
        "sections": .list { $0.sections },
        "commits": .list { $0.sections.flatMap(\.commits) },
    ]
}
