import Commits
import Fetching
import Rendering
import Text

/// Makes the views of one page, fetching for each commit only what the page's template reads.
final class ViewFactory {
    let frame: FrameView
    /// The way from the page up to the top of the site.
    let root: String
    let mask: AddressMask
    /// Set by a page that lists its commits' files, and so has these among what it shows.
    var placeLinks: PlaceLinks?
    private let options: SiteOptions
    private let fields: [Field]

    init(for template: TemplateSet.Checked?, in frame: FrameView, mask: AddressMask, options: SiteOptions) {
        fields = template?.fields ?? []
        self.frame = frame
        root = frame.location.root
        self.mask = mask
        self.options = options
    }

    var usesMarkdown: Bool { options.usesMarkdown }
    var trackers: Trackers { options.trackers }

    /// Without a template, commits have only their headlines and numbers.
    func views(for template: TemplateSet.Checked?) -> ViewFactory {
        ViewFactory(for: template, in: frame, mask: mask, options: options)
    }

    func commits(_ list: CommitList) throws -> [CommitView] { try commits(list.indices, in: list.table) }

    func commits(_ indices: [CommitIndex], in table: CommitTable) throws -> [CommitView] {
        guard !indices.isEmpty else { return [] }
        let headlines = try table.headlines(of: indices)
        let records = try fields.isEmpty ? nil : table.records(of: indices, with: fields)
        return indices.enumerated().map {
            CommitView($1, in: table, headline: headlines[$0], record: records?[$0], views: self)
        }
    }
}
