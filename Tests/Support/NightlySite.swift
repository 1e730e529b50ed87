import CommitStore
import Commits
import Fetching
import Site
import SiteOutput

/// A store and a site's folder that are kept from build to build, without the command line.
struct NightlySite {
    let sandbox: Sandbox
    let store: Store
    var scope = Scope([])
    var options = SiteOptions()
    var request = FetchRequest(groupedBy: [SortKey("author")])
    var zone = Zone.utc
    var templates: TemplateSet
    private var sources: [MemorySource] = []

    init() throws {
        (sandbox, templates) = (try Sandbox(), try TemplateSet())
        store = try Store(path: sandbox.path("store"))
    }

    mutating func select(_ predicate: String) throws {
        (request.predicate, options.selection) = (try FetchPredicate(predicate), [predicate])
    }

    mutating func sync(_ sources: [MemorySource]) throws {
        (self.sources, scope.repositories) = (sources, sources.map(\.identity))
        try store.sync(sources, scope: scope)
    }

    func build() throws { try build("nightly", from: store) }

    /// The files in which the site differs from one that a new store builds in `folder`.
    func differences(fromWholeBuildIn folder: String = "empty") throws -> [String] {
        let fresh = try Store(path: Store.inMemory)
        try fresh.sync(sources, scope: scope)
        try build(folder, from: fresh)
        let (nightly, whole) = (try sandbox.files(in: "nightly"), try sandbox.files(in: folder))
        return Set(nightly.keys).union(whole.keys).filter { nightly[$0] != whole[$0] }.sorted()
    }

    private func build(_ name: String, from store: Store) throws {
        let query = try query(request)
        let site = Site(query: query, options: options, templates: templates)
        let folder = try SiteFolder(at: sandbox.path(name)) {}
        _ = try store.deriveAndRead(scope, in: zone) { snapshot in
            try site.update(folder, from: snapshot, results: { try snapshot.fetch(query.plan) }, progress: { _, _ in })
        }
    }
}
