import Diagnostics

extension Template {
    package struct Usage: Sendable {
        /// Of the variables that a template reads.
        package fileprivate(set) var names: Set<String> = []
        /// What those variables need.
        package fileprivate(set) var requirements: Set<String> = []
    }

    /// Refuses any name or partial that does not exist, even in a section that no page enters today.
    /// `shapes` describes the stack that `render` will be given.
    package func check(against shapes: [Shape], knownPartials: [String] = []) throws -> Usage {
        var check = NameCheck(template: self, knownPartials: knownPartials)
        try check.check(main.nodes, of: main, stack: shapes, including: [], depth: 0)
        return check.usage
    }
}

private struct NameCheck {
    /// Partials that each include another twice would otherwise take for ever.
    private static let maximumTags = 200_000

    let template: Template
    let knownPartials: [String]
    var usage = Template.Usage()
    var tagCount = 0

    mutating func check(
        _ nodes: [TemplateNode], of file: Template.File, stack: [Shape], including: [String], depth: Int
    )
        throws
    {
        tagCount += nodes.count
        guard tagCount < Self.maximumTags, depth <= TemplateParser.maximumDepth else {
            throw Failure.usage("\(file.name) and its partials are too long or nest too deep", remedy: "Simplify them.")
        }
        for node in nodes {
            switch node {
            case .text, .lineStart: break
            case .variable(let tag, _):
                guard let shape = try resolve(tag, in: file, stack: stack), shape.fields["plain"] == nil,
                    shape.fields["text"] == nil
                else { continue }
                throw Failure.usage(
                    "'\(tag.text)' cannot be printed as it is",
                    remedy: "Print one of its variables: \(shape.fields.keys.sorted().joined(separator: ", "))."
                ).located(in: "\(file.name):\(tag.line)")
            case .section(let tag, let isInverted, let children):
                let shape = try resolve(tag, in: file, stack: stack)
                let inner = stack + (isInverted ? [] : shape.map { [$0] } ?? [])
                try check(children, of: file, stack: inner, including: including, depth: depth + 1)
            case .partial(let tag, _):
                guard let partial = template.partials[tag.text] else {
                    let question = Suggestion.question(for: tag.text, among: knownPartials)
                    throw Failure.usage(
                        "there is no partial '\(tag.text)'", remedy: question.isEmpty ? "Remove the tag." : question
                    )
                    .located(in: "\(file.name):\(tag.line)")
                }
                guard !including.contains(tag.text) else { throw Template.endlessPartial(tag, in: file) }
                try check(partial.nodes, of: partial, stack: stack, including: including + [tag.text], depth: depth + 1)
            }
        }
    }

    private mutating func resolve(_ tag: TemplateNode.Tag, in file: Template.File, stack: [Shape]) throws -> Shape? {
        var candidates = stack
        var found: Shape?
        for name in tag.names {
            guard let field = candidates.compactMap({ $0.fields[name] }).last else {
                let question = Suggestion.question(for: name, among: candidates.flatMap(\.fields.keys))
                throw Failure.usage(
                    "there is no variable '\(tag.text)' here",
                    remedy: question.isEmpty ? "Remove '.\(name)'." : question
                ).located(in: "\(file.name):\(tag.line)")
            }
            usage.names.insert(name)
            usage.requirements.formUnion(field.requirements)
            found = field.shape()
            candidates = found.map { [$0] } ?? []
        }
        return found
    }
}
