import Commits
import Diffing
import Text

/// Counts the lines of listed changes. In order of path, one change's old blob is the next one's new blob, so git
/// hands over each blob about once, from a warm delta cache.
struct ChangeCounter {
    /// How many blobs are held at a time. More than two helps where branches interleave.
    private static let slotCount = 6

    /// The slot that holds a blob, and whether it must first be read.
    private typealias Placement = (slot: Int, needsReading: Bool)

    private struct Step {
        let change: Int
        let beginsFile: Bool
        let new: Placement?
        let old: Placement?
    }

    let git: Git

    /// `progress` hears now and then how many are done.
    func count(_ changes: inout [RawChange], progress: (Int) -> Void) throws {
        let (steps, wanted) = Self.plan(changes)
        let reader = wanted.isEmpty ? nil : try ObjectReader(wanted, git: git)
        let slots = (0..<Self.slotCount).map { _ in ObjectReader.Object() }
        let standIns = [ObjectReader.Object(), ObjectReader.Object()]
        func object(for side: RawChange.Side?, at placement: Placement?, standIn: ObjectReader.Object) throws
            -> ObjectReader.Object
        {
            guard let placement else {
                standIn.set(side.map { "Subproject commit \($0.object)\n" } ?? "")
                return standIn
            }
            if placement.needsReading { try reader?.readNext(into: slots[placement.slot]) }
            return slots[placement.slot]
        }
        var counter = LineCounter()
        for (number, step) in steps.enumerated() {
            if step.beginsFile { counter.beginFile() }
            if number % 500 == 0 { progress(number) }
            let change = changes[step.change]
            let new = try object(for: change.new, at: step.new, standIn: standIns[0])
            let old = try object(for: change.old, at: step.old, standIn: standIns[1])
            guard !new.isBinary, !old.isBinary else { continue }
            let counts =
                if old === new {
                    LineCounts(added: 0, deleted: 0)
                } else if old.isWhole, new.isWhole {
                    counter.counts(from: old.content, to: new.content)
                } else {
                    try askGit(about: change, old: old, new: new)
                }
            changes[step.change].file.additions = counts.added
            changes[step.change].file.deletions = counts.deleted
        }
        try reader?.finish()
    }

    private static func plan(_ changes: [RawChange]) -> (steps: [Step], wanted: [ObjectID]) {
        var byPath: [ExactText: [Int]] = [:]
        for (index, change) in changes.enumerated() { byPath[ExactText(change.file.path), default: []].append(index) }
        var wanted: [ObjectID] = []
        var held = [(object: ObjectID?, lastUse: Int)](repeating: (nil, 0), count: slotCount)
        var clock = 0
        func place(_ side: RawChange.Side?) -> Placement? {
            guard let side, !side.isSubmodule else { return nil }
            let found = held.firstIndex { $0.object == side.object }
            let slot = found ?? held.indices.min { held[$0].lastUse < held[$1].lastUse } ?? 0
            if found == nil { wanted.append(side.object) }
            clock += 1
            held[slot] = (side.object, clock)
            return (slot, found == nil)
        }
        // Git looks for deltas among files whose names end alike.
        let files = byPath.map { (ending: Array($0.text.utf8.reversed()), changes: $1) }
        let steps = files.sorted { $0.ending.lexicographicallyPrecedes($1.ending) }.flatMap { _, ofPath in
            ofPath.map {
                Step(change: $0, beginsFile: $0 == ofPath[0], new: place(changes[$0].new), old: place(changes[$0].old))
            }
        }
        return (steps, wanted)
    }

    /// For very large blobs. It counts the lines of a patch, since `--numstat` obeys a clone's own attributes and
    /// `--text` does not.
    private func askGit(about change: RawChange, old: ObjectReader.Object, new: ObjectReader.Object) throws
        -> LineCounts
    {
        guard let from = change.old, let to = change.new, !from.isSubmodule, !to.isSubmodule else {
            return LineCounts(added: new.lineCount, deleted: old.lineCount)
        }
        let process = try git.start([
            "diff", "--text", "--unified=3", "--diff-algorithm=myers", "--no-ext-diff", "--no-textconv", "--no-color",
            "--no-relative", from.object.description, to.object.description, "--",
        ])
        // The patch's header has one line of each kind.
        var (counts, startsLine) = (LineCounts(added: -1, deleted: -1), true)
        try process.output.forEachBlock { block in
            for byte in block {
                if startsLine, byte == .ascii("+") { counts.added += 1 }
                if startsLine, byte == .ascii("-") { counts.deleted += 1 }
                startsLine = byte == .newline
            }
        }
        try Git.check(process.wait(), of: "diff")
        return counts
    }
}
