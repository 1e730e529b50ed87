import CommitStore
import Diagnostics
import Fetching
import Platform
import Rendering
import Templates
import Text

/// The built-in templates, overridden file by file from a folder.
package final class TemplateSet: Sendable {
    final class Checked: Sendable {
        let template: Template
        /// What must be fetched for each commit that the template shows.
        let fields: [Field]
        /// Whether it shows something that any commit can change, such as a person's whole-history totals.
        let dependsOnOtherRows: Bool

        init(template: Template, usage: Template.Usage) {
            self.template = template
            fields = CommitEntity.usual.fields.filter { usage.requirements.contains($0.requirementOfCommit) }
            dependsOnOtherRows = usage.requirements.contains(Requirement.otherRows)
        }
    }

    private static let suffix = ".mustache"

    let digest: Digest
    package let warnings: [String]
    private let sources: [String: Template.Source]
    private let checked = Serialized<[String: Checked]>([:])

    /// Checks the folder's templates now, so that a misspelt name stops the run before anything is written.
    package init(overriddenFrom folder: String? = nil) throws {
        var sources = Dictionary(BuiltIn.site.map { ($0.key, (name: $0.key, text: $0.value)) }) { $1 }
        var added: Set<String> = []
        var warnings: [String] = []
        if let folder {
            guard Files.isFolder(folder) else {
                throw Failure.usage(
                    "there is no folder \(folder)", remedy: "'commitreport init --templates' writes one to start from.")
            }
            for name in Files.names(in: folder)
            where !name.hasPrefix(".") && (name.hasSuffix(Self.suffix) || sources[name] != nil) {
                let path = Files.join(folder, name)
                guard Files.path(path, isInside: folder) else {
                    throw Failure.usage(
                        "\(path) is a link out of its folder", remedy: "Replace it with a copy of the file.")
                }
                let text = try Files.text(at: path)
                guard name != SearchScript.fileName || text.contains(SearchScript.formatLine) else {
                    warnings.append("\(path) cannot read this version's index, so the built-in one is used. Delete it.")
                    continue
                }
                if sources[name] == nil { added.insert(name) }
                sources[name] = (path, text)
            }
        }
        self.sources = sources
        self.warnings = warnings
        digest = Digest(of: sources.sorted { $0.key < $1.key }.flatMap { [$0.key, $0.value.text] })
        guard let folder else { return }
        for page in PageKinds.all {
            added.subtract(try template(named: page.templateName).template.partialNames.map { $0 + Self.suffix })
        }
        if let unused = added.min() {
            throw Failure.usage(
                "\(Files.join(folder, unused)) is neither a page's template nor included by one",
                remedy: Suggestion.question(for: unused, among: [String](BuiltIn.site.keys)))
        }
    }

    /// Refuses a report's Markdown template if it names a variable that does not exist.
    package static func check(report source: Template.Source) throws { _ = try checked(report: source) }

    /// Each kind of value that templates can meet, with its variables. `others` are the contexts of exports' templates.
    package static func shapes(including others: [Shape]) -> [Shape] {
        var found: [Shape] = []
        var pending = [FrameView.shape, ReportDocument.shape] + PageKinds.all.map { $0.shape } + others
        while let shape = pending.popLast() {
            guard !found.contains(where: { $0 === shape }) else { continue }
            found.append(shape)
            pending += shape.fields.values.compactMap { $0.shape() }
        }
        return found
    }

    var assets: [(name: String, text: String)] {
        sources.filter { !$0.key.hasSuffix(Self.suffix) }.map { ($0.key, $0.value.text) }.sorted { $0.0 < $1.0 }
    }

    package func source(named name: String) -> Template.Source { sources[name] ?? (name, "") }

    func checkAll() throws { for kind in PageKinds.all { _ = try template(named: kind.templateName) } }

    func template(named name: String) throws -> Checked {
        try checked.update { checked in
            if let known = checked[name] { return known }
            let template = try Template(sources[name + Self.suffix] ?? (name, "")) { sources[$0 + Self.suffix] }
            let shapes = [FrameView.shape] + PageKinds.all.filter { $0.templateName == name }.map { $0.shape }
            let partials = sources.keys.filter { $0.hasSuffix(Self.suffix) }.map {
                String($0.dropLast(Self.suffix.count))
            }
            let result = Checked(
                template: template, usage: try template.check(against: shapes, knownPartials: partials))
            checked[name] = result
            return result
        }
    }

    static func checked(report source: Template.Source) throws -> Checked {
        let template = try Template(source)
        let usage = try template.check(against: [FrameView.shape, ReportDocument.shape])
        if let name = usage.names.sorted().first(where: { $0.hasSuffix("HTML") }) {
            throw Failure.usage(
                "\(source.name): '\(name)' is HTML, and a report's template is Markdown",
                remedy: "Use subject, body or message.")
        }
        return Checked(template: template, usage: usage)
    }
}
