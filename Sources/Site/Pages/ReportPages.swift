import Rendering
import Text

struct ReportPage: PageContext {
    static let templateName = "report"

    let reports: [Link]
    let totals: Totals
    var listing: Listing?
    var html: String?

    static let variables: Variables<Self> = [
        "reports": .list { $0.reports },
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

extension Planner {
    var reportLinks: [Link] { options.reports.map { Link(name: $0.title, path: Address.report($0.title)) } }

    func reportPages() throws -> [Page] {
        try options.reports.indices.flatMap { number -> [Page] in
            let (report, link) = (options.reports[number], reportLinks[number])
            let arrangement = outline.arrangement(reports[number], of: report.plan)
            let (frame, commits) = (Frame(link.path, title: report.title), arrangement.ordered)
            let links = reportLinks.map { Link(name: $0.name, path: $0.path, isCurrent: $0.path == link.path) }
            guard let template = try report.template.map(TemplateSet.checked(report:)) else {
                var inputs = outline.digest(of: commits)
                inputs.add(arrangement.digest(ofSections: commits))
                inputs.add(report.plan.digest.value)
                return parts(frame, of: commits, inputs: inputs) {
                    ReportPage(
                        reports: links, totals: Totals(of: commits, in: $0.outline),
                        listing: try $0.listing($1, of: commits, in: arrangement, folding: false))
                }
            }
            return [
                page(frame, inputs: everything) { [self] _ in
                    let composer = Composer(planner: self, root: frame.root, needsDetails: template.needsCommitDetails)
                    let totals = Totals(of: commits, in: outline)
                    let sections = try composer.listing(commits, of: commits, in: arrangement, folding: false).sections
                    let stack: [TemplateValue] = [
                        TemplateValue(FrameView(frame: frame, site: site)),
                        TemplateValue(ReportDocument(totals: totals, sections: sections)),
                    ]
                    return ReportPage(
                        reports: links, totals: totals,
                        html: try DocumentHTML.render(template.template, stack, filter: shown))
                }
            ]
        }
    }
}
