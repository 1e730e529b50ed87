import Commits
import Fetching
import Rendering

/// A view whose plain variables are an entity's attributes, so that a new attribute needs no line in the site.
protocol RecordView: TemplateContext {
    var record: Record? { get }
    var zone: Zone { get }
}

enum Requirement {
    /// Needed by a variable that any commit can change, so that a page which shows it depends on everything.
    static let otherRows = "other rows"
}

extension RecordView {
    /// A variable for each attribute that lies directly behind `prefix`. Each needs its key path to be fetched.
    static func plainVariables(of entity: Entity, behind prefix: String = "") -> [(String, Variable<Self>)] {
        entity.fields.compactMap { field in
            let keyPath = field.attribute.keyPath
            let name = keyPath.dropFirst(prefix.count)
            guard keyPath.hasPrefix(prefix), !name.contains("."), !name.contains("@") else { return nil }
            let variable = variable(for: field).needing("\(entity.name): \(keyPath)")
            return (
                String(name), field.attribute.dependsOnOtherRows ? variable.needing(Requirement.otherRows) : variable
            )
        }
    }

    private static func variable(for field: Field) -> Variable<Self> {
        switch field.attribute.kind {
        case .text: .text { $0.record?[field].text }
        case .number: .number { $0.record?[field].integer }
        case .flag: .flag { $0.record?[field].integer == 1 }
        case .date: .object { view in view.record?[field].integer.map { Moment(time: $0, zone: view.zone) } }
        }
    }
}

extension Variable {
    /// For a variable that reads these fields of a commit's record.
    func needing(_ fields: Field...) -> Self { fields.reduce(self) { $0.needing($1.requirementOfCommit) } }
}

extension Field {
    var requirementOfCommit: String { "a commit: " + attribute.keyPath }
}
