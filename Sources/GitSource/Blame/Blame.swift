import Commits
import Diffing
import GitObjects
import Platform

/// Gives every line of many files to the commit that `git blame` names, in one pass back through history.
///
/// Suppose that commit C changed line 4 of a file which commit A made. All ten lines of the tip's version start out
/// *sought*. `HistoryWalk` finds that C made this version from an earlier one. A `LineTracer` diffs the two, gives line 4
/// to C, and passes the other nine to the earlier version, which A made from nothing. The walk runs ahead on one thread
/// while tracers work on different files.
///
/// To continue from an earlier tip, its lines travel too, as *known*. A sought line that meets one takes its stored
/// commit, and the pass ends when no line is sought, which is usually after the new commits.
struct Blame {
    struct File: Sendable {
        let path: [UInt8]
        let entry: TreeEntry
    }

    /// Files as they were at a tip that was blamed before.
    struct Earlier {
        let tip: ObjectID
        let files: [(file: File, runs: StoredRuns)]
    }

    /// How many commits the walk visits at a time: few at first, since a night needs no more, and then ever more, since
    /// each round rebuilds its files from their deltas again.
    private static let roundSizes = 16...8192

    private let clone: Clone
    private let jobs: Int
    private let earlier: Earlier?
    private let ignored: Set<ObjectID>
    private let idleTracers = Serialized<[LineTracer]>([])

    init(clone: Clone, jobs: Int, ignoring ignored: Set<ObjectID>, after earlier: Earlier?) {
        self.clone = clone
        self.jobs = jobs
        self.ignored = ignored
        self.earlier = earlier
    }

    /// The runs of each of `files`, which are blobs of `tip`; nil for one that is binary.
    func runs(of files: [File], at tip: ObjectID) throws -> [[LineRun]?] {
        let lineCounts = try inParallel(files) { file, tracer in
            try tracer.objects.blob(file.entry.object).flatMap {
                LineCounts.isBinary($0) ? nil : LineCounts.lines(in: $0)
            }
        }
        var attributions = [[Attribution]](repeating: [], count: files.count)
        var soughtCount = lineCounts.reduce(0) { $0 + ($1 ?? 0) }
        let walk = Serialized(try walk(from: tip, files: files, lineCounts: lineCounts))
        var roundSize = Self.roundSizes.lowerBound
        var round = soughtCount == 0 ? nil : try walk.use { try $0.advance(by: roundSize) }
        while soughtCount > 0, let families = round {
            roundSize = min(2 * roundSize, Self.roundSizes.upperBound)
            let next = Background { [roundSize] in try walk.use { try $0.advance(by: roundSize) } }
            for attribution in try inParallel(Self.inReadingOrder(families), { try $1.take($0) }).joined() {
                attributions[attribution.file].append(attribution)
                soughtCount -= attribution.run.lineCount
            }
            round = try next.value()
        }
        return zip(lineCounts, attributions).map { $0 == nil ? nil : Self.runs(from: $1) }
    }

    private func walk(from tip: ObjectID, files: [File], lineCounts: [Int?]) throws -> HistoryWalk {
        var starts = [(commit: tip, versions: [FileVersion]())]
        for (index, file) in files.enumerated() {
            guard let count = lineCounts[index], count > 0 else { continue }
            let version = FileVersion(path: file.path, entry: file.entry, family: index)
            version.sought = [LineSpan(start: 0, count: count, file: index, startInFile: 0)]
            starts[0].versions.append(version)
        }
        if let earlier {
            let versions = earlier.files.enumerated().map { index, stored in
                let version = FileVersion(path: stored.file.path, entry: stored.file.entry, family: files.count + index)
                version.known = [LineSpan(start: 0, count: stored.runs.lineCount, file: index, startInFile: 0)]
                return version
            }
            starts.append((earlier.tip, versions))
        }
        return try HistoryWalk(from: starts, familyCount: files.count + (earlier?.files.count ?? 0), in: clone)
    }

    private func inParallel<Item: Sendable, Value: Sendable>(
        _ items: [Item], _ work: @escaping @Sendable (Item, LineTracer) throws -> Value
    ) throws -> [Value] {
        let stored = earlier?.files.map(\.runs) ?? []
        return try Workers.map(items, jobs: jobs) { [clone, ignored, idleTracers] item in
            let tracer =
                idleTracers.update { $0.popLast() }
                ?? LineTracer(objects: clone.makeObjectReader(), ignored: ignored, stored: stored)
            defer { idleTracers.update { $0.append(tracer) } }
            return try work(item, tracer)
        }
    }

    /// Git looks for deltas among files whose names end alike.
    private static func inReadingOrder(_ families: [[BlameStep]]) -> [[BlameStep]] {
        families.sorted { $0[0].version.path.reversed().lexicographicallyPrecedes($1[0].version.path.reversed()) }
    }

    private static func runs(from attributions: [Attribution]) -> [LineRun] {
        attributions.sorted { $0.startInFile < $1.startInFile }.reduce(into: []) { $0.extend(by: $1.run) }
    }
}

extension [LineRun] {
    /// Adds lines at the bottom, to the last run if that has their commit.
    mutating func extend(by run: LineRun) {
        if last?.commit == run.commit { self[count - 1].lineCount += run.lineCount } else { append(run) }
    }
}
