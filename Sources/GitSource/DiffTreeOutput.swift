import Commits
import Diagnostics
import Text

/// A changed file as git lists it, before its lines are counted.
struct RawChange {
    struct Side: Equatable {
        let object: ObjectID
        let isSubmodule: Bool
    }

    var file: FileChange
    /// Nil where the file was added or deleted.
    let old: Side?
    let new: Side?
}

/// Parses what `git diff-tree` prints for `arguments`. Only NUL separates safely, so fields are taken by position.
struct DiffTreeOutput {
    /// `%at` is there because `%ad` shows a date that overflows as 1970.
    static let arguments = [
        "--stdin", "-z", "--no-abbrev", "--encoding=UTF-8", "--date=raw", "--no-notes",
        "--format=%H%x00%P%x00%an%x00%ae%x00%at %ad%x00%cn%x00%ce%x00%ct %cd%x00%B",
    ]

    private let bytes: ArraySlice<UInt8>
    private var position: Int

    init(_ bytes: ArraySlice<UInt8>) {
        self.bytes = bytes
        position = bytes.startIndex
    }

    /// The next commit, without its `changes`.
    mutating func next(addingChangesTo changes: inout [RawChange]) throws -> Commit? {
        guard position < bytes.endIndex else { return nil }
        let commit = Commit(
            hash: try Self.hash(field()), parents: try parents(),
            author: try signature(), committer: try signature(), message: try field().text, changes: nil)
        if position < bytes.endIndex, bytes[position] == .newline { position += 1 }
        while bytes[padded: position] == .ascii(":") { changes.append(try change()) }
        return commit
    }

    private mutating func parents() throws -> [ObjectID] {
        guard let parents = try field().withUnsafeBufferPointer([ObjectID].init(spaced:)) else {
            throw Self.unreadable
        }
        return parents
    }

    private mutating func signature() throws -> Signature {
        let identity = Identity(name: try field().text, email: try field().text)
        let date = try field()
        let zone = date.lastIndex(of: .space).flatMap { Int(date[($0 + 1)...].text) }
        let offset = zone.flatMap { $0.magnitude % 100 < 60 ? $0 / 100 * 60 + $0 % 100 : nil }
        return Signature(identity, time: Int(date.prefix { $0 != .space }.text), offset: offset)
    }

    /// `:100644 100644 OLD NEW M`, then the path, or the old path and the new.
    private mutating func change() throws -> RawChange {
        let line = try field()
        let start = line.startIndex
        let width = line[padded: start + 55] == .space ? 40 : 64
        guard line.count > 17 + 2 * width else { throw Self.unreadable }
        func side(mode: Int, object: Int) throws -> RawChange.Side? {
            let hash = try Self.hash(line[object..<object + width])
            return hash.isZero ? nil : RawChange.Side(object: hash, isSubmodule: line.has("16", at: mode))
        }
        let previousPath = line[start + 17 + 2 * width].isOne(of: "RC") ? try field().text : nil
        return RawChange(
            file: FileChange(path: try field().text, previousPath: previousPath),
            old: try side(mode: start + 1, object: start + 15),
            new: try side(mode: start + 8, object: start + 16 + width))
    }

    private mutating func field() throws -> ArraySlice<UInt8> {
        guard let end = bytes.position(of: 0, from: position) else { throw Self.unreadable }
        defer { position = end + 1 }
        return bytes[position..<end]
    }

    private static func hash(_ digits: ArraySlice<UInt8>) throws -> ObjectID {
        guard let hash = ObjectID(digits) else { throw unreadable }
        return hash
    }

    static var unreadable: Failure { Git.failure(of: "diff-tree", ["its output is cut short or malformed"]) }
}
