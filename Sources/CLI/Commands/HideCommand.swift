import CommitStore
import Commits
import Diagnostics
import GitSource
import Platform
import Text

/// `hide` and `unhide` edit the hidden list. The next build acts on it.
struct HideCommand {
    private static let header = """
        # Commits and people that commitreport leaves out of every output. Keep this file in version control.
        # Each line is a commit's hash, or: author "NAME"

        """

    private let settings: Settings
    private let hashes: [String]
    private let names: [String]
    private let clones: [Clone]

    init(_ settings: Settings) throws {
        self.settings = settings
        (hashes, names) = (
            settings.arguments.operands.map(\.trimmed), settings.arguments.values[.author].map(\.trimmed)
        )
        guard !(hashes + names).isEmpty else {
            throw Failure.usage(
                "there is nothing to \(settings.arguments.command.rawValue)",
                remedy: "Give commit hashes, or --author NAME.")
        }
        clones = settings.sources.filter(Files.isFolder).compactMap {
            try? Clone(at: $0, git: settings.git)
        }
    }

    func run() throws {
        try settings.arguments.command == .hide ? hide() : unhide()
        let outputs = Files.names(in: Destinations.defaultFolder).filter { !$0.hasPrefix(".") }.map {
            Files.join(Destinations.defaultFolder, $0)
        }
        settings.console.say(
            "Each output stays as it is until it is built again"
                + (outputs.isEmpty ? "." : ": \(outputs.joined(separator: ", "))"))
    }

    private func hide() throws {
        let store = Files.exists(settings.storePath) ? try settings.openStore(creating: false) : nil
        let items =
            try hashes.map { try commit($0, store: store) } + names.map { try person($0, among: store?.names() ?? []) }
        let path = HiddenFile.path(settings: settings)
        var text = Files.exists(path) ? try Files.text(at: path) : Self.header
        var list = HiddenList()
        for item in items {
            try list.read(text, named: path)
            if !list.items.contains(item) {
                text += (text.isEmpty || text.hasSuffix("\n") ? "" : "\n") + item.line + "\n"
            }
        }
        try Files.write(text, to: Files.resolve(path))
        settings.console.say(
            "Added to \(path), which belongs in version control: \(items.map(\.line).joined(separator: ", "))")
    }

    private func unhide() throws {
        func matches(_ item: HiddenList.Item, _ typed: String, isName: Bool) -> Bool {
            switch item {
            case .person(let names): isName && names.contains { $0.folded(.letterCase) == typed.folded(.letterCase) }
            case .commit(let hash):
                !isName && typed.count >= 4
                    && (hash.hasPrefix(typed.lowercased()) || typed.lowercased().hasPrefix(hash))
            }
        }
        let list = try HiddenFile.list(settings: settings, clones: clones)
        let shown = try (hashes.map { (resolved($0), false) } + names.map { ($0, true) }).flatMap { typed, isName in
            let found = list.items.filter { matches($0, typed, isName: isName) }
            guard isName || Set(found.map { $0.line.prefix(7) }).count < 2 else { throw Self.ambiguous(typed) }
            guard found.isEmpty else { return found }
            let question = Suggestion.question(for: typed, among: isName ? list.people : list.hashes)
            throw Failure.usage(
                "'\(typed)' is not hidden",
                remedy: question.isEmpty ? "See \(HiddenFile.path(settings: settings))." : question)
        }
        for path in HiddenFile.paths(settings: settings, clones: clones) where Files.exists(path) {
            let lines = try Files.text(at: path).bytes.lines.map(\.text)
            let kept = try lines.filter { try HiddenList.Item(line: $0).map(shown.contains) != true }
            if kept.count < lines.count { try Files.write(kept.joined(separator: "\n"), to: Files.resolve(path)) }
        }
        settings.console.say("No longer hidden: \(shown.map(\.line).sorted().joined(separator: ", "))")
    }

    /// The hash that a name such as `HEAD` stands for in a clone; anything else as it was typed.
    private func resolved(_ typed: String) -> String {
        clones.lazy.compactMap { try? $0.commit(named: typed) }.first?.description ?? typed
    }

    private func commit(_ typed: String, store: Store?) throws -> HiddenList.Item {
        let stored =
            try store.map { store in try store.repositories().flatMap { try store.commits(named: typed, in: $0) } }
            ?? []
        let found = Set(stored + (try clones.compactMap { try $0.commit(named: typed) }))
        guard found.count < 2 else { throw Self.ambiguous(typed) }
        guard let hash = found.first ?? ObjectID(typed) else {
            throw Failure.usage(
                "there is no commit '\(typed)'", remedy: "Give its whole hash. To hide a person, use --author NAME.")
        }
        return .commit(hash.description)
    }

    /// The line also gives the names in the person's commits, so that no edit of the mailmap can bring them back.
    private func person(_ typed: String, among names: [(raw: String, mapped: String)]) throws -> HiddenList.Item {
        func isTyped(_ name: String) -> Bool { name.folded(.letterCase) == typed.folded(.letterCase) }
        if let person = (names.first { isTyped($0.mapped) } ?? names.first { isTyped($0.raw) })?.mapped {
            let others = names.filter { $0.mapped != person }.map(\.raw)
            return .person(
                [person] + Set(names.filter { $0.mapped == person }.map(\.raw)).subtracting(others + [person]).sorted())
        }
        let known = Array(Set(names.map(\.mapped)))
        // With nothing synced, a typo could not be told from a name, and would leave the person in plain sight.
        throw Failure.usage(
            "nobody in the store is called '\(typed)'",
            remedy: known.isEmpty
                ? "Run 'commitreport sync' first." : Suggestion.question(for: typed, among: known, count: 3))
    }

    private static func ambiguous(_ typed: String) -> Failure {
        .usage("'\(typed)' could be several commits", remedy: "Give more of its hash.")
    }
}
