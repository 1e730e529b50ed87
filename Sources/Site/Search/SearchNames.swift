import Platform
import Rendering
import Text

/// The people, folders and releases that a search offers as links, and that its filters offer as choices.
///
/// A name is in one bucket for each of its terms, chosen by the term's first two bytes, so any word of a query leads to
/// a bucket that has all its matches.
final class SearchNames: Shown {
    private struct Entry {
        let kind: String
        let link: Link
        /// Tells apart the folders and releases of several repositories.
        var repository = ""
    }

    private struct Bucket: Shown {
        let names: SearchNames
        let number: Int

        func add(to fingerprint: inout Digest) {
            names.add(to: &fingerprint)
            fingerprint.add(number)
        }
    }

    private static let namesPerBucket = 128
    private static let mostBuckets = 32

    private let entries: [Entry]
    private let digest: Digest
    /// Made when the first file needs them, from `entries` alone.
    private let buckets = Serialized<[[Int]]?>(nil)

    init(in model: SiteModel) {
        let directory = model.directory
        func label(_ repository: Repository) -> String {
            directory.repositories.count > 1 ? repository.record.name : ""
        }
        let people = directory.people.map { Entry(kind: "Person", link: Link(name: $0.name, path: $0.path)) }
        let folders = model.code.places.filter { $0.isFolder && !$0.isTop }.compactMap { place in
            place.address.map {
                Entry(kind: "Folder", link: Link(name: place.path, path: $0), repository: label(place.repository))
            }
        }
        let releases = directory.releases.map {
            Entry(kind: "Release", link: $0.link, repository: label($0.repository))
        }
        entries = people + folders + releases
        var digest = Digest()
        for entry in entries {
            entry.link.add(to: &digest)
            digest.add(entry.repository)
        }
        self.digest = digest
    }

    private var bucketCount: Int { min(Self.mostBuckets, entries.count / Self.namesPerBucket + 1) }

    /// The contents come first.
    var pages: [Page] {
        let buckets = (0..<bucketCount).map {
            Page(dataAt: "search/names-\($0).js", Self.writeBucket, showing: Bucket(names: self, number: $0))
        }
        return [
            Page(dataAt: "search/names.js", Self.writeContents, showing: self),
            Page(dataAt: "search/choices.js", Self.writeChoices, showing: self),
        ] + buckets
    }

    func add(to fingerprint: inout Digest) { fingerprint.add(digest.value) }

    private func members(ofBucket number: Int, mask: AddressMask) -> [Int] {
        buckets.update { known in
            if let known { return known[number] }
            var members = [[Int]](repeating: [], count: bucketCount)
            var scanner = TermScanner()
            for (position, entry) in entries.enumerated() {
                scanner.forEachTerm(in: mask.applied(to: entry.link.name)) { bytes, term in
                    let bucket = bytes[term].prefix(2).reduce(0) { $0 * 31 + Int($1) } % members.count
                    if members[bucket].last != position { members[bucket].append(position) }
                }
            }
            known = members
            return members[number]
        }
    }

    private static func writeContents(_ names: SearchNames, mask: AddressMask, to output: TextBuffer) {
        output.appendSearchPart { output.append("{\"bucketCount\":\(names.bucketCount)}") }
    }

    /// `[[person…], [release…]]`
    private static func writeChoices(_ names: SearchNames, mask: AddressMask, to output: TextBuffer) {
        output.appendSearchPart {
            output.append(list: ["Person", "Release"]) { kind in
                output.append(quoted: names.entries.filter { $0.kind == kind }.map { mask.applied(to: $0.link.name) })
            }
        }
    }

    /// `[[kind, name, path, repository]…]`
    private static func writeBucket(_ bucket: Bucket, mask: AddressMask, to output: TextBuffer) {
        output.appendSearchPart {
            output.append(list: bucket.names.members(ofBucket: bucket.number, mask: mask)) { position in
                let entry = bucket.names.entries[position]
                output.append(
                    quoted: [entry.kind, entry.link.name, entry.link.path, entry.repository].map(mask.applied))
            }
        }
    }
}
