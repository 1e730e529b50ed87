import Commits
import Foundation
import Platform
import Testing

@testable import GitObjects
@testable import Support

@Suite struct PackFuzzTests {
    private final class MemoryStore: ObjectStore {
        var objects: [ObjectID: GitObject] = [:]

        func object(_ id: ObjectID) -> GitObject? { objects[id] }
    }

    /// Whichever bytes of a pack or its index change, each object is right, left to git, or refused.
    @Test(arguments: ["true", "false"]) func damageNeverGivesAWrongObject(usesOffsets: String) throws {
        let history = try PackedHistory(
            seed: 3, commitCount: 12, lineCount: 20,
            packing: "git -c repack.useDeltaBaseOffset=\(usesOffsets) repack -adfq")
        let folder = history.repo.path + "/.git/objects/pack/"
        let files = try Files.names(in: folder).filter { $0.hasSuffix(".pack") || $0.hasSuffix(".idx") }.map {
            (url: URL(filePath: folder + $0), bytes: try Files.bytes(at: folder + $0))
        }
        var random = Seeded(usesOffsets.count)
        var refusals = 0
        for _ in 0..<300 * Seeded.scale {
            let file = random.pick(files)
            var bytes = file.bytes
            for _ in 0..<random.number(1...3) {
                let start = random.number(0...bytes.count - 1)
                for index in start..<min(bytes.count, start + random.pick([1, 1, 1, 12])) {
                    bytes[index] = random.pick([0, 0xFF, 0xFF, bytes[index] ^ 1 << random.number(0...7)])
                }
            }
            if random.chance(5) { bytes.removeLast(random.number(1...bytes.count)) }
            try Data(bytes).write(to: file.url, options: .atomic)
            let reader = PackReader(history.packs)
            for (id, expected) in history.objects {
                let isRead = try expectSuccessOrRemedy {
                    guard let expected, try reader.object(id) != nil else { return }
                    // A delta's kind comes from its base's header, which only asking for a kind checks.
                    let content = try reader.content(of: id, expected.kind)
                    #expect(content == expected.content)
                }
                if !isRead { refusals += 1 }
            }
            try Data(file.bytes).write(to: file.url, options: .atomic)
        }
        #expect(refusals > 100)
    }

    /// Zlib's checksum keeps most damage from the instructions, so they are fuzzed by themselves.
    @Test func deltas() throws {
        let base = Array("0123456789".utf8)
        let sample: [UInt8] = [10, 9, 0x91, 2, 3, 2, .ascii("a"), .ascii("b"), 0x90, 4]
        #expect(Delta(sample)?.applied(to: base) == Array("234ab0123".utf8))
        var random = Seeded(1)
        for _ in 0..<5000 * Seeded.scale {
            var bytes = Array(sample.dropLast(random.pick([0, 0, 1, 4])))
            for _ in 0..<random.number(1...3) {
                bytes[random.number(0...bytes.count - 1)] = UInt8(random.number(0...255))
            }
            guard let delta = Delta(bytes), case let size = delta.resultSize, size <= 1 << 20 else { continue }
            if let result = delta.applied(to: base) { #expect(result.count == size) }
        }
    }

    @Test func commits() throws {
        let id = try #require(ObjectID(String(repeating: "1", count: 40)))
        let people = "author \(ada) 17 -0130\ncommitter \(ben) 18 +0000\n"
        try fuzz(["tree \(id)\nparent \(id)\n\(people)\nText\n", "tree \(id)\n\(people)gpgsig a\n b\n\n"]) { bytes in
            let object = try CommitObject(id: id, content: Array(bytes))
            if let time = object.ordinaryCommit?.committer.time { #expect(object.time == time) }
        }
    }

    /// Each subfolder is the tree of ones, which at the end holds itself.
    @Test func trees() throws {
        let ones = String(repeating: "\u{11}", count: 20)
        let sound = try #require(ObjectID(String(repeating: "1", count: 40)))
        let fuzzed = try #require(ObjectID(String(repeating: "2", count: 40)))
        let store = MemoryStore()
        let files = "100644 a\0\(ones)120000 b\0\(ones)"
        store.objects[sound] = GitObject(kind: .tree, content: Array(files.utf8))
        try fuzz([files, files + "40000 c\0\(ones)160000 d\0\(ones)"]) { bytes in
            store.objects[fuzzed] = GitObject(kind: .tree, content: Array(bytes))
            _ = try expectSuccessOrRemedy { _ = try store.entry(at: "c/b".utf8, in: fuzzed) }
            let forward = try store.changes(from: sound, to: fuzzed)
            #expect(try store.changes(from: fuzzed, to: sound).map(\.old) == forward.map(\.new))
        }
        store.objects[sound] = GitObject(kind: .tree, content: Array("40000 loop\0\(ones)".utf8))
        #expect(try !expectSuccessOrRemedy { _ = try store.changes(from: nil, to: sound) })
    }
}
