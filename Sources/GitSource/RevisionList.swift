import Commits
import Platform
import Text

/// One walk of `git rev-list`, read as it runs. It tells the commits of the branches from those that only other starts,
/// such as tags, lead to.
final class RevisionList {
    /// What the tips contain, about newest first. The reader may take from it.
    var commits: [ObjectID] = []
    private(set) var ancestryOnlyCommits: [ObjectID: AncestryOnlyCommit] = [:]
    /// Commits of the branches that are still to come.
    private var awaited: Set<ObjectID>
    private var process: Subprocess?
    private var partialLine: ArraySlice<UInt8> = []

    init(tips: Set<ObjectID>, others: Set<ObjectID>, without known: Set<ObjectID>, git: Git) throws {
        awaited = tips
        guard case let starts = tips.union(others).sorted(), !starts.isEmpty else { return }
        process = try git.start(
            ["rev-list", "--timestamp", "--parents", "--stdin", "--"],
            input: starts.asLines + known.flatMap { "^\($0)\n".utf8 })
    }

    var isFinished: Bool { process == nil }

    func read(untilHolding count: Int = .max) throws {
        var block = [UInt8](repeating: 0, count: 1 << 16)
        while let running = process, commits.count < count {
            let length = try block.withUnsafeMutableBytes(running.output.read)
            let lines = (partialLine + block[..<length]).lines
            partialLine = lines[lines.count - 1]
            for line in lines.dropLast() { try add(line) }
            guard length == 0 else { continue }
            process = nil
            try Git.check(running.wait(), of: "rev-list")
        }
    }

    private func add(_ line: ArraySlice<UInt8>) throws {
        guard let space = line.position(of: .space, from: line.startIndex),
            let hashes = line[(space + 1)...].withUnsafeBufferPointer([ObjectID].init(spaced:)),
            let hash = hashes.first
        else { throw Git.failure(of: "rev-list", ["its output is malformed"]) }
        guard awaited.remove(hash) != nil else {
            ancestryOnlyCommits[hash] = AncestryOnlyCommit(
                hash: hash, parents: Array(hashes.dropFirst()), time: Int(line[..<space].text))
            return
        }
        commits.append(hash)
        // Under clock skew, a tag may have led to a parent first.
        var parents = hashes.dropFirst()
        while let parent = parents.popLast() {
            if let early = ancestryOnlyCommits.removeValue(forKey: parent) {
                commits.append(parent)
                parents += early.parents
            } else {
                awaited.insert(parent)
            }
        }
    }
}
