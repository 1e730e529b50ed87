import Commits
import Diagnostics
import GitObjects

/// Follows files back through history, and says which earlier versions each version was made from. It compares trees,
/// and reads contents only to find renames.
///
/// Each commit in the queue holds a table of the versions that wait there, by path. Most commits change few of them, so
/// the table moves on to the first parent as it is. Commits are taken newest first, so that tables which part at a merge
/// are joined again at the fork. The result does not depend on that order: where dates mislead, a commit is visited twice.
final class HistoryWalk {
    private final class Stop {
        let commit: CommitHistory.Node
        /// The commit's date, but no later than that of the child which led here.
        let time: Int
        /// How many commits lie on the way here.
        let distance: Int
        var versions: [[UInt8]: FileVersion] = [:]

        init(_ commit: CommitHistory.Node, after child: Stop?) {
            self.commit = commit
            time = min(commit.time, child?.time ?? .max)
            distance = child.map { $0.distance + 1 } ?? 0
        }
    }

    private let history: CommitHistory
    private let renames: RenameSearch
    /// The next to visit comes last.
    private var queue: [Stop] = []
    private var stops: [ObjectID: Stop] = [:]
    private var visited: Set<ObjectID> = []
    private var steps: [BlameStep] = []
    private var families: DisjointSets

    /// The versions' families are numbers below `familyCount`.
    init(from starts: [(commit: ObjectID, versions: [FileVersion])], familyCount: Int, in clone: Clone) throws {
        history = CommitHistory(clone)
        renames = RenameSearch(objects: history.objects, git: clone.git)
        families = DisjointSets(count: familyCount)
        for start in starts {
            let stop = enqueue(try history.node(start.commit), after: nil)
            for version in start.versions { stop.versions[version.path] = version }
        }
    }

    /// Visits up to `count` more commits, and returns their steps by family, each in the order in which to take them.
    /// Nil once all history is walked.
    func advance(by count: Int) throws -> [[BlameStep]]? {
        guard !queue.isEmpty else { return nil }
        for _ in 0..<count {
            guard let stop = queue.popLast() else { break }
            stops[stop.commit.id] = nil
            try visit(stop)
        }
        defer { steps = [] }
        return Array(Dictionary(grouping: steps) { families.root(of: $0.version.family) }.values)
    }

    private func visit(_ stop: Stop) throws {
        visited.insert(stop.commit.id)
        guard stop.distance < visited.count else {
            throw Failure(
                "commit \(stop.commit.id) descends from a commit that is its own ancestor",
                remedy: "Delete the replacement or graft that makes the loop; 'git replace --list' shows replacements.")
        }
        let parents = try stop.commit.parents.map { try stops[$0]?.commit ?? history.node($0) }
        guard let first = parents.first else {
            steps += stop.versions.values.map { BlameStep(version: $0, commit: stop.commit.id, sources: []) }
            return
        }
        let changes = try history.objects.changes(from: first.tree, to: stop.commit.tree)
        let changed = changes.compactMap { change in
            stop.versions.removeValue(forKey: change.path).map { ($0, change.old) }
        }
        moveTable(of: stop, to: first)
        for (version, old) in changed {
            let origins = try origins(of: version, in: stop.commit.tree, inFirstParent: old, parents: parents)
            let sources = origins.map { origin in
                let parent = stops[origin.parent.id] ?? enqueue(origin.parent, after: stop)
                let source =
                    parent.versions[origin.path]
                    ?? FileVersion(path: origin.path, entry: origin.entry, family: version.family)
                parent.versions[origin.path] = source
                return source
            }
            addStep(from: version, at: stop, to: sources)
        }
    }

    private typealias Origin = (parent: CommitHistory.Node, path: [UInt8], entry: TreeEntry)

    /// What each parent had in a version's place: under the same path, or else under the one that it was renamed from.
    /// The first parent that had the same content is the only origin.
    private func origins(
        of version: FileVersion, in tree: ObjectID, inFirstParent old: TreeEntry?, parents: [CommitHistory.Node]
    ) throws
        -> [Origin]
    {
        var origins = [Origin?](repeating: nil, count: parents.count)
        var lackingPath: [Int] = []
        for (index, parent) in parents.enumerated() {
            let entry = index == 0 ? old : try history.objects.entry(at: version.path, in: parent.tree)
            guard let entry, entry.mode != .folder else {
                lackingPath.append(index)
                continue
            }
            // A file that takes the place of a link or a submodule starts afresh.
            guard entry.mode.isBlob, entry.mode.isRegular == version.entry.mode.isRegular else { continue }
            if entry.object == version.entry.object { return [(parent, version.path, entry)] }
            origins[index] = (parent, version.path, entry)
        }
        for index in lackingPath {
            guard let file = try renames.source(of: version, in: tree, since: parents[index].tree) else { continue }
            if file.entry.object == version.entry.object { return [(parents[index], file.path, file.entry)] }
            origins[index] = (parents[index], file.path, file.entry)
        }
        return origins.compactMap { $0 }
    }

    private func moveTable(of stop: Stop, to commit: CommitHistory.Node) {
        guard !stop.versions.isEmpty else { return }
        let parent = stops[commit.id] ?? enqueue(commit, after: stop)
        if stop.versions.count > parent.versions.count { swap(&stop.versions, &parent.versions) }
        for (path, version) in stop.versions {
            guard let twin = parent.versions[path] else {
                parent.versions[path] = version
                continue
            }
            addStep(from: version, at: stop, to: [twin])
        }
    }

    private func addStep(from version: FileVersion, at stop: Stop, to sources: [FileVersion]) {
        steps.append(BlameStep(version: version, commit: stop.commit.id, sources: sources))
        for source in sources where source.family != version.family {
            families.join(source.family, to: version.family)
        }
    }

    private func enqueue(_ commit: CommitHistory.Node, after child: Stop?) -> Stop {
        let stop = Stop(commit, after: child)
        queue.insert(stop, at: queue.lastIndex { $0.time < stop.time }.map { $0 + 1 } ?? 0)
        stops[commit.id] = stop
        return stop
    }
}
