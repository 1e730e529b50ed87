import Commits
import Diagnostics
import Text

/// A commit as git stores it: header lines, an empty line and the message.
package struct CommitObject {
    package let id: ObjectID
    package let tree: ObjectID
    package private(set) var parents: [ObjectID] = []
    /// From the first header line after the parents to the end.
    private let rest: ArraySlice<UInt8>

    package init(id: ObjectID, content: [UInt8]) throws {
        var rest = content[...]
        guard let tree = rest.takeHeader("tree ").flatMap({ ObjectID($0) }) else { throw Self.malformed(id) }
        while let digits = rest.takeHeader("parent ") {
            guard let parent = ObjectID(digits) else { throw Self.malformed(id) }
            parents.append(parent)
        }
        self.id = id
        self.tree = tree
        self.rest = rest
    }

    /// The committer's date, where it is well formed.
    package var time: Int? {
        var rest = rest
        _ = rest.takeHeader("author ")
        return rest.takeHeader("committer ").flatMap(SignatureLine.init)?.time
    }

    /// The commit without its `changes`. Nil unless it has the form that git writes today, in UTF-8, since how an odd
    /// one reads is for git to say.
    package var ordinaryCommit: Commit? {
        var rest = rest
        guard rest.position(of: 0, from: rest.startIndex) == nil,
            let author = rest.takeHeader("author ").flatMap(SignatureLine.init),
            let committer = rest.takeHeader("committer ").flatMap(SignatureLine.init)
        else { return nil }
        while rest.first != .newline {
            guard !rest.begins(with: "encoding "), !rest.begins(with: "author "), !rest.begins(with: "committer "),
                rest.takeHeader("") != nil
            else { return nil }
        }
        return Commit(
            hash: id, parents: parents, author: author.signature, committer: committer.signature,
            message: rest.dropFirst().text, changes: nil)
    }

    private static func malformed(_ id: ObjectID) -> Failure { .damage("commit \(id) is malformed") }
}

extension ObjectStore {
    package func commit(_ id: ObjectID) throws -> CommitObject {
        try CommitObject(id: id, content: content(of: id, .commit))
    }

    /// When an annotated tag was made; nil if it does not say.
    package func dateOfTag(_ id: ObjectID) throws -> Int? {
        guard let tag = try object(id), tag.kind == .tag, var rest = tag.content?[...] else { return nil }
        while let line = rest.takeHeader(""), !line.isEmpty {
            if line.begins(with: "tagger ") { return SignatureLine(line)?.signature.time }
        }
        return nil
    }
}

extension ArraySlice<UInt8> {
    fileprivate func begins(with word: StaticString) -> Bool {
        count >= word.utf8CodeUnitCount
            && (0..<word.utf8CodeUnitCount).allSatisfy { self[startIndex + $0] == word.utf8Start[$0] }
    }

    /// If the first line begins with `name`, removes that line and returns the rest of it.
    fileprivate mutating func takeHeader(_ name: StaticString) -> ArraySlice<UInt8>? {
        guard begins(with: name), let end = position(of: .newline, from: startIndex) else { return nil }
        defer { self = self[(end + 1)...] }
        return self[(startIndex + name.utf8CodeUnitCount)..<end]
    }
}
