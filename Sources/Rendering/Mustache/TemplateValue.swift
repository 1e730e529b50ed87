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
    case object(TemplateObject)

    @inlinable package init<Context: TemplateContext>(_ context: Context) {
        self = .object(ModelObject(context, variables: Context.variables))
    }

    var isEmpty: Bool {
        switch self {
        case .nothing: true
        case .flag(let flag): !flag
        case .text(let text), .markup(let text): text.isEmpty
        case .list(let members): members.isEmpty
        case .number, .object: false
        }
    }

    var getters: Getters {
        switch self {
        case .object(let object): object.getters
        case .number: NumberParts.variables.getters
        default: Getters()
        }
    }

    @inline(__always) func value(named name: TemplateName) -> TemplateValue? {
        switch self {
        case .object(let object): object.getters.value(named: name, of: object)
        case .number(let number):
            getters.value(named: name, of: ModelObject(NumberParts(number: number), variables: NumberParts.variables))
        default: nil
        }
    }
}

/// A model of any type, with the way to get its variables.
@usableFromInline package class TemplateObject {
    @usableFromInline let getters: Getters

    @inlinable init(getters: Getters) { self.getters = getters }
}

@usableFromInline package final class ModelObject<Model>: TemplateObject {
    @usableFromInline let model: Model

    @inlinable package init(_ model: Model, variables: Variables<Model>) {
        self.model = model
        super.init(getters: variables.getters)
    }
}

/// A value whose variables are known beforehand, so that a template can be checked before anything is rendered.
@usableFromInline package protocol TemplateContext: SendableMetatype {
    static var variables: Variables<Self> { get }
}

extension TemplateContext {
    @usableFromInline package static var shape: Shape { variables.shape }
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
