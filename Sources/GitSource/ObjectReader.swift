import Commits
import GitObjects

/// Gives the objects of a clone as git shows them: from its packs where it can, and else by asking git.
final class ObjectReader: ObjectStore {
    private static let recentCount = 1024
    private static let recentSizeLimit = 32 << 10

    /// Small trees that were read lately, each in the place that its name gives it. Most trees are asked for twice: as
    /// a commit's, and as its child's parent's.
    private var recent = [(id: ObjectID, tree: GitObject)?](repeating: nil, count: recentCount)
    private let packs: PackReader
    private let replaced: Set<ObjectID>
    private let git: Git
    /// Started when it is first needed, which in a fresh clone is never.
    private var catFile: CatFile?

    init(_ packs: PackSet, replaced: Set<ObjectID>, git: Git) {
        self.packs = PackReader(packs)
        self.replaced = replaced
        self.git = git
    }

    func object(_ id: ObjectID) throws -> GitObject? {
        let place = id.leadingBits % Self.recentCount
        if let known = recent[place], known.id == id { return known.tree }
        guard let object = try read(id) else { return nil }
        if object.kind == .tree, object.content?.count ?? .max <= Self.recentSizeLimit { recent[place] = (id, object) }
        return object
    }

    private func read(_ id: ObjectID) throws -> GitObject? {
        if !replaced.contains(id), let object = try packs.object(id) { return object }
        // One that has failed is not kept, since it may have stopped in the middle of an answer.
        let asked = try catFile.take() ?? CatFile(git)
        let object = try asked.object(id)
        catFile = asked
        return object
    }
}
