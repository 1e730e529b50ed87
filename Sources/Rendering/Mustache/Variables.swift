/// The names that a kind of value offers.
@usableFromInline package final class Shape: Sendable {
    package let name: String
    /// Nil for text and flags. The shapes are found on demand, since they may refer to each other.
    package let fields: [String: @Sendable () -> Shape?]

    fileprivate init(name: String, fields: [String: @Sendable () -> Shape?]) {
        self.name = name
        self.fields = fields
    }
}

/// How to get each variable of a model. Keep it in a `static let`: its table is never freed, so that threads can read
/// it without contending for a reference count.
@usableFromInline package struct Variables<Model>: Sendable, ExpressibleByDictionaryLiteral {
    @usableFromInline nonisolated(unsafe) let getters: UnsafeBufferPointer<(@Sendable (Model) -> TemplateValue)?>
    let shape: Shape

    @usableFromInline package init(dictionaryLiteral elements: (String, Variable<Model>)...) {
        shape = Shape(name: "\(Model.self)", fields: Dictionary(elements.map { ($0, $1.shape) }) { $1 })
        let numbers = elements.map { TemplateName($0.0).number }
        let table = UnsafeMutableBufferPointer<(@Sendable (Model) -> TemplateValue)?>.allocate(
            capacity: (numbers.max() ?? 0) + 1)
        table.initialize(repeating: nil)
        for (number, element) in zip(numbers, elements) { table[number] = element.1.get }
        getters = UnsafeBufferPointer(table)
    }

    @inlinable @inline(__always) func value(named name: TemplateName, of model: Model) -> TemplateValue? {
        name.number < getters.count ? getters[name.number]?(model) : nil
    }
}

@usableFromInline package struct Variable<Model>: Sendable {
    fileprivate let shape: @Sendable () -> Shape?
    fileprivate let get: @Sendable (Model) -> TemplateValue

    @usableFromInline init(
        shape: @escaping @Sendable () -> Shape? = { nil }, get: @escaping @Sendable (Model) -> TemplateValue
    ) {
        self.shape = shape
        self.get = get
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
