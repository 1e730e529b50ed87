import Commits
import Diagnostics
import GitObjects
import Text

extension GitSource: OwnershipSource {
    package func ownership(
        at tip: ObjectID, ignoring: IgnoredRevisions, after earlier: OwnershipStamp?,
        storedRuns: @Sendable (String) throws -> [LineRun]?
    ) throws -> OwnershipUpdate? {
        guard !clone.isShallow, !clone.lacksContents else { return nil }
        let reader = try OwnershipReader(clone: clone, jobs: jobs, tip: tip, ignoring: ignoring)
        return try earlier.flatMap { try reader.update(after: $0, storedRuns: storedRuns) } ?? reader.whole()
    }
}

/// Decides which files of a tip must be blamed, and makes an `OwnershipUpdate` of their runs.
struct OwnershipReader {
    /// Raise it with any change that gives a line to another commit, so that stored results are made again.
    private static let ruleVersion = 1
    private static let ignoreFileName = ".git-blame-ignore-revs"

    private let clone: Clone
    private let jobs: Int
    private let history: CommitHistory
    private let tree: ObjectID
    private let ignored: Set<ObjectID>
    private let stamp: OwnershipStamp

    private var objects: ObjectReader { history.objects }

    init(clone: Clone, jobs: Int, tip: ObjectID, ignoring: IgnoredRevisions) throws {
        self.clone = clone
        self.jobs = jobs
        history = CommitHistory(clone)
        tree = try history.node(tip).tree
        ignored = try Self.commits(ignoring, in: tree, objects: history.objects)
        var rules = Digest(of: ignored.sorted().map(\.description) + GeneratedFiles.lockFiles.sorted())
        rules.add(clone.importVersion.value)
        rules.add(Self.ruleVersion)
        stamp = OwnershipStamp(tip: tip, rules: rules.value)
    }

    func whole() throws -> OwnershipUpdate {
        let files = try ownership(of: allFiles(), after: nil)
        return OwnershipUpdate(stamp: stamp, isWhole: true, files: files, removedPaths: [])
    }

    /// Nil where the earlier result is of no use.
    func update(after earlier: OwnershipStamp, storedRuns: (String) throws -> [LineRun]?) throws -> OwnershipUpdate? {
        if earlier == stamp { return OwnershipUpdate(stamp: stamp, isWhole: false, files: [], removedPaths: []) }
        guard earlier.rules == stamp.rules, try clone.isAncestor(earlier.tip, of: stamp.tip) else { return nil }
        var touched = try history.pathsTouched(between: stamp.tip, and: earlier.tip)
        // Any file may have become generated. Its lines meet the known ones at once, so this costs no diff.
        if touched.contains(where: { $0.reversed().starts(with: GeneratedFiles.attributesName.utf8.reversed()) }) {
            touched.formUnion(try allFiles().map(\.path))
        }
        // Paths that are not UTF-8 can share one name, and so one list of stored runs.
        guard !touched.contains(where: { $0[...].text.unicodeScalars.contains("\u{FFFD}") }) else { return nil }
        let paths = touched.sorted { $0.lexicographicallyPrecedes($1) }
        let stored = try files(at: paths, in: history.node(earlier.tip).tree).compactMap { file in
            try storedRuns(file.path[...].text).map { (file: file, runs: StoredRuns($0)) }
        }
        let files = try ownership(
            of: files(at: paths, in: tree),
            after: Blame.Earlier(tip: earlier.tip, files: stored.filter { $0.runs.lineCount > 0 }))
        let kept = Set(files.map { ExactText($0.path) })
        let removed = paths.map { $0[...].text }.filter { !kept.contains(ExactText($0)) }
        return OwnershipUpdate(stamp: stamp, isWhole: false, files: files, removedPaths: removed)
    }

    private func ownership(of files: [Blame.File], after earlier: Blame.Earlier?) throws -> [FileOwnership] {
        let blame = Blame(clone: clone, jobs: jobs, ignoring: ignored, after: earlier)
        var generated = GeneratedFiles(in: tree, objects: objects)
        var result: [FileOwnership] = []
        var positions: [ExactText: Int] = [:]
        for (file, runs) in zip(files, try blame.runs(of: files, at: stamp.tip)) {
            guard let runs else { continue }
            let path = file.path[...].text
            if let namesake = positions[ExactText(path)] {
                for run in runs { result[namesake].runs.extend(by: run) }
            } else {
                positions[ExactText(path)] = result.count
                result.append(FileOwnership(path: path, runs: runs, isGenerated: try generated.contains(file.path)))
            }
        }
        return result
    }

    private func allFiles() throws -> [Blame.File] {
        // A malformed tree can list a name twice.
        var seen: Set<[UInt8]> = []
        return try objects.changes(from: nil, to: tree).filter { seen.insert($0.path).inserted }.compactMap {
            Self.file(at: $0.path, $0.new)
        }
    }

    private func files(at paths: [[UInt8]], in tree: ObjectID) throws -> [Blame.File] {
        try paths.compactMap { Self.file(at: $0, try objects.entry(at: $0, in: tree)) }
    }

    private static func file(at path: [UInt8], _ entry: TreeEntry?) -> Blame.File? {
        entry.flatMap { $0.mode.isBlob ? Blame.File(path: path, entry: $0) : nil }
    }

    /// The file has a full hash on each line, and comments after `#`. Git stops at any other line. So do we in a file
    /// that the user named, but one in the repository must not stop every report of it.
    private static func commits(_ revisions: IgnoredRevisions, in tree: ObjectID, objects: ObjectReader) throws -> Set<
        ObjectID
    > {
        func entries(in text: String) -> [ArraySlice<UInt8>] {
            text.withPlainLines.bytes.lines.map { $0.prefix { $0 != .ascii("#") }.trimmed }.filter { !$0.isEmpty }
        }
        switch revisions {
        case .none:
            return []
        case .repositoryDefault:
            guard let file = try objects.entry(at: ignoreFileName.utf8, in: tree), file.mode.isRegular else {
                return []
            }
            return Set(entries(in: try objects.content(of: file.object, .blob)[...].text).compactMap { ObjectID($0) })
        case .listed(let text, let fileName):
            if let odd = entries(in: text).first(where: { ObjectID($0) == nil }) {
                throw Failure.usage(
                    "this line of \(fileName) is not a full commit hash", excerpt: [odd.text],
                    remedy: "Write each hash in full, as 'git rev-parse' prints it. Start a comment with '#'.")
            }
            return Set(entries(in: text).compactMap { ObjectID($0) })
        }
    }
}
