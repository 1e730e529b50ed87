import CommitStore
import Platform
import Rendering
import Text

/// A stretch of history with a search index of its own.
///
/// Segments are cut from the oldest commit on, and are smaller the newer they are: 40,000 commits make segments of
/// 32,768, 4,096, 2,048, 512 and 576. So a night reads the messages of the last one only, and now and then small ones
/// become a larger one. Each has a file of contents, its terms in shards, and its commits in blocks for the results.
final class SearchSegment: Shown {
    private struct Index {
        let firstTerms: [String]
        let types: [String]
        let teams: [String]
        /// Each is let go once it is written.
        var shards: [ArraySlice<UInt8>?]
    }

    private struct Shard: Shown {
        let segment: SearchSegment
        let number: Int

        func add(to fingerprint: inout Digest) {
            segment.add(to: &fingerprint)
            fingerprint.add(number)
        }
    }

    private static let closedSizes = [32768, 16384, 8192, 4096, 2048, 1024, 512]
    /// A segment closes once this share of its size lies after it, since merges bring commits with earlier dates.
    private static let marginDivisor = 8
    private static let fewestCommitsPerShard = 20
    private static let commitsPerBlock = 128
    private static let longestSubject = 400

    /// How many commits are older.
    private let start: Int
    private let commits: CommitList
    /// Made when the first file needs it, from `commits` alone.
    private let index = Serialized<Index?>(nil)

    /// Newest first.
    static func all(of commits: CommitList) -> [SearchSegment] {
        var segments: [SearchSegment] = []
        var rest = commits.count
        while rest > 0 {
            let size = closedSizes.first { $0 + $0 / marginDivisor <= rest } ?? rest
            segments.append(SearchSegment(start: commits.count - rest, commits: commits[rest - size..<rest]))
            rest -= size
        }
        return segments.reversed()
    }

    private init(start: Int, commits: CommitList) {
        self.start = start
        self.commits = commits
    }

    /// A word costs a shard of every segment. For a given number of files, the square root makes their sum least.
    private var shardCount: Int {
        max(1, min(Int(Double(2 * commits.count).squareRoot()), commits.count / Self.fewestCommitsPerShard))
    }

    /// The contents come first.
    var pages: [Page] {
        let shards = (0..<shardCount).map {
            Page(
                dataAt: "search/from-\(start)-terms-\($0).js", Self.writeShard,
                showing: Shard(segment: self, number: $0))
        }
        let blocks = stride(from: commits.count, to: 0, by: -Self.commitsPerBlock).enumerated().map { number, end in
            Page(
                dataAt: "search/commits-\(start + number * Self.commitsPerBlock).js", Self.writeBlock,
                showing: commits[max(0, end - Self.commitsPerBlock)..<end])
        }
        return [Page(dataAt: "search/from-\(start).js", Self.writeContents, showing: self)] + shards + blocks
    }

    func add(to fingerprint: inout Digest) {
        fingerprint.add(start)
        commits.add(to: &fingerprint)
    }

    private func makeIndex(mask: AddressMask) throws -> Index {
        let terms = try CommitTerms(of: commits, mask: mask)
        let shards = terms.table.shards(count: shardCount)
        return Index(
            firstTerms: shards.compactMap(\.firstTerm), types: terms.types.map(\.text).sorted { $0.precedes($1) },
            teams: terms.teams.map(\.text).sorted { $0.precedes($1) }, shards: shards.map(\.json))
    }

    private static func writeContents(_ segment: SearchSegment, mask: AddressMask, to output: TextBuffer) throws {
        try segment.index.update { known in
            let index = try known ?? segment.makeIndex(mask: mask)
            known = index
            output.appendSearchPart {
                output.append("{\"start\":\(segment.start),\"count\":\(segment.commits.count)")
                output.append(",\"blockSize\":\(commitsPerBlock),\"newestDay\":")
                output.append(quoted: segment.commits.newestDay?.description ?? "")
                for (name, texts) in [("firstTerms", index.firstTerms), ("types", index.types), ("teams", index.teams)]
                {
                    output.append(",\"\(name)\":")
                    output.append(quoted: texts)
                }
                output.append("}")
            }
        }
    }

    private static func writeShard(_ shard: Shard, mask: AddressMask, to output: TextBuffer) throws {
        let json = try shard.segment.index.update { known in
            if known?.shards[shard.number] == nil { known = try shard.segment.makeIndex(mask: mask) }
            return known?.shards[shard.number].take()
        }
        output.appendSearchPart { output.append(json ?? []) }
    }

    /// `[[[name, path]…], [day…], [[sha, person, day, subject]…]]`, oldest first.
    private static func writeBlock(_ commits: CommitList, mask: AddressMask, to output: TextBuffer) throws {
        let table = commits.table
        let indices = Array(commits.indices.reversed())
        let headlines = try table.headlines(of: indices)
        let authors = indices.groups { table.commits[$0].author }
        let days = indices.groups { table.days[$0] }.map(\.key)
        output.appendSearchPart {
            output.append("[")
            output.append(list: authors) { group in
                let author = table.directory.peopleByID[group.key]
                output.append(quoted: [mask.applied(to: author?.name ?? ""), author?.path ?? ""])
            }
            output.append(",")
            output.append(quoted: days.map { $0?.description ?? "undated" })
            output.append(",")
            output.append(list: zip(indices, headlines)) { index, headline in
                let subject = mask.applied(to: headline.subject)
                output.append("[")
                output.append(quoted: headline.sha)
                output.append(",")
                output.append(number: authors.firstIndex { $0.key == table.commits[index].author } ?? 0)
                output.append(",")
                output.append(number: days.firstIndex(of: table.days[index]) ?? 0)
                output.append(",")
                output.append(
                    quoted: subject.utf8.count > longestSubject ? String(subject.prefix(longestSubject)) : subject)
                output.append("]")
            }
            output.append("]")
        }
    }
}
