import CommitStore
import Commits
import Diagnostics
import GitSource
import Platform
import Text

/// `hide` and `unhide` edit the hidden list. The next build acts on it.
package struct HiddenListEditor {
    private static let header = """
        # Commits and people that commitreport leaves out of every output. Keep this file in version control.
        # Each line is a commit's hash, or: author "NAME"

        """
    private static let shortestTypedHash = 4
    private static let shortestListedHash = 7

    private let request: ProjectRequest
    private let narrator: any Narrator
    private let clones: [Clone]

    package init(for request: ProjectRequest, narrator: any Narrator) {
        self.request = request
        self.narrator = narrator
        clones = request.localClones
    }

    package func hide(commits: [String], people: [String]) throws {
        let store = try existingStore()
        let items = try commits.map { try commit($0, store: store) } + people.map { try person($0, store: store) }
        let path = HiddenFile.path(for: request)
        var text = Files.exists(path) ? try Files.text(at: path) : Self.header
        var list = HiddenList()
        for item in items {
            try list.read(text, named: path)
            guard !list.lines.contains(where: { $0.item == item && $0.isConfirmed }) else { continue }
            text += (text.isEmpty || text.hasSuffix("\n") ? "" : "\n") + item.line + "\n"
        }
        try Files.write(text, to: Files.resolve(path))
        narrator.say("Added to \(path), which belongs in version control: \(items.map(\.line).joined(separator: ", "))")
        sayWhatStays()
    }

    package func unhide(commits: [String], people: [String]) throws {
        let list = try HiddenFile.list(for: request, clones: clones)
        let shown = Set(
            try commits.flatMap { try lines(forCommit: $0, in: list) }
                + people.flatMap { try lines(forPerson: $0, in: list) })
        func without(_ text: String) throws -> String {
            let lines = text.withPlainLines.bytes.lines.map(\.text)
            return try lines.filter { try HiddenList.Item(line: $0).map(shown.contains) != true }.joined(
                separator: "\n")
        }
        for path in HiddenFile.paths(for: request, clones: clones) where Files.exists(path) {
            let text = try Files.text(at: path)
            if case let kept = try without(text), kept != text { try Files.write(kept, to: Files.resolve(path)) }
        }
        // The store has a copy of each clone's list, which a build with --no-sync would go on obeying.
        if let store = try existingStore() {
            try store.exclusively(telling: narrator) {
                try store.editHiddenLists(of: clones.map(\.identity), by: without)
            }
        }
        narrator.say("No longer hidden: \(shown.map(\.line).sorted().joined(separator: ", "))")
        sayWhatStays()
    }

    private func existingStore() throws -> Store? {
        Files.exists(request.storePath) ? try request.openStore(creating: false) : nil
    }

    private func sayWhatStays() {
        let folder = Destinations.defaultFolder
        let outputs = Files.names(in: folder).filter { !$0.hasPrefix(".") }.map { Files.join(folder, $0) }
        let ending = outputs.isEmpty ? "." : ": " + outputs.joined(separator: ", ")
        narrator.say("Each output stays as it is until it is built again" + ending)
    }

    private func lines(forCommit typed: String, in list: HiddenList) throws -> [HiddenList.Item] {
        let wanted = clones.lazy.compactMap { try? $0.commit(named: typed) }.first?.description ?? typed.lowercased()
        let found = list.items.filter { item in
            guard case .commit(let hash, _) = item, wanted.count >= Self.shortestTypedHash else { return false }
            return hash.hasPrefix(wanted) || wanted.hasPrefix(hash)
        }
        guard Set(found.map { $0.line.prefix(Self.shortestListedHash) }).count < 2 else { throw Self.ambiguous(typed) }
        guard !found.isEmpty else { throw notHidden(typed, among: list.hashes) }
        return Array(found)
    }

    private func lines(forPerson typed: String, in list: HiddenList) throws -> [HiddenList.Item] {
        let found = list.items.filter { item in
            guard case .person(let names) = item else { return false }
            return names.map(Identity.key).contains(Identity.key(typed))
        }
        guard !found.isEmpty else { throw notHidden(typed, among: list.people) }
        return Array(found)
    }

    private func commit(_ typed: String, store: Store?) throws -> HiddenList.Item {
        let stored = try store?.repositories().flatMap { try store?.commits(named: typed, in: $0) ?? [] } ?? []
        let found = Set(stored + (try clones.compactMap { try $0.commit(named: typed) }))
        guard found.count < 2 else { throw Self.ambiguous(typed) }
        guard let hash = found.first ?? ObjectID(typed) else {
            throw Failure.usage(
                "there is no commit '\(typed)'", remedy: "Give its whole hash. To hide a person, use --author NAME.")
        }
        let copies = try store?.copyKey(of: hash) ?? clones.lazy.compactMap { try? $0.copyKeys(of: [hash])[hash] }.first
        return .commit(hash.description, copies: copies)
    }

    /// The line also gives the other names in the person's commits, so that no edit of the mailmap can bring them back.
    /// It gives an address only if that was typed, since the list may be more public than the commits.
    private func person(_ typed: String, store: Store?) throws -> HiddenList.Item {
        guard case .person(let wanted) = try HiddenList.Item(line: "author \"\(typed)\"") else {
            throw Failure.usage("'\(typed)' is not a name", remedy: "Give a name or an e-mail address.")
        }
        let everyone = try store?.identities() ?? []
        let hidden = HiddenPeople(named: wanted, among: everyone)
        let theirs = everyone.filter(hidden.contains)
        guard theirs.isEmpty else {
            let others = everyone.filter { !hidden.contains($0) }.map(\.raw.name)
            let names = theirs.flatMap { [$0.mapped.name, $0.raw.name] }.filter { !$0.contains("@") }
            let spellings = Set(names).subtracting(others + [""])
            let unknown = wanted.filter { !spellings.map(Identity.key).contains(Identity.key($0)) }
            return .person(spellings.sorted() + unknown)
        }
        // Someone may be named only in lines that credit nobody, such as Cc.
        let isDistinct = wanted.contains { $0.contains(" ") || $0.contains("@") }
        if isDistinct, try wanted.contains(where: { try store?.hasMessage(containing: $0) == true }) {
            return .person(wanted)
        }
        let known = Set(everyone.map { typed.contains("@") ? $0.mapped.email : $0.mapped.name })
        // With nothing synced, a typo could not be told from a name, and would leave the person in plain sight.
        throw Failure.usage(
            "nobody in the store is called '\(typed)'",
            remedy: known.isEmpty
                ? "Run 'commitreport sync' first." : Suggestion.question(for: typed, among: Array(known), count: 3))
    }

    private func notHidden(_ typed: String, among listed: [String]) -> Failure {
        let question = Suggestion.question(for: typed, among: listed)
        return .usage(
            "'\(typed)' is not hidden", remedy: question.isEmpty ? "See \(HiddenFile.path(for: request))." : question)
    }

    private static func ambiguous(_ typed: String) -> Failure {
        .usage("'\(typed)' could be several commits", remedy: "Give more of its hash.")
    }
}
