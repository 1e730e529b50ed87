import CommitStore
import Commits
import Diagnostics
import Text

/// What a report's reader should know though the run succeeds.
struct Surprises {
    private let project: Project
    private let selection: Selection
    private let snapshot: Snapshot

    init(of project: Project, selection: Selection, in snapshot: Snapshot) {
        self.project = project
        self.selection = selection
        self.snapshot = snapshot
    }

    func warnings() throws -> [String] {
        try snapshot.warnings + slipsAboutTags() + leftOutTags() + unmatchedPaths() + swappedBounds()
            + partialHistories()
    }

    /// These explain an unknown release too.
    func slipsAboutTags() throws -> [String] { try unmatchedTags() + unmatchedSeries() }

    private func unmatchedTags() throws -> [String] {
        let tags = project.request.series.patterns
        guard !tags.isEmpty, try snapshot.releases().isEmpty else { return [] }
        return ["no tag matches --tags \(tags.joined(separator: " or ")), so there are no releases"]
    }

    private func unmatchedSeries() throws -> [String] {
        let packages = project.request.series.folders.filter {
            ![SeriesRules.wholeRepository, SeriesRules.noSeries].contains($0.value)
        }
        guard !packages.isEmpty, case let found = Set(try snapshot.releases().map(\.series)) else { return [] }
        return packages.sorted { $0 < $1 }.compactMap { typed, folder in
            let prefix = SeriesRules.prefix(typed: typed)
            if prefix.isEmpty {
                return "tags without a prefix cover the whole repository. --path \(folder) narrows a report"
            }
            return found.contains(prefix)
                ? nil : "the series '\(typed)' has no releases: no tag begins so, or no commit changed \(folder)"
        }
    }

    private func leftOutTags() throws -> [String] {
        guard selection.isForNotes, [nil, "latest", "next"].contains(selection.request.release) else { return [] }
        return try snapshot.repositories().flatMap(\.leftOutTags).map {
            "the tags that begin with '\($0)' are left out, since no folder has that name. --series \($0)=DIR names one, and =none says that they are no releases"
        }
    }

    private func unmatchedPaths() throws -> [String] {
        try Self.unmatched(selection.paths, of: "--path", in: snapshot)
            + Self.unmatched(project.excludedPaths, of: "--exclude-path", in: snapshot)
    }

    static func unmatched(_ patterns: [PathPattern], of option: String, in snapshot: Snapshot) throws -> [String] {
        guard !patterns.isEmpty, case let paths = try snapshot.paths(), !paths.isEmpty else { return [] }
        let parts = patterns.flatMap { $0.unmatchedParts(among: paths) }
        let known = try parts.isEmpty ? [] : snapshot.pathsFitToShow()
        return parts.map { part in
            "\(option) '\(part)' matches no file that any commit changed. " + advice(for: part, among: known)
        }
    }

    private func swappedBounds() throws -> [String] {
        guard case .revision(let first) = selection.period.since, case .revision(let last) = selection.period.until,
            try project.revisions.time(of: first, in: snapshot) ?? .min > project.revisions.time(of: last, in: snapshot)
                ?? .max
        else { return [] }
        return ["\(first) is newer than \(last). Are --since and --until swapped?"]
    }

    private func partialHistories() throws -> [String] {
        try snapshot.repositories().filter(\.isPartial).map { repository in
            let start = repository.firstDate.map { ", from \(snapshot.zone.day(of: $0).inWords)" } ?? ""
            return "only part of the history of \(repository.name) is known\(start); people's totals cover that part"
        }
    }

    static func advice(for pattern: String, among paths: [String]) -> String {
        if pattern.hasPrefix("!") || pattern.hasPrefix(":") {
            return "To leave files out, give --exclude-path the path alone."
        }
        let wanted = pattern.replacing("\\", with: "/").filter { $0 != "*" }
        let folders = paths.flatMap { path in path.indices.filter { path[$0] == "/" }.map { String(path[..<$0]) } }
        let names = Set(paths + folders).sorted { ($0.utf8.count, $0) < ($1.utf8.count, $1) }
        // Paths start at the top of the repository, which is easy to forget.
        if let deeper = names.first(where: { $0.hasSuffix("/" + wanted) }) { return "Did you mean '\(deeper)'?" }
        let mostCompared = 5000
        let similar = names.sorted { abs($0.utf8.count - wanted.utf8.count) < abs($1.utf8.count - wanted.utf8.count) }
        return Suggestion.question(for: wanted, among: Array(similar.prefix(mostCompared)))
    }
}

extension Snapshot {
    func adviceOnSecondNames() throws -> String? {
        guard case let count = try countOfSecondNames(), count > 0 else { return nil }
        return
            "\(count.counted("name")) may be someone else's second. 'commitreport mailmap' suggests how to join them."
    }
}
