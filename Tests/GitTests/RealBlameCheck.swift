import Commits
import Foundation
import GitObjects
import Platform
import Testing
import Text

@testable import GitSource
@testable import Support

/// `make check-blame REPO=clone` runs these on a real clone.
@Suite(.serialized, .enabled(if: ProcessInfo.processInfo.environment["BLAME_REPO"] != nil, "needs BLAME_REPO"))
struct RealBlameCheck {
    private static let nightCount = 20

    private let environment = ProcessInfo.processInfo.environment
    private let source: GitSource
    private let tip: ObjectID

    init() throws {
        let clone = try Clone(at: environment["BLAME_REPO"] ?? ".", git: Git(environment: Sandbox.environment))
        source = GitSource(clone, jobs: Workers.coreCount)
        tip = try #require(try clone.commit(named: "HEAD"))
    }

    @Test func everyLineHasGitsCommit() throws {
        let files = try sample(of: whole(ignoring: .none))
        let lines = try linesBesideGits(files, oracle: BlameOracle(clone: source.clone, tip: tip))
        let differing = lines.filter { $0.ours != $0.gits }
        print("\(differing.count) of \(lines.count) lines in \(files.count) files differ from git blame")
        #expect(Set(differing.map(\.path)).sorted() == [])
    }

    @Test func nearlyEveryLineHasGitsAuthorUnderIgnoredRevisions() throws {
        guard let list = try? source.clone.git.run(["cat-file", "blob", "\(tip):.git-blame-ignore-revs"]) else {
            return
        }
        let sandbox = try Sandbox()
        try sandbox.write(list.text, to: "ignored")
        let files = try sample(of: whole(ignoring: .repositoryDefault))
        let oracle = BlameOracle(clone: source.clone, tip: tip, ignoreFile: sandbox.path("ignored"))
        let lines = try withExtendedLifetime(sandbox) { try linesBesideGits(files, oracle: oracle) }
        let objects = source.clone.makeObjectReader()
        func author(_ id: ObjectID) throws -> String? { try objects.commit(id).ordinaryCommit?.author.identity.name }
        let differing = try lines.count { try $0.ours != $0.gits && author($0.ours) != author($0.gits) }
        print("With ignored revisions, \(differing) of \(lines.count) lines have another author than in git blame")
        #expect(100 * differing <= lines.count)
    }

    @Test func nightsEqualAWholePass() throws {
        let line = try source.clone.git.run([
            "rev-list", "--first-parent", "-\(5 * Self.nightCount + 1)", tip.description,
        ])
        let tips = line.lines.compactMap { ObjectID($0) }.enumerated().filter { $0.offset.isMultiple(of: 5) }.map(
            \.element)
        var kept = KeptOwnership()
        let times = try tips.reversed().map { tip in
            try ContinuousClock().measure { try kept.update(from: source, at: tip) }
        }
        let nights = times.dropFirst().sorted()
        if let longest = nights.last {
            print("Nights of five commits or merges: median \(nights[nights.count / 2]), longest \(longest)")
        }
        let files = try whole(ignoring: .repositoryDefault)
        #expect(files.filter { kept.files[$0.path] != $0 }.map(\.path) == [] && files.count == kept.files.count)
    }

    private func whole(ignoring: IgnoredRevisions) throws -> [FileOwnership] {
        let start = (time: ContinuousClock.now, processor: clock())
        let update = try #require(try source.ownership(at: tip, ignoring: ignoring, after: nil) { _ in nil })
        let processorTime = Double(clock() - start.processor) / Double(CLOCKS_PER_SEC)
        print(
            "Blamed \(update.files.count) files in \(ContinuousClock.now - start.time), with \(processorTime) s of CPU")
        return update.files
    }

    /// `BLAME_EVERY=10` compares every tenth file.
    private func sample(of files: [FileOwnership]) -> [FileOwnership] {
        let step = max(1, environment["BLAME_EVERY"].flatMap { Int($0) } ?? 1)
        return stride(from: 0, to: files.count, by: step).map { files[$0] }
    }

    private func linesBesideGits(_ files: [FileOwnership], oracle: BlameOracle) throws -> [(
        path: String, ours: ObjectID, gits: ObjectID
    )] {
        let start = ContinuousClock.now
        let answers = try Workers.map(files, jobs: Workers.coreCount) { try oracle.commits(of: $0.path) }
        print("git blame took \(ContinuousClock.now - start) for \(files.count) files")
        return zip(files, answers).flatMap { file, gits in
            #expect(file.commitOfEachLine.count == gits.count, "\(file.path)")
            return zip(file.commitOfEachLine, gits).map { (file.path, $0, $1) }
        }
    }
}
