import Commits
import Diagnostics
import GitObjects
import Platform
import Text

/// A running `git cat-file`, which is asked for one object at a time.
final class CatFile: ObjectStore {
    private static let kinds: [String: ObjectKind] = ["commit": .commit, "tree": .tree, "blob": .blob, "tag": .tag]

    private let process: Subprocess
    private var block = [UInt8](repeating: 0, count: 1 << 16)
    /// The part of `block` that has arrived and is not yet used.
    private var unread = 0..<0

    init(_ git: Git) throws {
        process = try git.start(["cat-file", "--batch=%(objecttype) %(objectsize)"], input: nil)
    }

    func object(_ id: ObjectID) throws -> GitObject? {
        do { try process.send([id].asLines) } catch is ClosedPipe { throw stopped() }
        let header = try line()
        let words = header.split(separator: " ").map(String.init)
        if words.last == "missing" { return nil }
        guard words.count == 2, let kind = Self.kinds[words[0]], let size = Int(words[1]), size >= 0 else {
            throw Git.failure(of: "cat-file", [header])
        }
        var content: [UInt8]? = size <= GitObject.sizeLimit ? [] : nil
        content?.reserveCapacity(size)
        var missing = size
        while missing > 0 {
            let part = try next(upTo: missing)
            content?.append(contentsOf: part)
            missing -= part.count
        }
        // Git sends the final line feed only once it has found the object sound.
        guard try line().isEmpty else { throw Git.failure(of: "cat-file", ["object \(id) is longer than it says"]) }
        return GitObject(kind: kind, content: content)
    }

    private func line() throws -> String {
        var bytes: ArraySlice<UInt8> = []
        while let byte = try next(upTo: 1).first, byte != .newline { bytes.append(byte) }
        return bytes.text
    }

    /// At least one byte.
    private func next(upTo count: Int) throws -> ArraySlice<UInt8> {
        if unread.isEmpty { unread = 0..<(try block.withUnsafeMutableBytes(process.output.read)) }
        guard !unread.isEmpty else { throw stopped() }
        let taken = unread.prefix(count)
        unread = unread.dropFirst(count)
        return block[taken]
    }

    private func stopped() -> Failure {
        Git.failure(of: "cat-file", process.wait().errorLines + ["its output is cut short"])
    }
}
