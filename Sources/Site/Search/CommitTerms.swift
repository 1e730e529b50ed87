import CommitStore
import Fetching
import Rendering
import Text

/// Everything by which some commits can be found. They are numbered from the oldest.
///
/// Beside words there are terms for the filters, which begin with a colon as no word does: `:author Ada`, `:merge`.
struct CommitTerms {
    private enum Fields {
        static let sha = CommitEntity.usual.field("sha")
        static let subject = CommitEntity.usual.field("subject")
        static let message = CommitEntity.usual.field("message")
        static let type = CommitEntity.usual.field("type")
        static let team = CommitEntity.usual.field("author.team")
        static let pullRequest = CommitEntity.usual.field("change.pullRequest")
        static let path = CommitEntity.usual.field("files.path")
        static let all = [sha, subject, message, type, team, pullRequest, path]
    }

    private static let commitsPerRead = 512
    private static let hashLength = 12
    private static let wordsForFixes = Set(
        ["", "bug", "hot"].flatMap { start in ["fix", "fixes", "fixed", "fixing"].map { start + $0 } })

    private(set) var table = TermTable()
    private(set) var types: Set<ExactText> = []
    private(set) var teams: Set<ExactText> = []
    private var scanner = TermScanner()
    private let mask: AddressMask

    init(of commits: CommitList, mask: AddressMask) throws {
        self.mask = mask
        for end in stride(from: commits.count, to: 0, by: -Self.commitsPerRead) {
            let indices = Array(commits.indices[max(0, end - Self.commitsPerRead)..<end].reversed())
            for (index, record) in zip(indices, try commits.table.records(of: indices, with: Fields.all)) {
                add(record)
                add(index, of: commits.table)
                table.endCommit()
            }
        }
    }

    private mutating func add(_ record: Record) {
        addWords(of: Self.withoutBracketedAddresses(record[Fields.message].text ?? ""))
        // The sign keeps a hash from being taken for a word, and leaves it in the shard that the word would be in.
        table.add((record[Fields.sha].text ?? "").bytes.prefix(Self.hashLength).text + "#")
        if let number = record[Fields.pullRequest].integer { table.add(String(number)) }
        if Self.namesFix(record[Fields.subject].text ?? "") { table.add(":fix") }
        for file in record.members(at: Fields.path) {
            guard let path = file[Fields.path].text else { continue }
            addWords(of: path)
            addFilter(":path ", path)
        }
        if let type = record[Fields.type].text { types.insert(ExactText(addFilter(":type ", type))) }
        if let team = record[Fields.team].text { teams.insert(ExactText(addFilter(":team ", team))) }
    }

    private mutating func add(_ index: CommitIndex, of commits: CommitTable) {
        if let author = commits.author(of: index) {
            addWords(of: author.record.name)
            addFilter(":author ", author.name)
        }
        if let release = commits.release(of: index) { addFilter(":release ", release.record.name) }
        if let day = commits.days[index] { addFilter(":day ", day.description) }
        if commits.commits[index].isMerge { table.add(":merge") }
    }

    private mutating func addWords(of text: String) {
        scanner.forEachTerm(in: mask.isOff ? text.maskingAddresses : mask.applied(to: text)) { table.add($1, of: $0) }
    }

    /// Returns the value as the site shows it.
    @discardableResult private mutating func addFilter(_ name: String, _ value: String) -> String {
        let shown = mask.applied(to: value)
        table.add(String(joining: name, shown))
        return shown
    }

    private static func namesFix(_ subject: String) -> Bool {
        let lowered = subject.lowercasedASCII
        return lowered.contains(bytesOf: "fix")
            && lowered.bytes.split { !$0.isAlphanumeric && $0 != .ascii("_") }.contains {
                wordsForFixes.contains($0.text)
            }
    }

    /// Without each `<…@…>` that has no space in it, whether or not it reads as an address.
    private static func withoutBracketedAddresses(_ message: String) -> String {
        guard message.contains(byte: .ascii("@")) else { return message }
        var bytes = message.bytes
        var searched = 0
        while let start = bytes.position(of: .ascii("<"), from: searched) {
            searched = bytes.skipping(from: start + 1) { !$0.isWhitespace && $0 != .ascii(">") && $0 != .ascii("<") }
            guard bytes[padded: searched] == .ascii(">"), bytes[start..<searched].contains(.ascii("@")) else {
                continue
            }
            for index in start..<searched { bytes[index] = .space }
        }
        return bytes.text
    }
}
