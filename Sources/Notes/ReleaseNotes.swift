import CommitStore
import Commits
import Fetching
import Rendering
import Text

/// The changes of one release, arranged for its readers. The changelog and the site's release pages both show it.
package struct ReleaseNotes: TemplateContext {
    private struct ChangeGroup: TemplateContext {
        let heading: String
        let changes: [Change]

        static let variables: Variables<Self> = ["heading": .text { $0.heading }, "changes": .list { $0.changes }]
    }

    private struct Writer: TemplateContext {
        let name: String
        let isLast: Bool

        static let variables: Variables<Self> = ["name": .text { $0.name }, "isLast": .flag { $0.isLast }]
    }

    private static let headings = [("feat", "Features"), ("fix", "Fixes"), ("perf", "Performance")]

    /// Where most changes have a type. Elsewhere a word such as `revert` may name a part of the project.
    private let usesTypes: Bool
    private let breaking: [Change]
    private let notable: [Change]
    private let upkeep: [Change]
    private let writers: [(name: String, isFirst: Bool)]

    /// Of the changes that any of `commits` leads. The notes of a whole repository fold away what its packages' own notes
    /// announce.
    package init(
        of commits: [CommitID], isOfPackage: Bool, in snapshot: Snapshot, mask: AddressMask, trackers: Trackers
    ) throws {
        let forges = try snapshot.forges()
        var perspective = Perspective()
        perspective.subject = .changes
        let plan = try Query(FetchRequest(matching: Snapshot.predicate(forIDs: commits)), from: perspective).plan
        let ids = try snapshot.fetch(plan).ids
        let records = try snapshot.records(of: Projection(of: plan.entity, fields: Change.fields), withIDs: ids)
        let all = zip(ids, records).map { Change($0, record: $1, forges: forges, mask: mask, trackers: trackers) }
        let changes = Self.withoutReverted(all).filter { !$0.isBackported }

        usesTypes = all.count { $0.headline.type != nil } * 2 > all.count
        func isFolded(_ change: Change) -> Bool {
            (change.isPackageOnly && !isOfPackage) || (change.isUpkeep && !change.isBreaking)
        }
        breaking = try changes.filter { $0.isBreaking && !isFolded($0) }.map { found in
            var change = found
            change.explanation = try snapshot.breakingExplanation(ofChange: change.id)
            return change
        }
        notable = changes.filter { !$0.isBreaking && !isFolded($0) }
        upkeep = changes.filter(isFolded)
        writers = try snapshot.writers(ofChanges: all.filter { !$0.isBackported }.map(\.id))
    }

    /// What Semantic Versioning would call the release after `tag`. Nil where the changes have no types to go by.
    package func suggestedVersion(after tag: String) -> String? {
        guard usesTypes, let version = VersionTag(tag) else { return nil }
        let place = !breaking.isEmpty ? 0 : notable.contains { $0.headline.type == "feat" } ? 1 : 2
        // Before 1.0, a breaking change raises the minor version.
        return VersionTag.raising(tag, at: version.numbers[0] == 0 ? max(1, place) : place)
    }

    /// `changes` are newest first, so a revert that was itself reverted cancels nothing.
    private static func withoutReverted(_ changes: [Change]) -> [Change] {
        var cancelled: Set<Int> = []
        for (position, revert) in changes.enumerated() where !cancelled.contains(position) {
            guard revert.headline.type == "revert" || revert.revertedHash != nil else { continue }
            let earlier = changes.indices[(position + 1)...].filter { !cancelled.contains($0) }
            let target =
                earlier.first { revert.revertedHash.map(changes[$0].sha.hasPrefix) == true }
                ?? earlier.first { revert.headline.title == "Revert \"\(changes[$0].subject)\"" }
            if let target { cancelled.formUnion([position, target]) }
        }
        return changes.indices.filter { !cancelled.contains($0) }.map { changes[$0] }
    }

    /// By scope, and those without one last, each oldest first.
    private static func ordered(_ changes: [Change]) -> [Change] {
        let byScope = Dictionary(grouping: changes.reversed()) { $0.headline.scope?.lowercased() }
        return (byScope.keys.compactMap { $0 }.sorted() + [nil]).flatMap { byScope[$0] ?? [] }
    }

    private var groups: [ChangeGroup] {
        let headings = usesTypes ? Self.headings : []
        let typed = headings.map { type, heading in (heading, notable.filter { $0.headline.type == type }) }
        let others = notable.filter { change in !headings.contains { $0.0 == change.headline.type } }
        let named = ([("Breaking changes", breaking)] + typed).filter { !$0.1.isEmpty }
        let last = others.isEmpty ? [] : [(named.isEmpty ? "Changes" : "Other changes", others)]
        return (named + last).map { ChangeGroup(heading: $0, changes: Self.ordered($1)) }
    }

    private func writers(onlyFirst: Bool) -> [Writer] {
        let names = writers.filter { $0.isFirst || !onlyFirst }.map(\.name)
        return names.enumerated().map { Writer(name: $1, isLast: $0 == names.count - 1) }
    }

    package static let variables: Variables<Self> = [
        "groups": .list { $0.groups },
        "upkeep": .list { ordered($0.upkeep) },
        "upkeepCount": .number { $0.upkeep.isEmpty ? nil : $0.upkeep.count },
        "thanks": .list { $0.writers(onlyFirst: false) },
        "hasThanks": .flag { !$0.writers.isEmpty },
        "firstTimers": .list { $0.writers(onlyFirst: true) },
        "hasFirstTimers": .flag { $0.writers.contains(where: \.isFirst) },
    ]
}

extension Snapshot {
    fileprivate func breakingExplanation(ofChange lead: CommitID) throws -> String? {
        let message = CommitEntity.usual.field("message")
        let ids = try fetch(Query(FetchRequest(matching: Snapshot.predicate(forCommitsOfChange: lead))).plan).ids
        let records = try records(of: Projection(of: CommitEntity.usual, fields: [message]), withIDs: ids.reversed())
        var seen: Set<String> = []
        let texts = records.compactMap { Message($0[message].text ?? "").breakingExplanation }
        let distinct = texts.filter { !$0.isEmpty && seen.insert($0).inserted }
        return distinct.isEmpty ? nil : distinct.joined(separator: " ")
    }
}
