import Commits

/// Lists the files that one tree has and another lacks.
///
/// Two long-lived branches differ in thousands of folders, and in nearly the same ones at each merge between them. So
/// it remembers the pairs of folders that it has compared.
package struct DeletionFinder {
    private struct FolderPair: Hashable {
        let old: ObjectID?
        let new: ObjectID?
        let path: [UInt8]
    }

    private static let pairLimit = 30_000

    /// For each pair, the deleted files directly inside, and the folders that may hold more.
    private var known: [FolderPair: [TreeChange]] = [:]

    package init() {}

    /// In git's order.
    package mutating func deletions(from old: ObjectID, to new: ObjectID, in store: some ObjectStore) throws
        -> [TreeChange]
    {
        if known.count > Self.pairLimit { known = [:] }
        return try store.changes(from: old, to: new) { old, new, path in
            let pair = FolderPair(old: old, new: new, path: path)
            if let found = known[pair] { return found }
            let found = try store.differences(from: old, to: new, in: path).filter {
                $0.new == nil || $0.old?.mode == .folder
            }
            known[pair] = found
            return found
        }
    }
}
