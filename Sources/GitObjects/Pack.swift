import Commits
import Diagnostics

/// One `.pack` file and its index. Git's manual `gitformat-pack` describes both.
final class Pack: Sendable {
    /// The header of one object, which compressed bytes follow.
    struct Entry {
        enum Form {
            case whole(ObjectKind)
            /// The bytes are instructions that make the object from the one at this offset.
            case delta(base: Int)
        }

        let offset: Int
        let form: Form
        /// Of the bytes once they are inflated.
        let size: Int
        let dataOffset: Int
    }

    /// The bytes `PACK`.
    private static let signature: UInt32 = 0x5041_434B
    private static let knownVersions: ClosedRange<UInt32> = 2...3
    private static let headerSize = 12
    private static let offsetDelta: UInt8 = 6
    private static let namedDelta: UInt8 = 7
    /// Set in each byte of a number but the last.
    private static let continues: UInt8 = 0x80
    /// No size or distance in a sound pack needs more, and seven further bits cannot overflow.
    private static let numberBitLimit = 49

    let index: PackIndex
    private let file: MappedFile
    private let path: String
    private let hashSize: Int

    /// `stem` is the path without its extension. Nil unless both files exist, have a known format and belong together.
    init?(stem: String, hashSize: Int) {
        path = stem + ".pack"
        guard let index = PackIndex(path: stem + ".idx", hashSize: hashSize), let file = MappedFile(path: path),
            file.number(UInt32.self, at: 0) == Self.signature,
            file.number(UInt32.self, at: 4).map(Self.knownVersions.contains) == true,
            file.number(UInt32.self, at: 8).map(Int.init) == index.objectCount,
            file.withBytes(at: file.count - hashSize, length: hashSize, ObjectID.init(raw:)) == index.packHash
        else { return nil }
        self.index = index
        self.file = file
        self.hashSize = hashSize
    }

    var size: Int { file.count }

    /// Nil for a delta whose base lies in no part of this pack.
    func entry(at offset: Int) throws -> Entry? {
        var position = offset
        func nextByte() throws -> UInt8 {
            guard position >= Self.headerSize, let byte = file.number(UInt8.self, at: position) else {
                throw damage(at: offset)
            }
            position += 1
            return byte
        }
        // Three bits of type and four of size, and then seven more of size in each byte.
        var byte = try nextByte()
        let type = byte >> 4 & 0b111
        var size = Int(byte & 0b1111)
        var shift = 4
        while byte >= Self.continues {
            guard shift < Self.numberBitLimit else { throw damage(at: offset) }
            byte = try nextByte()
            size |= Int(byte & ~Self.continues) << shift
            shift += 7
        }
        let form: Entry.Form
        switch type {
        case Self.offsetDelta:
            var distance = -1
            repeat {
                guard distance < 1 << Self.numberBitLimit else { throw damage(at: offset) }
                byte = try nextByte()
                distance = (distance + 1) << 7 | Int(byte & ~Self.continues)
            } while byte >= Self.continues
            form = .delta(base: offset - distance)
        case Self.namedDelta:
            let name = file.withBytes(at: position, length: hashSize, ObjectID.init(raw:))
            guard let base = name.flatMap(index.location) else { return nil }
            position += hashSize
            form = .delta(base: base.offset)
        default:
            guard let kind = ObjectKind(rawValue: type) else { throw damage(at: offset) }
            form = .whole(kind)
        }
        return Entry(offset: offset, form: form, size: size, dataOffset: position)
    }

    /// The entry's bytes, and the checksum that the index should have for it.
    func inflate(_ entry: Entry, with inflater: Inflater) throws -> Inflater.Output {
        let output = file.withBytes(at: entry.offset, length: file.count - entry.offset) {
            inflater.inflate($0, after: entry.dataOffset - entry.offset, size: entry.size)
        }
        guard let output else { throw damage(at: entry.offset) }
        return output
    }

    func damage(at offset: Int) -> Failure { .damage("\(path) is damaged at byte \(offset)") }
}
