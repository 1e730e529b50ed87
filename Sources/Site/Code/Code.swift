import CommitStore
import Text

/// The code at the tips of a site's repositories, as a tree of places for each.
///
/// Where ownership is known, its files are the text files at the tip. Elsewhere nothing says which files are left, so
/// they are all those that a commit changed. A file that none of the site's commits had a part in is left out: its name
/// may be known only from a hidden commit.
final class Code: Sendable {
    /// One for each repository that has files.
    let tops: [Place]
    /// Each before those inside it.
    let places: [Place]
    /// Of all the repositories where it is known; nil if there is none.
    let ownership: Ownership?
    /// For each commit of the table, its lines at the tip, without those in generated files.
    let survivingLines: [Int]
    let year: LastYear
    private let tree: PathTree

    init(of table: CommitTable) throws {
        year = LastYear(of: table)
        var counter = OwnershipCounter(for: table, in: year)
        let owned = try table.snapshot.ownedFiles()
        let changes = try table.fileChanges()
        var tree = PathTree()
        var ownerships: [Int: Ownership] = [:]
        var blamed: [(file: Int, commits: [CommitIndex])] = []
        let changed = Set(changes.files)
        // A file that only a merge wrote is in no commit's list of changes.
        let admitsUnchanged = table.query.perspective.files == nil && !changed.isEmpty
        for file in owned {
            let isChanged = changed.contains(PathName(repository: file.repository, path: ExactText(file.path)))
            let commits = counter.commits(withLinesIn: file)
            guard isChanged || (admitsUnchanged && !commits.isEmpty),
                let repository = table.directory.repositoriesByID[file.repository]
            else { continue }
            let position = tree.addFile(file.path, of: repository, isGenerated: file.isGenerated)
            ownerships[position] = file.isGenerated ? Ownership() : counter.count(file)
            blamed.append((position, commits))
        }
        for (repository, path) in Self.filesWithoutOwnership(in: changes, of: table) {
            _ = tree.addFile(path, of: repository, isGenerated: false)
        }

        var histories = Self.histories(in: tree, from: changes, of: table)
        Self.add(blamed, to: &histories, in: tree, commitCount: table.commits.count)
        let hasPage = PageBudget(for: table).choose(in: tree, commitCounts: histories.map(\.count))
        let recentLimit = year.commitCount
        var made = [Place?](repeating: nil, count: tree.nodes.count)
        for (position, node) in tree.nodes.enumerated().reversed() {
            let children = node.children.compactMap { made[$0] }
            let isSum = node.kind == .folder && node.repository.record.hasOwnership
            made[position] = Place(
                node, address: hasPage[position] ? Address.place(node.path, in: node.repository) : nil,
                children: children,
                ownership: isSum ? counter.sum(of: children.compactMap(\.ownership)) : ownerships[position],
                commits: CommitList(histories[position], in: table),
                recentCount: histories[position].prefix { $0 < recentLimit }.count)
        }
        self.tree = tree
        places = made.compactMap { $0 }
        tops = places.filter(\.isTop).sorted(by: Place.precedes)
        let known = tops.compactMap(\.ownership)
        ownership = known.isEmpty ? nil : counter.sum(of: known)
        survivingLines = counter.survivingLines
    }

    /// The address of a path's own page.
    func page(of name: PathName) -> String? {
        tree.position(of: name.path.text, in: name.repository).flatMap { places[$0].address }
    }

    /// The files that commits changed in the repositories whose ownership is unknown, less those that were renamed.
    private static func filesWithoutOwnership(in changes: FileChanges, of table: CommitTable) -> [(Repository, String)]
    {
        let repositories = table.directory.repositories.filter { !$0.record.hasOwnership }
        guard !repositories.isEmpty else { return [] }
        var isKept = [Bool?](repeating: nil, count: changes.files.count)
        for commit in table.commits {
            changes.forEachChange(of: commit.id) { isKept[Int($0.file)] = isKept[Int($0.file)] ?? true }
            for rename in changes.renames(in: commit.id) { isKept[rename.old] = isKept[rename.old] ?? false }
        }
        let kept = zip(changes.files, isKept).filter { $1 == true }.map(\.0)
        return repositories.flatMap { repository in
            let paths = kept.filter { $0.repository == repository.record.id }.map(\.path.text)
            return paths.sorted { $0.precedes($1) }.map { (repository, $0) }
        }
    }

    /// For each node, the commits that changed it, newest first. A file takes its history along when it is renamed, and
    /// that of a deleted file stays with its folder.
    private static func histories(in tree: PathTree, from changes: FileChanges, of table: CommitTable)
        -> [[CommitIndex]]
    {
        let parents = tree.nodes.map(\.parent)
        var homes = changes.files.map(tree.nearest)
        var histories = [[CommitIndex]](repeating: [], count: parents.count)
        for index in table.commits.indices {
            let commit = table.commits[index].id
            changes.forEachChange(of: commit) { change in
                var next = homes[Int(change.file)]
                while let position = next, histories[position].last != index {
                    histories[position].append(index)
                    next = parents[position]
                }
            }
            // All at once, since one commit can give a name up and take it again.
            let moves = changes.renames(in: commit).map { (file: $0.old, home: homes[$0.new]) }
            for move in moves { homes[move.file] = move.home }
        }
        return histories
    }

    /// Adds the commits that have lines in a file but changed it under a name that no rename leads to, as happens when
    /// another project is merged into a folder.
    private static func add(
        _ blamed: [(file: Int, commits: [CommitIndex])], to histories: inout [[CommitIndex]], in tree: PathTree,
        commitCount: Int
    ) {
        var lastFiles = [Int?](repeating: nil, count: commitCount)
        var isDisordered = Array(repeating: false, count: histories.count)
        for (file, commits) in blamed {
            for index in histories[file] { lastFiles[index] = file }
            let missing = commits.filter { lastFiles[$0] != file }
            var next = missing.isEmpty ? nil : file
            while let position = next {
                histories[position] += missing
                isDisordered[position] = true
                next = tree.nodes[position].parent
            }
        }
        for position in histories.indices where isDisordered[position] {
            var unique: [CommitIndex] = []
            for index in histories[position].sorted() where index != unique.last { unique.append(index) }
            histories[position] = unique
        }
    }
}
