import Commits
import GitObjects

/// Gives the objects of a clone as git shows them: from its packs where it can, and else by asking git.
final class ObjectReader: ObjectStore {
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
        if !replaced.contains(id), let object = try packs.object(id) { return object }
        // One that has failed is not kept, since it may have stopped in the middle of an answer.
        let asked = try catFile.take() ?? CatFile(git)
        let object = try asked.object(id)
        catFile = asked
        return object
    }
}
