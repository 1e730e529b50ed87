import Commits
import Diagnostics
import Text

extension ObjectStore {
    /// Git's own limit. It also ends a damaged tree that holds itself.
    private static var depthLimit: Int { 2048 }

    /// The files that differ between two trees, in git's order and without looking for renames. Nil is an empty tree.
    package func changes(from old: ObjectID?, to new: ObjectID?) throws -> [TreeChange] {
        try changes(from: old, to: new, comparingFoldersWith: differences)
    }

    /// `differences` compares one pair of folders, and what it leaves out is not looked into.
    func changes(
        from old: ObjectID?, to new: ObjectID?,
        comparingFoldersWith differences: (ObjectID?, ObjectID?, _ path: [UInt8]) throws -> [TreeChange]
    ) throws -> [TreeChange] {
        var changes: [TreeChange] = []
        // A stack of files that differ and folders still to be compared, with the next in git's order on top.
        var pending = old == new ? [] : try differences(old, new, []).reversed().map { ($0, depth: 1) }
        while let (change, depth) = pending.popLast() {
            guard (change.old ?? change.new)?.mode == .folder else {
                changes.append(change)
                continue
            }
            guard depth <= Self.depthLimit else {
                throw Failure.damage("a tree's folders are nested more than \(Self.depthLimit) deep")
            }
            let inside = try differences(change.old?.object, change.new?.object, change.path)
            for change in inside.reversed() { pending.append((change, depth + 1)) }
        }
        return changes
    }

    /// What `tree` holds at `path`, whose parts are separated by slashes.
    package func entry(at path: some Collection<UInt8>, in tree: ObjectID) throws -> TreeEntry? {
        var found = TreeEntry(mode: .folder, object: tree)
        for name in ArraySlice(path).split(separator: .ascii("/")) {
            guard found.mode == .folder,
                let next = try TreeCursor.reading(found.object, from: self, { try $0.find(name) ? $0.entry : nil })
            else { return nil }
            found = next
        }
        return found
    }

    /// The files and folders that differ directly inside `folder`, whose path is empty for the top.
    func differences(from oldTree: ObjectID?, to newTree: ObjectID?, in folder: [UInt8]) throws -> [TreeChange] {
        try TreeCursor.reading(newTree, from: self) { new in
            try TreeCursor.reading(oldTree, from: self) { old in
                var found: [TreeChange] = []
                while true {
                    try old.skipEntries(sharedWith: &new)
                    if old.isAtEnd, new.isAtEnd { return found }
                    let order = old.order(against: new)
                    let before = order <= 0 ? old.entry : nil
                    let after = order >= 0 ? new.entry : nil
                    if before != after {
                        found.append(
                            TreeChange(path: (order <= 0 ? old : new).path(in: folder), old: before, new: after))
                    }
                    if order <= 0 { try old.advance() }
                    if order >= 0 { try new.advance() }
                }
            }
        }
    }
}
