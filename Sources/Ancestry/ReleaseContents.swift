import Commits

/// Which commits each release of a series holds: those that it contains and no earlier release does.
///
/// A release is earlier if its version is lower and it was made before. So 1.9.1, made after 2.0.0, holds its fixes even
/// if 2.0.0 has them too. For a final release, pre-releases do not count, so 2.0.0 holds all since 1.9.
package struct ReleaseContents: Sendable {
    package struct Release: Sendable {
        package let tag: ReleaseTag
        /// Its place in the series, by version.
        package let rank: Int
        package let date: Int?
        /// The highest earlier release.
        package let previous: String?
        package let nodes: [CommitGraph.Node]
    }

    /// In the order in which they were made.
    package private(set) var releases: [Release] = []

    /// `tagDates` are those of annotated tags.
    package init(of series: ReleaseSeries, tagDates: [String: Int], in graph: CommitGraph, generations: Generations) {
        let tagged = series.tags.enumerated().compactMap { rank, tag in
            graph.node(tag.hash).map { (rank: rank, tag: tag, node: $0, made: tagDates[tag.name] ?? tag.time ?? .max) }
        }
        // For each commit, when the first tag was made that contains it.
        var firstTagged = [Int](repeating: .max, count: graph.nodes.count)
        var firstTaggedLater = firstTagged
        for release in tagged { firstTagged[release.node] = min(firstTagged[release.node], release.made) }
        for node in generations.parentsFirst.reversed() {
            let time = min(firstTagged[node], firstTaggedLater[node])
            graph.forEachParent(of: node) { firstTaggedLater[$0] = min(firstTaggedLater[$0], time) }
        }
        let dated = tagged.map { rank, tag, node, made in
            // A tag that is younger than one of a later commit was added afterwards.
            let date = firstTaggedLater[node] < made ? tag.time : tagDates[tag.name] ?? tag.time
            return (order: (min(date ?? .max, firstTaggedLater[node]), rank), tag: tag, node: node, date: date)
        }

        // For each commit, the lowest rank so far that contains it. It never rises from a commit to its parents.
        var lowest = [Int](repeating: .max, count: graph.nodes.count)
        var lowestFinal = lowest
        var isMade = [Bool](repeating: false, count: series.tags.count)
        for ((_, rank), tag, start, date) in dated.sorted(by: { $0.order < $1.order }) {
            var nodes: [CommitGraph.Node] = []
            let isFinal = tag.isFinal
            graph.walk(from: [start]) { node in
                guard (isFinal ? lowestFinal[node] : lowest[node]) > rank else { return false }
                lowest[node] = min(lowest[node], rank)
                if isFinal { lowestFinal[node] = rank }
                nodes.append(node)
                return true
            }
            let previous = series.tags.indices[..<rank].last { isMade[$0] && (series.tags[$0].isFinal || !isFinal) }
            isMade[rank] = true
            releases.append(
                Release(tag: tag, rank: rank, date: date, previous: previous.map { series.tags[$0].name }, nodes: nodes)
            )
        }
    }
}
