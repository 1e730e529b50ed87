import Diagnostics
import Platform
import Reporting
import Text

/// `commitreport.json`. It may come with someone else's clone, so it is trusted no further than its own folder.
struct Config {
    struct Report {
        let title: String
        let template: String?
        let values: OptionValues
    }

    struct Source {
        let typed: String
        /// Its own `web-url` and `forge`.
        let values: OptionValues
    }

    private enum Value: Decodable {
        case scalar(String)
        case list([Value])
        case object([String: Value])

        init(from decoder: any Decoder) throws {
            let single = try decoder.singleValueContainer()
            if single.decodeNil() {
                self = .list([])
            } else if decoder.codingPath.count > 8 {
                throw DecodingError.dataCorruptedError(in: single, debugDescription: "it nests too deep")
            } else if (try? decoder.unkeyedContainer()) != nil {
                self = .list(try single.decode([Value].self))
            } else if let text = (try? single.decode(String.self)) ?? (try? single.decode(Bool.self)).map(String.init) {
                self = .scalar(text)
            } else if let number = try? single.decode(Double.self) {
                self = .scalar(Int(exactly: number).map(String.init) ?? String(number))
            } else {
                self = .object(try single.decode([String: Value].self))
            }
        }

        var members: [Value] { if case .list(let members) = self { members } else { [self] } }
    }

    static let defaultPath = "commitreport.json"

    /// Nil if there is no config.
    let path: String?
    private(set) var values = OptionValues()
    private(set) var sources: [Source] = []
    private(set) var teams: [TypedTeam] = []
    private(set) var intro: String?
    private(set) var reports: [Report] = []

    var folder: String { path.map(Files.parent) ?? "." }

    init(at named: String?) throws {
        path =
            named
            ?? [".", Files.enclosingWorkTree ?? "."].map { Files.join($0, Self.defaultPath) }.first(where: Files.exists)
        guard let path else { return }
        let remedy = "Write a JSON object such as { \"title\": \"My project\" }."
        let entries = try Files.decode([String: Value].self, at: path, ifEmpty: "{}", remedy: remedy)
        try locatingFailures(in: path) { try read(entries) }
    }

    private mutating func read(_ all: [String: Value]) throws {
        var entries = all
        sources = try (entries.removeValue(forKey: "sources")?.members ?? []).map(source)
        intro = try texts(entries.removeValue(forKey: "intro"), for: "intro").map(confined).first
        reports = try (entries.removeValue(forKey: "reports")?.members ?? []).enumerated().map { index, value in
            try locatingFailures(in: "report \(index + 1)") { try report(value) }
        }
        teams = try entries.removeValue(forKey: "teams").map(teams) ?? []
        values = try options(entries, among: Option.all, others: ["sources", "intro", "reports", "teams"])
    }

    private func source(_ value: Value) throws -> Source {
        var entries = if case .object(let entries) = value { entries } else { ["source": value] }
        guard let typed = try texts(entries.removeValue(forKey: "source"), for: "sources").first else {
            throw Failure.usage("a source has no 'source'", remedy: "Write it as { source: \".\", forge: \"gitlab\" }.")
        }
        return Source(
            typed: OpenSource.isAddress(typed) ? typed : Files.join(folder, typed),
            values: try options(entries, among: [.webURL, .forge], others: ["source"]))
    }

    private func teams(_ value: Value) throws -> [TypedTeam] {
        let remedy = "Write teams: { Core: ['Ada Quill', { member: '@example.org', since: '2026-01' }] }."
        guard case .object(let byName) = value else { throw Failure.usage("'teams' is no object", remedy: remedy) }
        let lines = try Files.text(at: path ?? "").split(separator: "\n", omittingEmptySubsequences: false)
        return try byName.sorted { $0.key < $1.key }.map { name, members in
            let ownLines = lines.drop { !$0.contains("teams") }.drop { !$0.contains(name) }
            let typed = try members.members.map { member in
                let entries = if case .object(let entries) = member { entries } else { ["member": member] }
                guard let who = try texts(entries["member"], for: "member").first,
                    Set(entries.keys).isSubset(of: ["member", "since", "until"])
                else {
                    throw Failure.usage("the team '\(name)' has a member of another form", remedy: remedy)
                }
                return TypedTeam.Member(
                    who: who, since: try texts(entries["since"], for: "since").first,
                    until: try texts(entries["until"], for: "until").first,
                    place: (path ?? "") + (ownLines.firstIndex { $0.contains(who) }.map { ":\($0 + 1)" } ?? ""))
            }
            return TypedTeam(name: name, members: typed)
        }
    }

    private func report(_ value: Value) throws -> Report {
        guard case .object(var entries) = value,
            let title = try texts(entries.removeValue(forKey: "title"), for: "title").first
        else {
            throw Failure.usage("it has no title", remedy: "Write it as { \"title\": \"Fixes\", \"grep\": \"fix\" }.")
        }
        let template = try texts(entries.removeValue(forKey: "template"), for: "template").map(confined).first
        let fetchOptions = Option.all.filter { $0.traits.contains(.fetch) }
        return Report(
            title: title, template: template,
            values: try options(entries, among: fetchOptions, others: ["title", "template"]))
    }

    private func options(_ entries: [String: Value], among options: [Option], others: [String]) throws -> OptionValues {
        var values = OptionValues()
        for (key, value) in entries.sorted(by: { $0.key < $1.key }) {
            guard let option = options.first(where: { $0.name == key.trimmed }) else {
                throw Failure.usage(
                    "there is no key '\(key)'",
                    remedy: Suggestion.question(for: key, among: options.map(\.name) + others))
            }
            if case .object = value, option.name == Option.team.name {
                throw Failure.usage("'team' selects a team by its name", remedy: "To define teams, write 'teams'.")
            }
            guard !option.traits.contains(.commandLineOnly) else {
                throw Failure.usage(
                    "a config cannot set '\(key)'", remedy: "Pass \(option.synopsis) on the command line.")
            }
            if case .object(let pairs) = value, option.traits.contains(.pairs) {
                values[option] = try pairs.flatMap { name, value in try texts(value, for: name).map { "\(name)=\($0)" }
                }
                continue
            }
            values[option] = try texts(value, for: key, many: option.traits.contains(.repeatable)).map {
                option.traits.contains(.path) && ![":memory:", "-", "none"].contains($0) ? try confined($0) : $0
            }
        }
        return values
    }

    private func texts(_ value: Value?, for key: String, many: Bool = false) throws -> [String] {
        let members = value?.members ?? []
        let texts = members.compactMap { if case .scalar(let text) = $0 { text } else { nil } }
        guard texts.count == members.count, many || texts.count < 2,
            !texts.contains(where: { $0.isEmpty || $0.contains(byte: 0) })
        else {
            throw Failure.usage(
                "'\(key)' has the wrong kind of value",
                remedy: many ? "Give a text or a list of texts." : "Give one value.")
        }
        return texts
    }

    /// Git's own folder is out of bounds too: its config may hold a token, and its hooks run.
    private func confined(_ named: String) throws -> String {
        let path = Files.join(folder, named)
        let inner = Files.resolve(path).split(separator: "/").dropFirst(
            Files.resolve(folder).split(separator: "/").count)
        guard Files.path(path, isInside: folder), !inner.contains(where: { $0.lowercased() == ".git" }) else {
            throw Failure.usage(
                "'\(named)' is outside the config's folder, or inside .git",
                remedy: "Move the file there, or name it on the command line.")
        }
        return path
    }
}
