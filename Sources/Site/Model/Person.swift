import CommitStore
import Text

/// Someone with a page: an author or a co-author of a selected commit.
final class Person: Shown {
    private static let hueCount: UInt = 360
    private static let longestNameForInitials = 100

    let record: PersonRecord
    let path: String
    let nameDigest: Digest
    /// Of the first word and the last.
    let initials: String

    init(_ record: PersonRecord) {
        self.record = record
        path = Address.author(record.name)
        nameDigest = Digest(of: [record.name])
        initials = Self.initials(of: record.name)
    }

    var id: PersonID { record.id }
    var name: String { record.name.isEmpty ? "(no name)" : record.name }
    var hue: String { String(nameDigest.value.magnitude % Self.hueCount) }

    static func precedes(_ left: Person, _ right: Person) -> Bool {
        left.record.lowercaseName == right.record.lowercaseName
            ? left.record.name.precedes(right.record.name)
            : left.record.lowercaseName.precedes(right.record.lowercaseName)
    }

    func add(to fingerprint: inout Digest) {
        fingerprint.add(nameDigest.value)
        fingerprint.add(record.isBot)
    }

    private static func initials(of name: String) -> String {
        let words = name.prefix(longestNameForInitials).prefix { $0 != "@" }.split(separator: " ")
        let letters = words.compactMap { $0.first(where: \.isLetter) }
        guard let first = letters.first else { return name.first.map(String.init) ?? "?" }
        return String([first] + letters.dropFirst().suffix(1)).uppercased()
    }
}
