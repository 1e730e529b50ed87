import Platform

/// A name in a template, as a number, so that looking it up is indexing an array.
@usableFromInline package struct TemplateName: Hashable, Sendable {
    private static let numbers = Serialized<[String: Int]>([:])

    @usableFromInline let number: Int

    package init(_ text: String) {
        number = Self.numbers.update { numbers in
            numbers[text] = numbers[text] ?? numbers.count
            return numbers[text] ?? 0
        }
    }

    /// What an object prints as.
    static let ownText = TemplateName("text")
}

@usableFromInline package enum TemplateValue {
    case nothing
    case flag(Bool)
    case text(String)
    /// Already HTML.
    case markup(String)
    case number(Int)
    case list([TemplateValue])
    case object(any TemplateObject)

    @inlinable package init(_ context: some TemplateContext) { self = .object(ContextObject(context)) }

    var isEmpty: Bool {
        switch self {
        case .nothing: true
        case .flag(let flag): !flag
        case .text(let text), .markup(let text): text.isEmpty
        case .list(let members): members.isEmpty
        case .number, .object: false
        }
    }

    @inline(__always) func value(named name: TemplateName) -> TemplateValue? {
        switch self {
        case .object(let object): object.value(named: name)
        case .number(let number): NumberParts.variables.value(named: name, of: NumberParts(number: number))
        default: nil
        }
    }
}

@usableFromInline package protocol TemplateObject: AnyObject {
    func value(named name: TemplateName) -> TemplateValue?
}

/// A value whose variables are known beforehand, so that a template can be checked before anything is rendered.
@usableFromInline package protocol TemplateContext: SendableMetatype {
    static var variables: Variables<Self> { get }
}

extension TemplateContext {
    @usableFromInline package static var shape: Shape { variables.shape }
}

@usableFromInline final class ContextObject<Context: TemplateContext>: TemplateObject {
    @usableFromInline let context: Context

    @inlinable init(_ context: Context) { self.context = context }

    @inlinable func value(named name: TemplateName) -> TemplateValue? {
        Context.variables.value(named: name, of: context)
    }
}

/// A number prints as `1,234`, and offers `{{count.plain}}` and the `{{count.s}}` of "commits".
@usableFromInline struct NumberParts: TemplateContext {
    let number: Int

    @usableFromInline static let variables: Variables<Self> = [
        "plain": .text { String($0.number) },
        "s": .text { $0.number == 1 ? "" : "s" },
        "isZero": .flag { $0.number == 0 },
    ]
}
