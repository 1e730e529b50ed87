import CommitStore
import Commits
import Diagnostics
import GitSource

/// The tags and commits that a run names in place of dates, and what each means in each repository.
final class Revisions {
    private let sources: [OpenSource]
    /// By name, then by repository key.
    private var hashes: [String: [String: ObjectID]] = [:]
    private var upperBoundNames: Set<String> = []
    private var covered: [String: [ObjectID]] = [:]
    private var dates: Set<String> = []

    init(of sources: [OpenSource]) { self.sources = sources }

    /// By repository key. Reports cover these commits even where the branch does not contain them.
    var upperBounds: [String: [ObjectID]] {
        Dictionary(grouping: upperBoundNames.flatMap { hashes[$0] ?? [:] }, by: \.key).mapValues {
            $0.map(\.value).sorted()
        }.merging(covered, uniquingKeysWith: +)
    }

    /// Adds to `upperBounds`.
    func cover(_ tips: [ObjectID], in repository: RepositoryIdentity) { covered[repository.key, default: []] += tips }

    func all(in repository: RepositoryIdentity) -> [ObjectID] {
        hashes.values.compactMap { $0[repository.key] }.sorted()
    }

    /// Throws at once if a local clone has no such revision.
    func require(_ name: String, asUpperBound: Bool = false) throws {
        if asUpperBound { upperBoundNames.insert(name) }
        hashes[name] = hashes[name] ?? [:]
        for clone in clones {
            guard let hash = try clone.commit(named: name) else {
                throw unknown(name, in: clone.identity, tags: clone.tagNames)
            }
            hashes[name]?[clone.identity.key] = hash
        }
    }

    /// Throws if text that was read as a date is also a tag.
    func requireNoTag(named date: String) throws {
        dates.insert(date)
        if clones.contains(where: { $0.tagNames.contains(date) }) { throw ambiguous(date) }
    }

    /// Asks the store about the other sources, and returns those that had anything to resolve.
    func resolveRemaining(in store: Store) throws -> [OpenSource] {
        let others = sources.filter { $0.clone == nil }
        for identity in others.map(\.commits.identity) {
            let tags = try hashes.isEmpty && dates.isEmpty ? [] : store.tagNames(in: identity)
            if let date = dates.intersection(tags).min() { throw ambiguous(date) }
            for name in hashes.keys {
                let found = try store.commits(named: name, in: identity)
                guard found.count < 2 else {
                    throw Failure.usage("several commits begin with \(name)", remedy: "Give more digits.")
                }
                guard let hash = found.first ?? ObjectID(name) else { throw unknown(name, in: identity, tags: tags) }
                hashes[name]?[identity.key] = hash
            }
        }
        return hashes.isEmpty ? [] : others
    }

    /// What `upper` contains and `lower` does not, in each repository.
    func ranges(after lower: String?, upTo upper: String?) -> [RevisionRange] {
        sources.map(\.commits.identity).map { repository in
            RevisionRange(
                in: repository, after: lower.flatMap { hashes[$0]?[repository.key] },
                upTo: upper.flatMap { hashes[$0]?[repository.key] })
        }
    }

    /// The date of the newest commit that the name means.
    func time(of name: String, in snapshot: Snapshot) throws -> Int? {
        try hashes[name]?.values.compactMap(snapshot.time).max()
    }

    private var clones: [Clone] { sources.compactMap(\.clone) }

    private func unknown(_ name: String, in repository: RepositoryIdentity, tags: [String]) -> Failure {
        let nearest = Suggestion.nearest(to: name, among: tags).first.map { " such as \($0)" } ?? ""
        return .usage(
            "'\(name)' is not a date, and not a tag or commit of \(repository.name)",
            remedy: "Give a tag\(nearest), a hash, or a date: \(TimeReader.examples).")
    }

    private func ambiguous(_ text: String) -> Failure {
        .usage("'\(text)' is both a date and a tag", remedy: "Write date:\(text) or tag:\(text).")
    }
}
