import Commits
import Diagnostics
import GitObjects
import Text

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
        let offset = zone.flatMap(Signature.minutes(inZone:))
        return Signature(identity, time: Int(date.prefix { $0 != .space }.text), offset: offset)
    }

    /// `:100644 100644 OLD NEW M`, then the path, or the old path and the new.
    private mutating func change() throws -> RawChange {
        let words = try field().dropFirst().split(separator: .space)
        guard words.count == 5, let status = words[4].first else { throw Self.unreadable }
        let previousPath = status.isOne(of: "RC") ? try field().text : nil
        return RawChange(
            file: FileChange(path: try field().text, previousPath: previousPath),
            old: try Self.entry(mode: words[0], object: words[2]), new: try Self.entry(mode: words[1], object: words[3])
        )
    }

    private static func entry(mode: ArraySlice<UInt8>, object: ArraySlice<UInt8>) throws -> TreeEntry? {
        guard let bits = Int(mode.text, radix: 8) else { throw unreadable }
        return bits == 0 ? nil : TreeEntry(mode: TreeEntry.Mode(bits: bits), object: try hash(object))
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
