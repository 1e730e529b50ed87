import Commits
import Fetching
import Site

@testable import CommitStore

/// A store and a site's folder that are kept from build to build, without the command line.
struct NightlySite {
    enum Planning {
        /// The whole selection was never fetched.
        case continued
        case whole
    }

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

    @discardableResult func build() throws -> Planning { try build("nightly", from: store) }

    /// The files in which the site differs from one that a new store builds in `folder`.
    func differences(fromWholeBuildIn folder: String = "empty") throws -> [String] {
        let fresh = try Store(path: Store.inMemory)
        try fresh.sync(sources, scope: scope)
        _ = try build(folder, from: fresh)
        let (nightly, whole) = (try sandbox.files(in: "nightly"), try sandbox.files(in: folder))
        return Set(nightly.keys).union(whole.keys).filter { nightly[$0] != whole[$0] }.sorted()
    }

    private func build(_ name: String, from store: Store) throws -> Planning {
        let (plan, folder) = (try plan(request), try SiteFolder(at: sandbox.path(name)) {})
        var planning = Planning.continued
        _ = try store.read(scope, in: zone) { snapshot in
            func results() throws -> FetchResults {
                planning = .whole
                return try snapshot.fetch(plan)
            }
            return try Site(plan: plan, options: options, templates: templates)
                .update(folder, from: snapshot, results: results) { _, _ in }
        }
        return planning
    }
}

extension Store {
    var passCount: Int { get throws { try connection.use { try $0.int("SELECT pass FROM derivation") ?? 0 } } }
}
