import Commits

/// A pack's `.idx` file of version 2, which says where in the pack each object begins.
///
/// After a header come 256 running totals by first byte, and then a table each of the sorted names, their entries'
/// checksums, their offsets, and the offsets that need more than 31 bits.
struct PackIndex: Sendable {
    struct Location {
        let offset: Int
        /// The CRC-32 of the entry as it lies in the pack.
        let checksum: UInt32
    }

    /// The bytes `\377tOc`, and the version.
    private static let header: UInt64 = 0xFF74_4F63_0000_0002
    private static let totalsStart = 8
    private static let namesStart = totalsStart + 256 * 4
    private static let largeOffsetFlag: UInt32 = 1 << 31
    /// After so many guesses the search halves what is left, which bounds it whatever the names are.
    private static let guessLimit = 8

    let objectCount: Int
    private let file: MappedFile
    private let hashSize: Int

    /// Nil for a file of another format, or one that is too short for its tables.
    init?(path: String, hashSize: Int) {
        guard let file = MappedFile(path: path), file.number(UInt64.self, at: 0) == Self.header,
            let count = file.number(UInt32.self, at: Self.namesStart - 4)
        else { return nil }
        self.file = file
        self.hashSize = hashSize
        objectCount = Int(count)
        guard largeOffsetsStart + 2 * hashSize <= file.count else { return nil }
    }

    private var checksumsStart: Int { Self.namesStart + objectCount * hashSize }
    private var offsetsStart: Int { checksumsStart + objectCount * 4 }
    private var largeOffsetsStart: Int { offsetsStart + objectCount * 4 }

    /// The hash that the pack ends with.
    var packHash: ObjectID? { name(at: file.count - 2 * hashSize) }

    func location(of id: ObjectID) -> Location? {
        guard let position = position(of: id),
            let checksum = file.number(UInt32.self, at: checksumsStart + 4 * position),
            let offset = file.number(UInt32.self, at: offsetsStart + 4 * position)
        else { return nil }
        guard offset >= Self.largeOffsetFlag else { return Location(offset: Int(offset), checksum: checksum) }
        return file.number(Int64.self, at: largeOffsetsStart + 8 * Int(offset - Self.largeOffsetFlag)).map {
            Location(offset: Int($0), checksum: checksum)
        }
    }

    private func position(of id: ObjectID) -> Int? {
        let sought = id.leadingWord
        let firstByte = Int(sought >> 56)
        var low = firstByte == 0 ? 0 : total(through: firstByte - 1)
        var high = total(through: firstByte)
        var guess = expectedCount(below: sought)
        var probes = 0
        while low < high {
            // Hashes are spread evenly, so a name's value tells about where it stands, and few probes miss the cache.
            let middle = probes < Self.guessLimit ? min(max(guess, low), high - 1) : (low + high) / 2
            let start = Self.namesStart + middle * hashSize
            guard let word = file.number(UInt64.self, at: start) else { return nil }
            var isBefore = word < sought
            if word == sought, let name = name(at: start) {
                if name == id { return middle }
                isBefore = name < id
            }
            if isBefore { low = middle + 1 } else { high = middle }
            guess = middle + expectedCount(below: sought) - expectedCount(below: word)
            probes += 1
        }
        return nil
    }

    private func expectedCount(below word: UInt64) -> Int {
        Int(word.multipliedFullWidth(by: UInt64(objectCount)).high)
    }

    /// How many names begin with this byte or a lower one.
    private func total(through byte: Int) -> Int {
        min(objectCount, Int(file.number(UInt32.self, at: Self.totalsStart + 4 * byte) ?? 0))
    }

    private func name(at offset: Int) -> ObjectID? { file.withBytes(at: offset, length: hashSize, ObjectID.init(raw:)) }
}
