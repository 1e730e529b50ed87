import Commits
import Diagnostics

/// The kind and content of one git object.
package struct GitObject: Equatable, Sendable {
    /// Git takes a larger blob for binary, so nothing needs its content.
    package static let sizeLimit = 512 << 20

    package let kind: ObjectKind
    /// Nil for an object that is larger than `sizeLimit`.
    package let content: [UInt8]?

    package init(kind: ObjectKind, content: [UInt8]?) {
        self.kind = kind
        self.content = content
    }
}

/// Whatever can answer "give me this object". It serves one thread at a time.
///
/// Commits, trees and their comparison are built on this one method, and do not know who supplies the bytes:
///
///     let commit = try store.commit(tip)
///     let readme = try store.entry(at: Array("README.md".utf8), in: commit.tree)
package protocol ObjectStore: AnyObject {
    /// Nil if the store has no such object. Throws if it has one that is damaged.
    func object(_ id: ObjectID) throws -> GitObject?
}

extension ObjectStore {
    /// The content of a blob that must exist; nil if it is larger than `GitObject.sizeLimit`.
    package func blob(_ id: ObjectID) throws -> [UInt8]? { try required(id, .blob).content }

    /// The content of an object that must exist and be of this kind.
    package func content(of id: ObjectID, _ kind: ObjectKind) throws -> [UInt8] {
        guard let content = try required(id, kind).content else { throw Failure.damage("\(kind) \(id) is too large") }
        return content
    }

    private func required(_ id: ObjectID, _ kind: ObjectKind) throws -> GitObject {
        guard let object = try object(id) else { throw Failure.damage("the clone lacks \(kind) \(id)") }
        guard object.kind == kind else { throw Failure.damage("\(id) is a \(object.kind), not a \(kind)") }
        return object
    }
}

extension Failure {
    /// Something is wrong with a repository's objects.
    static func damage(_ cause: String) -> Failure {
        Failure(cause, remedy: "Check the clone with 'git fsck', or clone it again. What was read so far is kept.")
    }
}
