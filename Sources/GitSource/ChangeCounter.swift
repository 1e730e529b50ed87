import Commits
import Diffing
import GitObjects
import Text

/// Counts the lines of listed changes. It takes them file by file: one change's old blob is then the next one's new
/// blob, and the one after that is a single delta away.
struct ChangeCounter {
    private static let changesPerReport = 500

    private let objects: ObjectReader
    private var counter = LineCounter()
    /// The old side of the last change. Its text is nil if it is binary.
    private var lastOld: (entry: TreeEntry?, text: [UInt8]?) = (nil, [])

    init(objects: ObjectReader) { self.objects = objects }

    /// `order` has the indices of `changes`, newest first. `progress` hears now and then how many are done.
    mutating func count(_ changes: inout [RawChange], in order: [Int], progress: (Int) -> Void) throws {
        var done = 0
        for file in Self.indicesByFile(changes, in: order) {
            counter.beginFile()
            for index in file {
                if done.isMultiple(of: Self.changesPerReport) { progress(done) }
                done += 1
                let counts = try counts(from: changes[index].old, to: changes[index].new)
                changes[index].file.additions = counts?.added
                changes[index].file.deletions = counts?.deleted
            }
        }
    }

    /// Nil if either side is binary.
    private mutating func counts(from old: TreeEntry?, to new: TreeEntry?) throws -> LineCounts? {
        guard let newText = new == lastOld.entry ? lastOld.text : try text(of: new) else { return nil }
        if old?.object == new?.object, old?.mode.isBlob == new?.mode.isBlob { return LineCounts(added: 0, deleted: 0) }
        lastOld = (old, try text(of: old))
        return lastOld.text.map { counter.counts(from: $0, to: newText) }
    }

    /// What git compares for one side of a change; nil if that is binary.
    private func text(of entry: TreeEntry?) throws -> [UInt8]? {
        guard let entry else { return [] }
        guard entry.mode.isBlob else { return Array("Subproject commit \(entry.object)\n".utf8) }
        return try objects.blob(entry.object).flatMap { LineCounts.isBinary($0) ? nil : $0 }
    }

    private static func indicesByFile(_ changes: [RawChange], in order: [Int]) -> [[Int]] {
        let byPath = Dictionary(grouping: order) { ExactText(changes[$0].file.path) }
        // Git looks for deltas among files whose names end alike.
        return byPath.map { (ending: Array($0.text.utf8.reversed()), indices: $1) }
            .sorted { $0.ending.lexicographicallyPrecedes($1.ending) }.map(\.indices)
    }
}
