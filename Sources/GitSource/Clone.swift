import Commits
import Diagnostics
import GitObjects
import Platform
import Text

/// A repository on this machine: where it is, what it is known by, and what it lacks.
package struct Clone: Sendable {
    /// Which objects a partial clone was made without.
    enum Omission: String {
        case nothing, blobs, trees
    }

    let git: Git
    package let workTree: String?
    package let identity: RepositoryIdentity
    let references: References
    /// The real parents of the commits at which a shallow clone is cut off.
    private(set) var boundary: [ObjectID: [ObjectID]] = [:]
    private(set) var omission = Omission.nothing
    /// The commits to which `info/grafts` gives other parents, and those parents.
    let grafted: [ObjectID: [ObjectID]]
    private let grafts: String
    private let packs: PackSet

    package var isShallow: Bool { !boundary.isEmpty }

    package var lacksContents: Bool { omission != .nothing }

    /// `identity` is for a mirror, which is known by the URL that it mirrors.
    package init(at path: String, git: Git, identity: RepositoryIdentity? = nil) throws {
        // `safe.bareRepository` guards against wandering into a git directory, and this one was named. Unlike
        // `--git-dir`, the setting keeps git's check of the owner.
        let isGitDirectory = Files.isRegular(Files.join(path, "HEAD")) && Files.isFolder(Files.join(path, "objects"))
        let finder = git.in(path).with(options: isGitDirectory ? ["-c", "safe.bareRepository=all"] : [])
        let (output, ending) = try finder.attempt([
            "rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--show-object-format",
            "--is-inside-work-tree", "--show-cdup",
        ])
        let answers = output.lines.map(\.text)
        guard ending.succeeded, answers.count > 4 else { throw Self.refusal(of: path, ending.errorLines) }
        let gitDirectory = answers[0]
        let commonDirectory = answers[1]
        let isSHA256 = answers[2] == "sha256"
        let isInWorkTree = answers[3] == "true"
        let wayToTop = answers[4]
        let reader = git.reading(gitDirectory: gitDirectory)
        let settings = Background { try Self.settings(reader) }
        self.git = reader
        workTree = isInWorkTree ? Files.resolve(Files.join(path, wayToTop)) : nil
        references = try References(reader)
        packs = PackSet(folder: commonDirectory + "/objects", isSHA256: isSHA256)
        self.identity = try identity ?? Self.identity(settings: settings.value(), commonDirectory: commonDirectory)

        func contents(_ name: String) throws -> String {
            Files.exists("\(commonDirectory)/\(name)")
                ? try Files.bytes(at: "\(commonDirectory)/\(name)")[...].text : ""
        }
        grafts = try contents("info/grafts")
        grafted = grafts.bytes.lines.reduce(into: [:]) { grafted, line in
            let hashes = line.split(whereSeparator: \.isWhitespace).map { ObjectID($0) }
            guard let commit = hashes.first ?? nil, !hashes.contains(nil), grafted[commit] == nil else { return }
            grafted[commit] = hashes.dropFirst().compactMap { $0 }
        }
        try findBoundary(among: contents("shallow").bytes.lines.compactMap(ObjectID.init))
        try findOmission(settings: settings.value())
    }

    /// Changes when git would show stored commits differently.
    var importVersion: ImportVersion {
        ImportVersion(value: Digest(of: [grafts, omission.rawValue] + references.replacements).value)
    }

    /// Changes when a branch, a tag or the mailmap does.
    package var stamp: String { references.stamp + Files.stamp(of: (workTree ?? "") + "/.mailmap") }

    /// The commit that git takes `revision` to mean.
    package func commit(named revision: String) throws -> ObjectID? {
        let (output, _) = try git.attempt([
            "rev-parse", "--quiet", "--verify", "--end-of-options", revision + "^{commit}",
        ])
        return ObjectID(output.trimmed)
    }

    package var tagNames: [String] { Array(references.tags.keys) }

    /// Each thread needs its own.
    func makeObjectReader() -> ObjectReader { ObjectReader(packs, replaced: references.replaced, git: git) }

    /// Whether the clone has what it takes to tell which files a commit changed.
    func knowsFiles(of commit: ObjectID) -> Bool { omission != .trees && boundary[commit] == nil }

    /// False too where the clone lacks either commit.
    func isAncestor(_ older: ObjectID, of newer: ObjectID) throws -> Bool {
        try git.attempt(["merge-base", "--is-ancestor", older.description, newer.description]).ending.succeeded
    }

    private mutating func findBoundary(among hashes: [ObjectID]) throws {
        let objects = makeObjectReader()
        for hash in hashes {
            let parents = try objects.commit(hash).parents
            if !parents.isEmpty { boundary[hash] = parents }
        }
    }

    private mutating func findOmission(settings: [(key: String, value: String)]) throws {
        guard settings.contains(where: { $0.key.hasSuffix(".promisor") || $0.key == "extensions.partialclone" }) else {
            return
        }
        // A filter that left nothing out, or whose gaps were fetched since, makes a clone like any other.
        let listing = try git.run(["rev-list", "--objects", "--quiet", "--missing=print", "--all"]).lines
        guard listing.contains(where: { $0.first == .ascii("?") }) else { return }
        omission = settings.contains { $0.key.hasSuffix("filter") && $0.value.contains("tree:") } ? .trees : .blobs
    }

    private static func settings(_ git: Git) throws -> [(key: String, value: String)] {
        let pattern = #"^(remote\..*\.(url|promisor|partialclonefilter)|extensions\.partialclone)$"#
        return try git.attempt(["config", "--null", "--get-regexp", pattern]).output.split(separator: 0).map { entry in
            let key = entry.prefix { $0 != .newline }
            return (key.text, entry[key.endIndex...].dropFirst().text)
        }
    }

    private static func identity(settings: [(key: String, value: String)], commonDirectory: String)
        -> RepositoryIdentity
    {
        let urls = settings.filter { $0.key.hasSuffix(".url") }
        let address = (urls.first { $0.key == "remote.origin.url" } ?? urls.first)?.value
        if let remote = address.flatMap(Remote.init) { return RepositoryIdentity(remote) }
        let folder = project(at: commonDirectory)
        let origin = address.map { project(at: Files.resolve(Files.join(folder, path(in: $0)))) }
        return RepositoryIdentity(key: origin ?? folder, fullName: folder, forge: nil)
    }

    /// What is left of an address that is no `Remote`, without its credentials.
    static func path(in address: String) -> String {
        // Without a host there is no user, and "?" and "#" belong to the path.
        let isPlainPath = address.hasPrefix("/") || address.hasPrefix("file:///")
        return String((isPlainPath ? address : Remote.withoutCredentials(address)).trimmingPrefix("file://"))
    }

    /// The path without the `.git` that a bare or inner git directory ends in.
    static func project(at path: String) -> String {
        Files.name(of: path) == ".git"
            ? Files.parent(of: path) : path.hasSuffix(".git") ? String(path.dropLast(4)) : path
    }

    private static func refusal(of path: String, _ words: [String]) -> Failure {
        let shown = path == "." ? "the current folder" : path
        let remedy = "Run commitreport inside a clone, or name one: commitreport build path/to/clone"
        guard Files.isFolder(path) else {
            return Failure(
                Files.exists(path) ? "\(path) is not a folder" : "there is no folder \(path)", remedy: remedy)
        }
        return words.first?.contains("not a git repository") == true
            ? Failure("\(shown) is not a git repository", remedy: remedy)
            : Failure(
                "git refuses to read \(shown)", excerpt: words, remedy: "Follow git's advice above, then run again.")
    }
}
