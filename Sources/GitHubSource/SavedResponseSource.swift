import Commits
import Diagnostics
import Foundation
import Platform

/// A saved answer of the API's commit listing: one array, an array of pages, or pages one after another.
package struct SavedResponseSource: CommitSource {
    private struct Item: Decodable {
        let responses: [CommitResponse]

        init(from decoder: any Decoder) throws {
            let isPage = (try? decoder.unkeyedContainer()) != nil
            responses = isPage ? try [CommitResponse](from: decoder) : [try CommitResponse(from: decoder)]
        }
    }

    package let identity: RepositoryIdentity
    private var commits: [Commit]

    package init(path: String) throws {
        let remedy = "Save a list of commits with: gh api --paginate --slurp repos/OWNER/NAME/commits"
        let responses = try Files.decodeList(of: Item.self, at: path, remedy: remedy).flatMap(\.responses)
        let remotes = responses.compactMap { $0.webURL?.components(separatedBy: "/commit/").first.flatMap(Remote.init) }
        guard remotes.allSatisfy({ $0.key == remotes[0].key }) else {
            throw Failure(
                "\(path) holds commits of several repositories", remedy: "Save a file for each, and name them all.")
        }
        let name = String(Files.resolve(path).dropLast(".json".count))
        identity =
            remotes.first.map(RepositoryIdentity.init)
            ?? RepositoryIdentity(key: name + ".json", fullName: name, forge: nil)
        commits = responses.map(\.commit)
    }

    /// Pages of one repository may be saved a file each.
    package mutating func add(_ other: SavedResponseSource) { commits += other.commits }

    package func read(_ request: SyncRequest, into target: any SyncTarget) throws -> SourceState {
        try target.save(commits, as: .provisional)
        var state = SourceState()
        state.tips = ["saved response": Set(commits.map(\.hash)).subtracting(commits.flatMap(\.parents)).sorted()]
        state.historyCutoff = commits.compactMap(\.committer.time).min()
        return state
    }
}
