import Commits

/// Reads objects from packs, in this process.
///
/// Most objects are stored as a delta against another, which may itself be a delta. To read version 47 of a file whose
/// version 50 is stored whole, the reader follows the chain from 47 to 50, inflates that, and applies three deltas. It
/// keeps all four results, so version 46 then costs one delta. Reading a file's versions in a row is therefore cheap.
///
/// It answers nil for whatever it leaves to git: objects that are loose, very large, or based on another pack.
package final class PackReader: ObjectStore {
    /// Git writes no chain half as long. A longer one is taken for a loop.
    private static let chainLimit = 20_000

    private let packs: [Pack]
    /// Added to an offset in each pack, it gives a key for the cache that no other pack has.
    private let keyBases: [Int]
    private let inflater = Inflater()
    private var cache: ObjectCache
    /// The deltas on the way to a base. Its memory is used again.
    private var chain: [Pack.Entry] = []

    package init(_ set: PackSet, cacheSize: Int = 12 << 20) {
        packs = set.packs
        keyBases = packs.reduce(into: [0]) { $0.append(($0.last ?? 0) + $1.size) }
        cache = ObjectCache(sizeLimit: cacheSize)
    }

    package func object(_ id: ObjectID) throws -> GitObject? {
        for (pack, keyBase) in zip(packs, keyBases) {
            guard let location = pack.index.location(of: id) else { continue }
            guard let item = try rebuild(at: location.offset, in: pack, keyBase: keyBase) else { return nil }
            // Zlib's own checksum covers neither the entry's header nor the index that led to it.
            guard item.checksum == location.checksum else { throw pack.damage(at: location.offset) }
            return GitObject(kind: item.kind, content: item.bytes)
        }
        return nil
    }

    private func rebuild(at offset: Int, in pack: Pack, keyBase: Int) throws -> ObjectCache.Item? {
        guard var item = try findBase(from: offset, in: pack, keyBase: keyBase) else { return nil }
        while let entry = chain.popLast() {
            let inflated = try pack.inflate(entry, with: inflater)
            guard let delta = Delta(inflated.bytes) else { throw pack.damage(at: entry.offset) }
            guard delta.resultSize <= GitObject.sizeLimit else { return nil }
            guard let bytes = delta.applied(to: item.bytes) else { throw pack.damage(at: entry.offset) }
            item = ObjectCache.Item(kind: item.kind, bytes: bytes, checksum: inflated.checksum)
            cache.insert(item, for: keyBase + entry.offset)
        }
        return item
    }

    /// Follows deltas to an object that is cached or stored whole, and leaves them in `chain`.
    private func findBase(from start: Int, in pack: Pack, keyBase: Int) throws -> ObjectCache.Item? {
        chain.removeAll(keepingCapacity: true)
        var offset = start
        while chain.count < Self.chainLimit, offset >= 0, offset < pack.size {
            if let item = cache.item(for: keyBase + offset) { return item }
            guard let entry = try pack.entry(at: offset), entry.size <= GitObject.sizeLimit else { return nil }
            switch entry.form {
            case .delta(let base):
                chain.append(entry)
                offset = base
            case .whole(let kind):
                let inflated = try pack.inflate(entry, with: inflater)
                let item = ObjectCache.Item(kind: kind, bytes: inflated.bytes, checksum: inflated.checksum)
                // Commits and huge files are seldom a base, and would only push out what is needed again.
                let isWorthKeeping = kind != .commit && entry.size <= cache.sizeLimit
                if isWorthKeeping || !chain.isEmpty { cache.insert(item, for: keyBase + offset) }
                return item
            }
        }
        throw pack.damage(at: start)
    }
}
