import Commits
import Text

extension Clone {
    /// What each of these commits and its copies are known by. One that the clone lacks is left out.
    package func copyKeys(of hashes: [ObjectID]) throws -> [ObjectID: CopyKey] {
        guard !hashes.isEmpty else { return [:] }
        let arguments = [
            "log", "--no-walk=unsorted", "--ignore-missing", "--stdin", "-z", "--encoding=UTF-8", "--no-color",
            "--no-notes",
            "--format=%H%n%at%n%ae%n%B", "--",
        ]
        let input = Array(hashes.map { "\($0)\n" }.joined().utf8)
        var keys: [ObjectID: CopyKey] = [:]
        for record in try git.run(arguments, input: input).split(separator: 0) {
            let fields = record.split(separator: .newline, maxSplits: 3, omittingEmptySubsequences: false).map(\.text)
            guard fields.count == 4, let hash = ObjectID(fields[0]) else { continue }
            keys[hash] = CopyKey(
                address: fields[2].folded(), authorTime: Int(fields[1]), subject: Message(fields[3]).subject)
        }
        return keys
    }
}
