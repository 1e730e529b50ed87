import Text

/// A tag that may be a release.
package struct ReleaseTag: Sendable {
    package let name: String
    package let hash: ObjectID
    /// Its commit's date.
    package let time: Int?
    package let version: VersionTag?

    package init(_ name: String, at hash: ObjectID, time: Int?) {
        self.name = name
        self.hash = hash
        self.time = time
        version = VersionTag(name)
    }

    package var isFinal: Bool { version?.isPreRelease != true }
}

/// The releases of a whole repository, or of one package in it.
package struct ReleaseSeries: Sendable {
    /// The tags' prefix; empty for the series that covers the whole repository.
    package let name: String
    /// Lowest version first.
    package let tags: [ReleaseTag]

    fileprivate init(name: String, tags: [ReleaseTag]) {
        self.name = name
        // Tags that are no versions can be ordered only by date.
        let areVersions = tags.allSatisfy { $0.version != nil }
        self.tags = tags.sorted { left, right in
            if areVersions, let own = left.version, let other = right.version {
                if own.precedes(other) || other.precedes(own) { return own.precedes(other) }
            }
            return (left.time ?? .max, left.name) < (right.time ?? .max, right.name)
        }
    }
}

/// Sorts a repository's tags into series.
package struct SeriesRules: Sendable {
    package struct Result {
        /// The one that `release.name` goes by is first.
        package var series: [ReleaseSeries] = []
        /// The prefixes of the tags that have no folder.
        package var leftOut: [String] = []
    }

    package static let wholeRepository = "."
    package static let noSeries = "none"

    /// Globs, of which those with `!` in front leave tags out. Without any other, tags that read as versions count.
    package var patterns: [String] = []
    /// By prefix: a folder, `wholeRepository` or `noSeries`.
    package var folders: [String: String] = [:]

    package init() {}

    /// A series' name, however much of `core@v` was typed.
    package static func prefix(typed: String) -> String {
        (VersionTag(typed + "1.0") ?? VersionTag(typed + "-1.0"))?.prefix ?? typed
    }

    /// The folder, or the name of the folders, that a series covers.
    package func folder(ofSeries prefix: String) -> String {
        stated(for: prefix) ?? (prefix.hasPrefix("@") ? String(prefix.split(separator: "/").last ?? "") : prefix)
    }

    package func sort(_ all: [ReleaseTag], ofRepository name: String, hasFolder: (String) throws -> Bool) rethrows
        -> Result
    {
        let wanted = patterns.filter { !$0.hasPrefix("!") }.map { Wildcard($0, allowsSets: true) }
        let unwanted = patterns.filter { $0.hasPrefix("!") }.map { Wildcard(String($0.dropFirst()), allowsSets: true) }
        let allowed = all.filter { tag in !unwanted.contains { $0.matches(tag.name) } }
        func isWanted(_ tag: ReleaseTag) -> Bool { wanted.isEmpty || wanted.contains { $0.matches(tag.name) } }

        var groups = Dictionary(grouping: allowed.filter { $0.version != nil }) { $0.version?.prefix ?? "" }
        let keepsOthers = groups.isEmpty || !wanted.isEmpty
        groups = groups.filter { stated(for: $0.key) != Self.noSeries }.mapValues(Self.withoutFloatingTags)
        let bySize = groups.keys.sorted { (groups[$1]?.count ?? 0, $0) < (groups[$0]?.count ?? 0, $1) }
        var mainPrefixes = bySize.filter { prefix in
            stated(for: prefix).map { $0 == Self.wholeRepository }
                ?? (prefix.isEmpty || prefix.lowercased() == name.lowercased())
        }
        if mainPrefixes.isEmpty { mainPrefixes = Array(bySize.filter { stated(for: $0) == nil }.prefix(1)) }
        var main = mainPrefixes.flatMap { groups.removeValue(forKey: $0) ?? [] }

        var result = Result()
        for prefix in bySize {
            guard let tags = groups[prefix]?.filter(isWanted), !tags.isEmpty else { continue }
            if try hasFolder(folder(ofSeries: prefix)) {
                result.series.append(ReleaseSeries(name: prefix, tags: tags))
            } else if !wanted.isEmpty || Self.isWhollyBefore(tags, main) || Self.isWhollyBefore(main, tags)
                || Self.outlives(tags, main)
            {
                main += tags
            } else {
                result.leftOut.append(prefix)
            }
        }
        if keepsOthers { main += allowed.filter { $0.version == nil } }
        main = main.filter(isWanted)
        if !main.isEmpty { result.series.insert(ReleaseSeries(name: "", tags: main), at: 0) }
        return result
    }

    private func stated(for prefix: String) -> String? {
        let stated = folders.filter { Self.prefix(typed: $0.key) == prefix }.values.min()
        // Tags without a prefix cannot be a package's.
        return prefix.isEmpty && stated != Self.noSeries && stated != nil ? Self.wholeRepository : stated
    }

    /// True where a project only changed its prefix: the one's dates and versions all come before the other's.
    private static func isWhollyBefore(_ earlier: [ReleaseTag], _ later: [ReleaseTag]) -> Bool {
        guard let highest = earlier.compactMap(\.version).max(by: { $0.precedes($1) }),
            let lowest = later.compactMap(\.version).min(by: { $0.precedes($1) }), highest.precedes(lowest),
            let last = earlier.compactMap(\.time).max(), let first = later.compactMap(\.time).min()
        else { return false }
        // Versions go on where they left off, which a tag such as before-python-3.12 seldom does.
        return last <= first && lowest.numbers[0] - highest.numbers[0] <= 1
    }

    /// True where a project tagged in two ways for a while, and went on in one.
    private static func outlives(_ tags: [ReleaseTag], _ main: [ReleaseTag]) -> Bool {
        let fewestLater = 3
        guard let last = main.compactMap(\.time).max() else { return false }
        return tags.count { $0.time ?? .min > last } >= fewestLater
    }

    /// Drops `v1` and `v1.2` where they only follow `v1.2.3`.
    private static func withoutFloatingTags(_ tags: [ReleaseTag]) -> [ReleaseTag] {
        let byCommit = Dictionary(grouping: tags, by: \.hash)
        return tags.filter { tag in
            let numbers = tag.version?.numbers ?? []
            return !(byCommit[tag.hash] ?? []).compactMap(\.version).contains {
                $0.numbers.count > numbers.count && $0.numbers.starts(with: numbers)
            }
        }
    }
}
