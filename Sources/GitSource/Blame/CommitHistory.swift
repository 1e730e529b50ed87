import Commits
import GitObjects

/// A clone's commits with the parents that git gives them, after grafts.
struct CommitHistory {
    struct Node {
        let id: ObjectID
        let tree: ObjectID
        let parents: [ObjectID]
        let time: Int
    }

    let objects: ObjectReader
    private let grafts: [ObjectID: [ObjectID]]

    init(_ clone: Clone) {
        objects = clone.makeObjectReader()
        grafts = clone.grafted
    }

    func node(_ id: ObjectID) throws -> Node {
        let commit = try objects.commit(id)
        return Node(id: id, tree: commit.tree, parents: grafts[id] ?? commit.parents, time: commit.time ?? 0)
    }

    /// Every path whose blame may differ between two tips.
    ///
    /// A file that a commit did not change against its first parent has that parent's blame. So these are the paths
    /// that changed along either tip's line of first parents, down to where the two lines meet.
    func pathsTouched(between one: ObjectID, and other: ObjectID) throws -> Set<[UInt8]> {
        var paths: Set<[UInt8]> = []
        var passed: Set<ObjectID> = []
        var ends = try [node(one), node(other)]
        // Where dates mislead, one line runs past the meeting point, which only adds paths.
        while ends.count == 1 || (ends.count == 2 && ends[0].id != ends[1].id) {
            let commit = ends.remove(at: ends.count == 2 && ends[1].time > ends[0].time ? 1 : 0)
            guard passed.insert(commit.id).inserted else { continue }
            let parent = try commit.parents.first.map(node)
            paths.formUnion(try objects.changes(from: parent?.tree, to: commit.tree).map(\.path))
            if let parent, passed.contains(parent.id), !ends.isEmpty { break }
            if let parent { ends.insert(parent, at: 0) }
        }
        return paths
    }
}
