import Commits
import Diagnostics
import Foundation
import Text

/// A place in a tree's bytes. Each entry is an octal mode, a space, a name, a NUL and a raw hash.
///
/// A commit changes few entries of a large tree, so passing over entries must cost next to nothing. That is why this
/// type reads through a pointer, and checks each entry's bounds once.
struct TreeCursor {
    private let id: ObjectID?
    private let bytes: UnsafeRawBufferPointer
    private let hashSize: Int
    private var start = 0
    private var nameStart = 0
    private var nameEnd = 0
    private(set) var mode = TreeEntry.Mode.file

    /// Lends `body` a cursor at the first entry of a tree. No tree at all has no entries.
    static func reading<Result>(
        _ id: ObjectID?, from store: some ObjectStore, _ body: (inout TreeCursor) throws -> Result
    )
        throws -> Result
    {
        try (id.map { try store.content(of: $0, .tree) } ?? []).withUnsafeBytes { bytes in
            var cursor = TreeCursor(id: id, bytes: bytes, hashSize: id?.byteCount ?? 0)
            try cursor.move(to: 0)
            return try body(&cursor)
        }
    }

    private init(id: ObjectID?, bytes: UnsafeRawBufferPointer, hashSize: Int) {
        self.id = id
        self.bytes = bytes
        self.hashSize = hashSize
    }

    var isAtEnd: Bool { start == bytes.count }

    private var name: UnsafeRawBufferPointer { UnsafeRawBufferPointer(rebasing: bytes[nameStart..<nameEnd]) }

    func path(in folder: [UInt8]) -> [UInt8] {
        var path: [UInt8] = []
        path.reserveCapacity(folder.count + 1 + name.count)
        path += folder
        if !folder.isEmpty { path.append(.ascii("/")) }
        path += name
        return path
    }

    var entry: TreeEntry? {
        guard !isAtEnd else { return nil }
        return ObjectID(raw: UnsafeRawBufferPointer(rebasing: bytes[(nameEnd + 1)..<end])).map {
            TreeEntry(mode: mode, object: $0)
        }
    }

    private var end: Int { nameEnd + 1 + hashSize }

    mutating func advance() throws { try move(to: end) }

    /// Moves to the entry of that name, and returns whether there is one.
    mutating func find(_ sought: ArraySlice<UInt8>) throws -> Bool {
        var position = start
        while let nul = firstNUL(from: position), nul + hashSize < bytes.count {
            if nul - position > sought.count, bytes[nul - sought.count - 1] == .space,
                bytes[(nul - sought.count)..<nul].elementsEqual(sought)
            {
                try move(to: position)
                if name.count == sought.count { return true }
            }
            position = nul + 1 + hashSize
        }
        try move(to: position)
        return false
    }

    /// Moves both cursors past the entries that are the same in both, byte for byte.
    mutating func skipEntries(sharedWith other: inout TreeCursor) throws {
        let shared = sharedLength(with: other)
        var position = start
        if start + shared == bytes.count {
            position = bytes.count
        } else {
            while let nul = firstNUL(from: position), nul + hashSize < start + shared { position = nul + 1 + hashSize }
        }
        guard position > start else { return }
        try other.move(to: other.start + position - start)
        try move(to: position)
    }

    /// Negative if this entry comes first in git's order, in which a folder's name ends in a slash and the end of a
    /// tree comes last. Zero if both are files, or both folders, of one name.
    func order(against other: TreeCursor) -> Int {
        if isAtEnd || other.isAtEnd { return isAtEnd ? 1 : -1 }
        let shared = zip(name, other.name).prefix(while: ==).count
        return Int(sortingByte(at: shared)) - Int(other.sortingByte(at: shared))
    }

    private func sortingByte(at index: Int) -> UInt8 {
        nameStart + index < nameEnd ? bytes[nameStart + index] : mode == .folder ? .ascii("/") : 0
    }

    private func sharedLength(with other: TreeCursor) -> Int {
        guard let own = bytes.baseAddress, let others = other.bytes.baseAddress else { return 0 }
        let limit = min(bytes.count - start, other.bytes.count - other.start)
        var length = 0
        @inline(__always) func skipEqualBlocks(of size: Int) {
            while length + size <= limit, memcmp(own + start + length, others + other.start + length, size) == 0 {
                length += size
            }
        }
        skipEqualBlocks(of: 256)
        skipEqualBlocks(of: 8)
        skipEqualBlocks(of: 1)
        return length
    }

    private func firstNUL(from position: Int) -> Int? {
        guard let base = bytes.baseAddress, position < bytes.count else { return nil }
        return memchr(base + position, 0, bytes.count - position).map { base.distance(to: $0) }
    }

    private mutating func move(to position: Int) throws {
        start = position
        guard !isAtEnd else { return }
        guard let nul = firstNUL(from: position), nul + hashSize < bytes.count else { throw malformed }
        var bits = 0
        var index = position
        while bytes[index] &- .ascii("0") < 8 {
            bits = bits &* 8 &+ Int(bytes[index] - .ascii("0"))
            index += 1
        }
        guard index > position, bytes[index] == .space, index + 1 < nul else { throw malformed }
        mode = TreeEntry.Mode(bits: bits)
        nameStart = index + 1
        nameEnd = nul
    }

    private var malformed: Failure { .damage("tree \(id?.description ?? "") is malformed") }
}
