import Commits
import Foundation

/// A commit as the REST API gives it. Its linked accounts are not read: a person is the name in the commit.
struct CommitResponse: Decodable {
    struct Reference: Decodable {
        let sha: Hash
    }

    struct Hash: Decodable {
        let value: ObjectID

        init(from decoder: any Decoder) throws {
            guard let value = ObjectID(try String(from: decoder)) else {
                throw DecodingError.dataCorrupted(
                    .init(codingPath: decoder.codingPath, debugDescription: "a hash is malformed"))
            }
            self.value = value
        }
    }

    struct Person: Decodable {
        let signature: Signature

        private enum CodingKeys: CodingKey { case name, email, date }

        /// What is missing or unreadable stays unknown. So does the offset, since the API gives dates in UTC.
        init(from decoder: any Decoder) throws {
            let fields = try? decoder.container(keyedBy: CodingKeys.self)
            func text(_ key: CodingKeys) -> String { (try? fields?.decode(String.self, forKey: key)) ?? "" }
            let span = text(.date).contains(":") ? try? TimeReader(zone: .utc, now: 0).span(of: text(.date)) : nil
            signature = Signature(Identity(name: text(.name), email: text(.email)), time: span?.lowerBound, offset: nil)
        }
    }

    struct Content: Decodable {
        let message: String
        let author: Person?
        let committer: Person?
    }

    struct Totals: Decodable {
        let additions: UInt32?
        let deletions: UInt32?
    }

    struct File: Decodable {
        let filename: String
        let previousFilename: String?
        let additions: UInt32?
        let deletions: UInt32?

        private enum CodingKeys: String, CodingKey {
            case filename, additions, deletions
            case previousFilename = "previous_filename"
        }
    }

    /// The API lists no more files than this for one commit.
    private static let fileLimit = 3000

    let sha: Hash
    let webURL: String?
    let parents: [Reference]
    let content: Content
    let stats: Totals?
    var files: [File]?

    private enum CodingKeys: String, CodingKey {
        case sha, parents, stats, files
        case webURL = "html_url"
        case content = "commit"
    }

    var commit: Commit {
        let unknown = Signature.unknown
        return Commit(
            hash: sha.value, parents: parents.map(\.sha.value), author: content.author?.signature ?? unknown,
            committer: content.committer?.signature ?? unknown, message: content.message, changes: changes)
    }

    private var changes: Changes? {
        // The API compares a merge with its first parent, but a merge has no changes of its own.
        guard parents.count < 2 else { return Changes(counted: []) }
        return files.map { files in
            Changes(
                files: files.map {
                    FileChange(
                        path: $0.filename, previousPath: $0.previousFilename, additions: $0.additions.map(Int.init),
                        deletions: $0.deletions.map(Int.init))
                }, fileCount: files.count < Self.fileLimit ? files.count : nil,
                additions: stats?.additions.map(Int.init),
                deletions: stats?.deletions.map(Int.init))
        }
    }
}
