/// The names that a kind of value offers.
@usableFromInline package final class Shape: Sendable {
    package struct Field: Sendable {
        /// Nil for text and flags. It is found on demand, since shapes may refer to each other.
        package let shape: @Sendable () -> Shape?
        let requirements: [String]
    }

    package let name: String
    package let fields: [String: Field]

    fileprivate init(name: String, fields: [String: Field]) {
        self.name = name
        self.fields = fields
    }
}

/// A table by name. It is never freed, so that threads can read it without contending for a reference count.
@usableFromInline package struct Getters: Sendable {
    @usableFromInline typealias Getter = @Sendable (TemplateObject) -> TemplateValue

    /// A bare function in a collection would be wrapped in a counted box.
    fileprivate struct Entry {
        let get: Getter
    }

    private nonisolated(unsafe) let table: UnsafeMutableBufferPointer<Entry?>

    init() { table = UnsafeMutableBufferPointer(start: nil, count: 0) }

    fileprivate init(_ entries: [(name: TemplateName, entry: Entry)]) {
        table = .allocate(capacity: (entries.map(\.name.number).max() ?? 0) + 1)
        table.initialize(repeating: nil)
        for (name, entry) in entries { table[name.number] = entry }
    }

    @inline(__always) func has(_ name: TemplateName) -> Bool { name.number < table.count && table[name.number] != nil }

    @inline(__always) func value(named name: TemplateName, of object: TemplateObject) -> TemplateValue? {
        name.number < table.count ? table[name.number]?.get(object) : nil
    }
}

/// How to get each variable of a model. Keep it in a `static let`, since it is never freed.
@usableFromInline package struct Variables<Model>: Sendable, ExpressibleByDictionaryLiteral {
    @usableFromInline let getters: Getters
    private let retainedShape: Unmanaged<Shape>

    var shape: Shape { retainedShape.takeUnretainedValue() }

    @usableFromInline package init(dictionaryLiteral elements: (String, Variable<Model>)...) { self.init(elements) }

    /// A variable in `own` replaces one of its name in `inherited`.
    package init(_ inherited: [(String, Variable<Model>)], adding own: KeyValuePairs<String, Variable<Model>>) {
        self.init(inherited + own.map { ($0, $1) })
    }

    package init(_ elements: [(String, Variable<Model>)]) {
        let fields = Dictionary(elements.map { ($0, Shape.Field(shape: $1.shape, requirements: $1.requirements)) }) {
            $1
        }
        retainedShape = .passRetained(Shape(name: "\(Model.self)", fields: fields))
        getters = Getters(elements.map { (TemplateName($0), Getters.Entry(get: $1.get)) })
    }
}

@usableFromInline package struct Variable<Model>: Sendable {
    fileprivate let shape: @Sendable () -> Shape?
    fileprivate let get: Getters.Getter
    fileprivate var requirements: [String] = []

    /// Names what must be loaded before the variable is read. Checking a template collects these.
    package func needing(_ requirements: String...) -> Self {
        var variable = self
        variable.requirements += requirements
        return variable
    }

    @usableFromInline init(shape: @escaping @Sendable () -> Shape?, ofObject get: @escaping Getters.Getter) {
        self.shape = shape
        self.get = get
    }

    @inlinable @inline(__always) package init(
        shape: @escaping @Sendable () -> Shape? = { nil }, get: @escaping @Sendable (Model) -> TemplateValue
    ) {
        // Only a `ModelObject` of this type is ever paired with these variables.
        self.init(shape: shape, ofObject: { get(unsafeDowncast($0, to: ModelObject<Model>.self).model) })
    }

    @inlinable @inline(__always)
    package static func text(_ get: @escaping @Sendable (Model) -> String?) -> Self {
        Self { get($0).map(TemplateValue.text) ?? .nothing }
    }

    @inlinable @inline(__always)
    package static func markup(_ get: @escaping @Sendable (Model) -> String?) -> Self {
        Self { get($0).map(TemplateValue.markup) ?? .nothing }
    }

    @inlinable @inline(__always)
    package static func flag(_ get: @escaping @Sendable (Model) -> Bool) -> Self { Self { .flag(get($0)) } }

    @inlinable @inline(__always)
    package static func number(_ get: @escaping @Sendable (Model) -> Int?) -> Self {
        Self(shape: { NumberParts.shape }, get: { get($0).map(TemplateValue.number) ?? .nothing })
    }

    @inlinable @inline(__always)
    package static func object<Child: TemplateContext>(_ get: @escaping @Sendable (Model) -> Child?) -> Self {
        Self(shape: { Child.shape }, get: { if let child = get($0) { TemplateValue(child) } else { .nothing } })
    }

    @inlinable @inline(__always)
    package static func list<Child: TemplateContext>(_ get: @escaping @Sendable (Model) -> [Child]) -> Self {
        Self(shape: { Child.shape }, get: { .list(get($0).map { TemplateValue($0) }) })
    }
}
