import Ancestry
import Commits
import Foundation
import SQLite
import Text

/// Gives each commit the release that contains it and whose own commit is oldest.
struct Releases {
    final class Release {
        let name: String
        let nameDigest: Int
        let date: Int?
        var id: ReleaseID?

        init(name: String, date: Int?) {
            self.name = name
            self.date = date
            nameDigest = Digest(of: [name]).value
        }
    }

    /// Oldest first.
    private var releases: [Release]
    private var positions: [Int32]

    /// The tags that match `patterns`, or without any those that read as versions.
    static func matching(_ tags: [String: ObjectID], _ patterns: [String]) -> [String: ObjectID] {
        tags.filter { name, _ in
            patterns.isEmpty ? suffixLength(ofVersion: name) != nil : patterns.contains { fnmatch($0, name, 0) == 0 }
        }
    }

    /// The tags that are releases: all of them where there is neither a pattern nor a version.
    static func choose(from tags: [String: ObjectID], by patterns: [String]) -> [String: ObjectID] {
        let chosen = matching(tags, patterns)
        return patterns.isEmpty && chosen.isEmpty ? tags : chosen
    }

    init(tags: [String: ObjectID], graph: CommitGraph, depths: [Int32]) {
        releases = []
        // Of the tags on one commit, v1.0.0 goes before both v1.0.0-rc1 and v1.
        let ordered = tags.compactMap { name, hash in
            graph.node(hash).map { node in
                let order = (
                    graph.times[node] ?? .max, depths[node], Self.suffixLength(ofVersion: name) ?? .max,
                    -name.utf8.count, name
                )
                return (order: order, name: name, node: node)
            }
        }.sorted { $0.order < $1.order }

        positions = Array(repeating: -1, count: graph.nodes.count)
        for (_, name, node) in ordered where positions[node] < 0 {
            graph.walk(from: [node]) { ancestor in
                guard positions[ancestor] < 0 else { return false }
                positions[ancestor] = Int32(releases.count)
                return true
            }
            releases.append(Release(name: name, date: graph.times[node]))
        }
    }

    func containing(_ node: Int) -> Release? { positions[node] < 0 ? nil : releases[Int(positions[node])] }

    /// Writes the rows that differ, gives each release its id, and returns a digest of them.
    func save(for repository: StoredRepository) throws -> Digest {
        let connection = repository.connection
        var stored = try connection.dictionary(
            "SELECT name, id, date, position FROM release WHERE repository_id = \(repository.id)"
        ) {
            ($0.text(), (id: $0.id() as ReleaseID, date: $0.optionalInt(), position: $0.int()))
        }
        let upsert = try connection.prepare(
            """
            INSERT INTO release VALUES (NULL, ?1, ?2, ?3, ?4)
            ON CONFLICT (repository_id, name) DO UPDATE SET date = ?3, position = ?4
            """)
        var digest = Digest()
        for (position, release) in releases.enumerated() {
            let old = stored.removeValue(forKey: release.name)
            if old?.date != release.date || old?.position != position {
                try upsert.run(repository.id, release.name, release.date, position)
            }
            release.id = old?.id ?? ReleaseID(connection.lastInsertedID)
            digest.add(release.nameDigest)
            digest.add(release.date)
        }
        try connection.run("DELETE FROM release WHERE id IN \(.list(of: stored.values.map(\.id)))")
        return digest
    }

    /// For a tag that reads as a version, such as `v1.2`, `curl-8_5_0` or `2.0-rc1`: how much follows its numbers.
    static func suffixLength(ofVersion tag: String) -> Int? {
        let name = tag.bytes
        if name.indices.contains(where: { name.has("snapshot", at: $0) || name.has("nightly", at: $0) }) { return nil }
        for start in name.indices where name[start].isDigit {
            let hasV = name.has("v", at: start - 1)
            guard !name[padded: start - (hasV ? 2 : 1)].isAlphanumeric else { continue }
            var (end, numberCount) = (name.skipping(from: start, while: \.isDigit), 1)
            while name[padded: end].isOne(of: "._"), name[padded: end + 1].isDigit {
                (end, numberCount) = (name.skipping(from: end + 1, while: \.isDigit), numberCount + 1)
            }
            if numberCount > 1 || (hasV && start == 1), name.endIndex - end <= 16 { return name.endIndex - end }
        }
        return nil
    }
}
