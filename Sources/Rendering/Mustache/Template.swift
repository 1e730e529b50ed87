import Diagnostics
import Text

/// A parsed Mustache template, with the partials that it needs.
package struct Template: Sendable {
    /// A template's text, and what messages call it.
    package typealias Source = (name: String, text: String)

    /// Writes a text value. `isRaw` is true in `{{{triple}}}` and `{{&ampersand}}` tags.
    package typealias TextWriter = (_ text: String, _ isRaw: Bool, _ output: TextBuffer) -> Void

    struct File: Sendable {
        let name: String
        let nodes: [TemplateNode]
    }

    let main: File
    let partials: [String: File]
    private let program: TemplateProgram

    package init(_ source: Source, partial load: (String) throws -> Source? = { _ in nil }) throws {
        main = File(name: source.name, nodes: try TemplateParser.parse(source.text, named: source.name))
        var pending = main.nodes
        var partials = [String: File]()
        while let node = pending.popLast() {
            if case .section(_, _, let children) = node { pending += children }
            guard case .partial(let tag, _) = node, partials[tag.text] == nil, let source = try load(tag.text) else {
                continue
            }
            let nodes = try TemplateParser.parse(source.text, named: source.name)
            partials[tag.text] = File(name: source.name, nodes: nodes)
            pending += nodes
        }
        self.partials = partials
        program = TemplateProgram(main: main, partials: partials)
    }

    package var partialNames: Set<String> { Set(partials.keys) }

    /// As the specification says, a name that no value on `stack` has renders as nothing; `check` is what refuses it.
    package func render(_ stack: [TemplateValue], to output: TextBuffer, writingText: @escaping TextWriter) throws {
        try TemplateRun.run(program, on: stack, to: output, writeText: writingText)
    }

    static func endlessPartial(_ tag: TemplateNode.Tag, in file: File) -> Failure {
        Failure.usage("the partial '\(tag.text)' includes itself", remedy: "Remove {{> \(tag.text)}} there.")
            .located(in: "\(file.name):\(tag.line)")
    }
}
