import Ancestry
import Commits
import Fetching
import SQLite
import Text

/// A repository's releases in every series, as the rows of `release`.
final class Releases {
    final class Release {
        let series: String
        let contents: ReleaseContents.Release
        let nameDigest: Int
        /// Those of its contents that the series covers.
        fileprivate var nodes: [CommitGraph.Node]
        fileprivate(set) var id: ReleaseID?

        init(_ contents: ReleaseContents.Release, of series: String) {
            self.series = series
            self.contents = contents
            nodes = contents.nodes
            nameDigest = Digest(of: [contents.tag.name]).value
        }

        /// Whether it has a lower version in the same series, and was made before.
        func isEarlier(than other: Release) -> Bool {
            contents.rank < other.contents.rank && contents.date ?? .max <= other.contents.date ?? .max
        }
    }

    /// The prefixes of tags that were not taken for releases, for want of a folder.
    let leftOut: [String]
    private let inputs: RepositoryInputs
    private let landing: Landing
    /// Series by series, each in the order in which they were made.
    private var all: [Release] = []
    private let leadingSeries: String?
    private let packageCommits: PackageFolders.Commits
    /// For each package's series, the commits that it covers.
    private var covered: [String: Set<CommitGraph.Node>] = [:]
    /// For each commit, a position in `all`: the release that `release.name` gives.
    private var positions: [Int32?]

    init(of inputs: RepositoryInputs, rules: SeriesRules, generations: Generations, landing: Landing) throws {
        self.inputs = inputs
        self.landing = landing
        let graph = inputs.history.graph
        let tags = try inputs.stored.tags().compactMap { name, hash -> ReleaseTag? in
            guard let node = graph.node(hash), inputs.state.knowsAncestryOfTags || landing.landedBy(node) != nil else {
                return nil
            }
            return ReleaseTag(name, at: hash, time: graph.times[node])
        }
        let folders = PackageFolders(of: inputs.stored)
        let sorted = try rules.sort(tags, ofRepository: inputs.identity.name, hasFolder: folders.contains)
        leftOut = sorted.leftOut
        leadingSeries = sorted.series.first?.name
        positions = Array(repeating: nil, count: graph.nodes.count)
        let tagDates = try inputs.stored.tagDates()
        packageCommits = try folders.findCommits()
        for series in sorted.series {
            let contents = ReleaseContents(of: series, tagDates: tagDates, in: graph, generations: generations)
            let releases = contents.releases.map { Release($0, of: series.name) }
            if !series.name.isEmpty {
                covered[series.name] = coverage(
                    by: packageCommits.byFolder[rules.folder(ofSeries: series.name)] ?? [])
                let isCovered = covered[series.name] ?? []
                for release in releases { release.nodes = release.nodes.filter(isCovered.contains) }
            }
            all += releases
        }
        for isFinal in [true, false] {
            for (position, release) in all.enumerated()
            where release.series == leadingSeries && release.contents.tag.isFinal == isFinal {
                for node in release.nodes where positions[node] == nil { positions[node] = Int32(position) }
            }
        }
    }

    func containing(_ node: CommitGraph.Node) -> Release? { positions[node].map { all[Int($0)] } }

    /// Whether a commit changes nothing but packages that have releases of their own.
    func isPackageOnly(_ node: CommitGraph.Node) -> Bool {
        packageCommits.staysInside[inputs.history.commits[node].id] == true
    }

    /// Writes the rows that differ, gives each release its id, and returns a digest of them.
    func save() throws -> Digest {
        let connection = inputs.stored.connection
        let history = inputs.history
        var stored = try connection.dictionary(
            "SELECT name, id, digest FROM release WHERE repository_id = \(inputs.stored.id)"
        ) { ($0.text(), (id: $0.id() as ReleaseID, digest: $0.int())) }
        let isOnBranch = history.graph.reachable(from: inputs.state.tipsFromMain)
        var whole = Digest()
        for (position, release) in all.enumerated() {
            let contents = release.contents
            let nodes = release.nodes.filter { !history.graph.isAncestryOnly[$0] }
            let isLeading = release.series == leadingSeries
            var digest = Digest(of: [contents.tag.name, release.series, contents.previous ?? ""])
            for number in [contents.date, contents.rank, position, isLeading ? 1 : 0] { digest.add(number) }
            digest.add(nodes.reduce(0) { $0 &+ history.commits[$1].digest })
            whole.add(digest.value)

            let isWhole = contents.nodes.allSatisfy { !history.graph.isAncestryOnly[$0] && landing.landedBy($0) != nil }
            let isTagOnBranch = history.graph.node(contents.tag.hash).map { isOnBranch[$0] } == true
            digest.add(isWhole)
            digest.add(isTagOnBranch)
            for node in nodes { digest.add(history.commits[node].id.number) }
            let old = stored.removeValue(forKey: contents.tag.name)
            release.id = old?.id
            guard old?.digest != digest.value else { continue }
            release.id = try connection.save(
                [
                    "repository_id": inputs.stored.id, "name": contents.tag.name, "series": release.series,
                    "is_leading": isLeading, "is_final": contents.tag.isFinal, "is_whole": isWhole,
                    "is_on_branch": isTagOnBranch,
                    "date": contents.date, "rank": contents.rank, "position": position, "previous": contents.previous,
                    "commit_ids": nodes.map { history.commits[$0].id.number }.json, "digest": digest.value,
                ], in: "release", as: old?.id)
        }
        try connection.run("DELETE FROM release WHERE id IN \(.list(of: stored.values.map(\.id)))")
        try connection.run("DELETE FROM package WHERE repository_id = \(inputs.stored.id)")
        for (series, nodes) in covered {
            let ids = nodes.map { history.commits[$0].id.number }.json
            try connection.insert(
                into: "package", ["repository_id": inputs.stored.id, "series": series, "commit_ids": ids])
        }
        return whole
    }

    /// The commits that change a package, and the pull requests that merged them.
    private func coverage(by changing: Set<CommitID>) -> Set<CommitGraph.Node> {
        let commits = inputs.history.commits
        let own = commits.indices.filter { changing.contains(commits[$0].id) }
        let merges = own.compactMap { node in
            sequence(first: node, next: landing.mergedBy).first { commits[$0].pullRequest != nil }
        }
        return Set(own + merges)
    }
}
