import Diagnostics
import Text

/// A template and its partials as one flat list of plain values. Threads that walked a shared tree of objects would
/// spend most of their time on its reference counts.
struct TemplateProgram: Sendable {
    fileprivate enum Step {
        /// A range of `text`.
        case text(Range<Int>)
        case lineStart
        /// Each has a range of `names`. A section's body runs up to the step `end`.
        case variable(Range<Int>, isRaw: Bool)
        case section(Range<Int>, isInverted: Bool, end: Int)
        /// An index into `calls`.
        case partial(Int)
    }

    fileprivate var steps: [Step] = []
    fileprivate var text: [UInt8] = []
    fileprivate var names: [TemplateName] = []
    fileprivate var calls: [(file: Int, indentation: String?, whenEndless: Failure)] = []
    /// The steps of each file; the first is the template itself.
    fileprivate var files: [Range<Int>] = []
    /// Text may join the step before it only from here on, since a section's edge lies before.
    private var firstOpenStep = 0

    init(main: Template.File, partials: [String: Template.File]) {
        let order = partials.keys.sorted()
        let all = [main] + order.compactMap { partials[$0] }
        let isIndented = all.contains { Self.indentsPartial($0.nodes) }
        for file in all {
            let start = steps.count
            add(file.nodes, of: file, order: order, isIndented: isIndented)
            files.append(start..<steps.count)
        }
    }

    private mutating func add(_ nodes: [TemplateNode], of file: Template.File, order: [String], isIndented: Bool) {
        firstOpenStep = steps.count
        defer { firstOpenStep = steps.count }
        for node in nodes {
            switch node {
            case .text(let literal):
                var start = text.count
                if steps.count > firstOpenStep, case .text(let before) = steps.last {
                    start = before.lowerBound
                    steps.removeLast()
                }
                text += literal.utf8
                steps.append(.text(start..<text.count))
            case .lineStart: if isIndented { steps.append(.lineStart) }
            case .variable(let tag, let isRaw): steps.append(.variable(addNames(of: tag), isRaw: isRaw))
            case .section(let tag, let isInverted, let children):
                let position = steps.count
                steps.append(.lineStart)
                add(children, of: file, order: order, isIndented: isIndented)
                steps[position] = .section(addNames(of: tag), isInverted: isInverted, end: steps.count)
            case .partial(let tag, let indentation):
                guard let index = order.firstIndex(of: tag.text) else { continue }
                steps.append(.partial(calls.count))
                calls.append((index + 1, indentation, Template.endlessPartial(tag, in: file)))
            }
        }
    }

    private mutating func addNames(of tag: TemplateNode.Tag) -> Range<Int> {
        names += tag.names.map(TemplateName.init)
        return names.count - tag.names.count..<names.count
    }

    private static func indentsPartial(_ nodes: [TemplateNode]) -> Bool {
        nodes.contains { node in
            switch node {
            case .partial(_, let indentation): indentation?.isEmpty == false
            case .section(_, _, let children): indentsPartial(children)
            default: false
            }
        }
    }
}

/// One rendering of a program.
struct TemplateRun {
    private let steps: UnsafeBufferPointer<TemplateProgram.Step>
    private let text: UnsafeBufferPointer<UInt8>
    private let names: UnsafeBufferPointer<TemplateName>
    private let program: TemplateProgram
    private let output: TextBuffer
    private let writeText: Template.TextWriter
    /// The getters stand beside each value, so that passing over a level touches no object.
    private var stack: [(value: TemplateValue, getters: Getters)]

    static func run(
        _ program: TemplateProgram, on stack: [TemplateValue], to output: TextBuffer,
        writeText: @escaping Template.TextWriter
    ) throws {
        try program.steps.withUnsafeBufferPointer { steps in
            try program.text.withUnsafeBufferPointer { text in
                try program.names.withUnsafeBufferPointer { names in
                    var run = TemplateRun(
                        steps: steps, text: text, names: names, program: program, output: output, writeText: writeText,
                        stack: stack.map { ($0, $0.getters) })
                    try run.run(program.files[0], indentation: "", depth: 0)
                }
            }
        }
    }

    private mutating func run(_ range: Range<Int>, indentation: String, depth: Int) throws {
        var position = range.lowerBound
        while position < range.upperBound {
            let step = steps[position]
            position += 1
            switch step {
            case .text(let range): output.append(raw: text.extracting(range))
            case .lineStart: output.append(indentation)
            case .variable(let names, let isRaw): write(value(at: names), isRaw: isRaw)
            case .section(let names, let isInverted, let end):
                let value = value(at: names)
                let body = position..<end
                position = end
                guard value.isEmpty == isInverted else { continue }
                if isInverted {
                    try run(body, indentation: indentation, depth: depth + 1)
                } else if case .list(let members) = value {
                    for member in members { try run(body, with: member, indentation: indentation, depth: depth) }
                } else {
                    try run(body, with: value, indentation: indentation, depth: depth)
                }
            case .partial(let call):
                guard depth < TemplateParser.maximumDepth else { throw program.calls[call].whenEndless }
                let inner = program.calls[call].indentation.map { indentation + $0 } ?? ""
                try run(program.files[program.calls[call].file], indentation: inner, depth: depth + 1)
            }
        }
    }

    private mutating func run(_ body: Range<Int>, with value: consuming TemplateValue, indentation: String, depth: Int)
        throws
    {
        let getters = value.getters
        stack.append((value, getters))
        try run(body, indentation: indentation, depth: depth + 1)
        stack.removeLast()
    }

    @inline(__always) private func value(at path: Range<Int>) -> TemplateValue {
        guard let first = path.first else { return stack.last?.value ?? .nothing }
        var level = stack.count - 1
        while level >= 0, !stack[level].getters.has(names[first]) { level -= 1 }
        guard level >= 0, var value = stack[level].value.value(named: names[first]) else { return .nothing }
        for next in path.dropFirst() { value = value.value(named: names[next]) ?? .nothing }
        return value
    }

    private func write(_ value: TemplateValue, isRaw: Bool) {
        switch value {
        case .text(let text): writeText(text, isRaw, output)
        case .markup(let markup): output.append(markup)
        case .number(let number):
            (0..<1000).contains(number) ? output.append(number: number) : output.append(number.grouped)
        case .flag(let flag): output.append(String(flag))
        case .object: write(value.value(named: .ownText) ?? .nothing, isRaw: isRaw)
        case .nothing, .list: break
        }
    }
}
