import Commits

/// A file's blame as of an earlier tip, to be looked up by line.
struct StoredRuns: Sendable {
    private var runs: [(commit: ObjectID, lines: Range<Int>)] = []

    init(_ stored: [LineRun]) {
        for run in stored where run.lineCount > 0 { runs.append((run.commit, lineCount..<lineCount + run.lineCount)) }
    }

    var lineCount: Int { runs.last?.lines.upperBound ?? 0 }

    func runs(in lines: Range<Int>) -> [LineRun] {
        runs[runs.partitionPoint { $0.lines.upperBound > lines.lowerBound }...]
            .prefix { $0.lines.lowerBound < lines.upperBound }
            .map { LineRun(commit: $0.commit, lineCount: $0.lines.clamped(to: lines).count) }
    }
}

extension Array {
    /// The first index whose element passes `test`, or the count. All elements that pass come after all that fail.
    func partitionPoint(where test: (Element) -> Bool) -> Int {
        var low = 0
        var high = count
        while low < high {
            let middle = (low + high) / 2
            if test(self[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
