import Commits
import Diagnostics
import Platform
import Text

/// A clone's branches and tags at one moment.
struct References: Sendable {
    static let originHead = "refs/remotes/origin/HEAD"

    /// By full name. A detached `HEAD` that no branch points at is a branch of its own.
    private(set) var branches: [String: ObjectID] = [:]
    /// What each tag finally points at, which need not be a commit.
    private(set) var tags: [String: ObjectID] = [:]
    /// The object that holds each annotated tag's own date and message.
    private(set) var tagObjects: [String: ObjectID] = [:]
    private(set) var replacements: [String] = []
    /// The objects in whose place git shows others.
    private(set) var replaced: Set<ObjectID> = []
    private(set) var headName: String
    let stamp: String

    init(_ git: Git) throws {
        let symbolic = Background { try git.attempt(["symbolic-ref", "--quiet", "HEAD"]).output.trimmed.text }
        // It fails, silently, when there is nothing to show.
        let (listing, ending) = try git.attempt(["show-ref", "--head", "--dereference"])
        guard ending.succeeded || ending.errorLines.isEmpty else {
            throw Git.failure(of: "show-ref", ending.errorLines)
        }
        headName = try symbolic.value().isEmpty ? "HEAD" : symbolic.value()
        stamp = Digest(of: [listing.text, headName]).tag
        for line in listing.lines {
            guard let space = line.firstIndex(of: .space), let hash = ObjectID(line[..<space]) else { continue }
            let name = line[(space + 1)...]
            func isUnder(_ prefix: StaticString) -> Bool { name.has(prefix, at: name.startIndex) }
            if isUnder("refs/tags/") {
                // An annotated tag is listed twice: itself, and then with `^{}` what it points at.
                let tag = name.dropFirst("refs/tags/".count).prefix { $0 != .ascii("^") }.text
                let listedBefore = tags.updateValue(hash, forKey: tag)
                if name.last == .ascii("}") { tagObjects[tag] = listedBefore }
            } else if isUnder("refs/replace/") {
                replacements.append(line.text)
                if let original = name.split(separator: .ascii("/")).last.flatMap({ ObjectID($0) }) {
                    replaced.insert(original)
                }
            } else if name.text == headName || isUnder("refs/heads/") || isUnder("refs/remotes/") {
                branches[name.text] = hash
            }
        }
        // CI checks a branch out detached. Under the branch's name, checking out another is not taken for a rewrite.
        let twins = branches.filter { $0.value == branches["HEAD"] && !$0.key.hasSuffix("HEAD") }
        if let name = twins.keys.min() {
            branches["HEAD"] = nil
            headName = name
        }
    }

    /// `resolve` is asked about a name that is no branch or tag.
    func tips(for selection: BranchSelection, resolve: (String) throws -> ObjectID?) throws -> [String: ObjectID] {
        switch selection {
        case .all: return branches
        case .head, .named("HEAD"): return try headTip()
        case .named(let name):
            let spellings = [name, "refs/heads/" + name, "refs/remotes/" + name, "refs/remotes/origin/" + name]
            if let full = spellings.first(where: { branches[$0] != nil }) { return branches.filter { $0.key == full } }
            if let hash = try resolve(name) { return [tags[name] == nil ? name : "refs/tags/" + name: hash] }
            let known = branches.keys.map(Self.shortName) + tags.keys
            throw Failure.usage(
                "there is no branch '\(name)'",
                remedy: known.isEmpty ? "Leave out --branch." : Suggestion.question(for: name, among: known))
        }
    }

    var head: ObjectID? { branches[headName] }

    /// The project's default branch: what origin or a bare repository calls `HEAD`, or else `main` or `master`, both
    /// here and at origin.
    func defaultBranches(isBare: Bool) -> [String: ObjectID] {
        let usual = ["main", "master"].map { ["refs/heads/" + $0, "refs/remotes/origin/" + $0] }
        let candidates = [[Self.originHead], isBare ? [headName] : []] + usual
        let names = candidates.first { $0.contains { branches[$0] != nil } } ?? []
        return branches.filter { names.contains($0.key) }
    }

    /// Every name under which tips may have been stored and that still exists.
    var names: Set<String> { Set(branches.keys).union(tags.keys.map { "refs/tags/" + $0 }) }

    private func headTip() throws -> [String: ObjectID] {
        if let head = branches[headName] { return [headName: head] }
        // HEAD names a branch with no commits. That means an empty repository only if there is no other branch.
        let local = branches.filter { $0.key.hasPrefix("refs/heads/") }
        let candidates = local.isEmpty ? branches : local
        guard Set(candidates.values).count > 1 else { return candidates }
        throw Failure.usage(
            "HEAD names the branch '\(Self.shortName(headName))', which has no commits",
            remedy: "Pass --all-branches, or --branch with one of: "
                + candidates.keys.map(Self.shortName).sorted().prefix(8).joined(separator: ", "))
    }

    private static func shortName(_ name: String) -> String {
        String(name.trimmingPrefix("refs/heads/").trimmingPrefix("refs/remotes/"))
    }
}
