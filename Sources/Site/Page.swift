import Rendering
import Text

/// Something that a page shows, which can say when it has changed.
protocol Shown: Sendable {
    func add(to fingerprint: inout Digest)
}

/// A kind of page: its template's variables, and which pages of it a site has. `PageKinds.all` lists them.
protocol PageKind: TemplateContext {
    static var templateName: String { get }
    /// The folder at the top of the site that its pages lie in, or under.
    static var folder: String? { get }
    /// With a name, its first page is in the site's navigation.
    static var navigationName: String? { get }
    static func pages(in model: SiteModel) -> [Page]
}

extension PageKind {
    static var folder: String? { nil }
    static var navigationName: String? { nil }
}

/// One page of the site, with a summary of everything that it shows.
///
/// A page is made from its kind's initializer and the values to pass to it:
///
///     Page(at: location, DayPage.init, showing: day, commits)
///
/// The initializer gets nothing else that can change from night to night, and those values give the fingerprint. So when
/// a commit lands on 21 August, that day's page is rendered again and 3 March's is left alone, and a dependency is stated
/// once. Through `commits.table`, a page may read only what belongs to those commits, which their digests cover. A page
/// about the whole site shows the `SiteModel` itself.
struct Page: Sendable {
    enum Content {
        case template(name: String, context: @Sendable (ViewFactory) throws -> TemplateValue)
        /// For a file that is data, such as a part of the search index.
        case data(@Sendable (AddressMask, TextBuffer) throws -> Void)
    }

    let location: PageLocation
    let content: Content
    private(set) var fingerprint = Digest()

    /// `make` must be an initializer, not a closure, which could read values that it was not given.
    init<Kind: PageKind, each Value: Shown>(
        at location: PageLocation, _ make: @escaping @Sendable (ViewFactory, repeat each Value) throws -> Kind,
        showing values: repeat each Value
    ) {
        self.location = location
        content = .template(name: Kind.templateName) { views in TemplateValue(try make(views, repeat each values)) }
        location.add(to: &fingerprint)
        for value in repeat each values { value.add(to: &fingerprint) }
    }

    /// `write` must be a static function, for the same reason.
    init<Value: Shown>(
        dataAt path: String, _ write: @escaping @Sendable (Value, AddressMask, TextBuffer) throws -> Void,
        showing value: Value
    ) {
        location = PageLocation(path, title: "")
        content = .data { try write(value, $0, $1) }
        value.add(to: &fingerprint)
    }
}

extension Int: Shown {
    func add(to fingerprint: inout Digest) { fingerprint.add(self) }
}

extension String: Shown {
    func add(to fingerprint: inout Digest) { fingerprint.add(self) }
}

extension Range<Int>: Shown {
    func add(to fingerprint: inout Digest) { [lowerBound, upperBound].add(to: &fingerprint) }
}

extension Optional: Shown where Wrapped: Shown {
    func add(to fingerprint: inout Digest) {
        fingerprint.add(self == nil)
        self?.add(to: &fingerprint)
    }
}

extension Array: Shown where Element: Shown {
    func add(to fingerprint: inout Digest) {
        fingerprint.add(count)
        for element in self { element.add(to: &fingerprint) }
    }
}
