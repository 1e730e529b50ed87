import Commits
import Diffing
import GitObjects

/// Takes the steps that `HistoryWalk` found: it diffs each version against its sources, and hands the unchanged lines
/// on to them. It serves one thread at a time.
final class LineTracer {
    let objects: ObjectReader
    private let ignored: Set<ObjectID>
    /// What `FileVersion.known` refers to, by file.
    private let stored: [StoredRuns]
    private var finder = HunkFinder()
    private var attributions: [Attribution] = []

    init(objects: ObjectReader, ignored: Set<ObjectID>, stored: [StoredRuns]) {
        self.objects = objects
        self.ignored = ignored
        self.stored = stored
    }

    /// Returns the sought lines that have found their commit.
    func take(_ steps: [BlameStep]) throws -> [Attribution] {
        finder.beginFile()
        for step in steps where !step.version.sought.isEmpty || !step.version.known.isEmpty { try take(step) }
        defer { attributions = [] }
        return attributions
    }

    private func take(_ step: BlameStep) throws {
        let version = step.version
        var diffs: [(source: FileVersion, old: [UInt8], new: [UInt8], hunks: [Hunk])] = []
        for source in step.sources where !version.sought.isEmpty || !version.known.isEmpty {
            if source.entry.object == version.entry.object {
                moveLines(from: version, to: source, outside: [])
            } else if let new = try objects.blob(version.entry.object), let old = try objects.blob(source.entry.object)
            {
                let hunks = finder.hunks(from: old, to: new)
                moveLines(from: version, to: source, outside: hunks)
                diffs.append((source, old, new, hunks))
            }
        }
        if ignored.contains(step.commit) {
            for diff in diffs where !version.sought.isEmpty || !version.known.isEmpty {
                let likeness = LineLikeness(old: diff.old, new: diff.new)
                version.sought = Self.guess(
                    version.sought, in: diff.hunks, by: likeness, passingTo: &diff.source.sought)
                version.known = Self.guess(version.known, in: diff.hunks, by: likeness, passingTo: &diff.source.known)
                settle(diff.source)
            }
        }
        attributions += version.sought.map {
            Attribution(
                file: $0.file, startInFile: $0.startInFile, run: LineRun(commit: step.commit, lineCount: $0.count))
        }
        version.sought = []
        version.known = []
    }

    private func moveLines(from version: FileVersion, to source: FileVersion, outside hunks: [Hunk]) {
        version.sought = Self.divide(version.sought, by: hunks, passingTo: &source.sought)
        version.known = Self.divide(version.known, by: hunks, passingTo: &source.known)
        settle(source)
    }

    /// Passes on the lines outside `hunks`, with their old numbers, and returns those inside.
    private static func divide(_ spans: [LineSpan], by hunks: [Hunk], passingTo passed: inout [LineSpan]) -> [LineSpan]
    {
        var kept: [LineSpan] = []
        if passed.isEmpty { passed.reserveCapacity(spans.count + hunks.count) }
        for span in spans {
            var rest = span.range
            var next = hunks.partitionPoint { $0.new.upperBound > rest.lowerBound }
            while !rest.isEmpty {
                let hunk = next < hunks.count ? hunks[next].new : rest.upperBound..<rest.upperBound
                let unchanged = rest.prefix(max(0, hunk.lowerBound - rest.lowerBound))
                if !unchanged.isEmpty {
                    var part = span.part(unchanged)
                    if next > 0 { part.start += hunks[next - 1].old.upperBound - hunks[next - 1].new.upperBound }
                    passed.append(part)
                }
                let changed = rest.clamped(to: hunk)
                if !changed.isEmpty { kept.append(span.part(changed)) }
                rest = rest.dropFirst(unchanged.count + changed.count)
                next += 1
            }
        }
        return kept
    }

    /// Passes on each line that is like an old one, and returns the others. All of `spans` lie inside `hunks`.
    private static func guess(
        _ spans: [LineSpan], in hunks: [Hunk], by likeness: LineLikeness, passingTo passed: inout [LineSpan]
    )
        -> [LineSpan]
    {
        var kept: [LineSpan] = []
        for span in spans {
            let hunk = hunks[hunks.partitionPoint { $0.new.upperBound > span.start }]
            for line in span.range {
                var part = span.part(line..<line + 1)
                if let origin = likeness.origin(ofLine: line, in: hunk) {
                    part.start = origin
                    passed.append(part)
                } else {
                    kept.append(part)
                }
            }
        }
        return kept
    }

    /// Gives the sought lines that have met known ones their stored commits.
    private func settle(_ version: FileVersion) {
        guard !version.sought.isEmpty, !version.known.isEmpty else { return }
        let known = version.known.sorted { $0.start < $1.start }
        var open: [LineSpan] = []
        for span in version.sought {
            var rest = span.range
            let first = max(0, known.partitionPoint { $0.start > rest.lowerBound } - 1)
            for other in known[first...].prefix(while: { $0.start < span.range.upperBound }) {
                let met = rest.clamped(to: other.range)
                guard !met.isEmpty else { continue }
                if met.lowerBound > rest.lowerBound { open.append(span.part(rest.lowerBound..<met.lowerBound)) }
                var startInFile = span.part(met).startInFile
                let storedStart = other.part(met).startInFile
                for run in stored[other.file].runs(in: storedStart..<storedStart + met.count) {
                    attributions.append(Attribution(file: span.file, startInFile: startInFile, run: run))
                    startInFile += run.lineCount
                }
                rest = met.upperBound..<rest.upperBound
            }
            if !rest.isEmpty { open.append(span.part(rest)) }
        }
        version.sought = open
    }
}
