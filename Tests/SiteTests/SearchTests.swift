import CommitStore
import Commits
import Fetching
import Foundation
import Testing
import Text

@testable import Support

/// Reads a site's search index as docs/search.md describes it.
private struct WrittenIndex {
    private static let digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_".utf8)

    let files: [String: String]
    /// Each term with the hashes of its commits.
    private(set) var terms: [String: Set<String>] = [:]

    init(of site: NightlySite) throws {
        files = try site.sandbox.files(in: "nightly/search")
        for name in files.keys where name.hasPrefix("from-") && !name.contains("terms") {
            let contents: [String: Any] = try part(name)
            let start = try #require(contents["start"] as? Int)
            let count = try #require(contents["count"] as? Int)
            let blockSize = try #require(contents["blockSize"] as? Int)
            let hashes = try stride(from: start, to: start + count, by: blockSize).flatMap { first in
                let block: [Any] = try part("commits-\(first).js")
                return try #require(block.last as? [[Any]]).compactMap { $0.first as? String }
            }
            var ordered: [String] = []
            for (shard, firstTerm) in try #require(contents["firstTerms"] as? [String]).enumerated() {
                let entries = try Self.entries(in: part("from-\(start)-terms-\(shard).js"))
                #expect(entries.first?.term == firstTerm)
                ordered += entries.map(\.term)
                for (term, commits) in entries { terms[term, default: []].formUnion(commits.map { hashes[$0] }) }
            }
            #expect(zip(ordered, ordered.dropFirst()).allSatisfy { $0.precedes($1) })
        }
    }

    /// Without hashes and filters.
    var words: Set<String> { Set(terms.keys.filter { !$0.hasPrefix(":") && !$0.hasSuffix("#") }) }

    func commits(withTermBeginning start: String) -> Set<String> {
        Set(terms.filter { $0.key.utf8.starts(with: start.utf8) }.values.joined())
    }

    private func part<Content>(_ name: String) throws -> Content {
        let json = try #require(files[name]?.captures(#"searchPart\((.*)\);"#).first)
        return try #require(try JSONSerialization.jsonObject(with: Data(json.utf8)) as? Content)
    }

    private static func entries(in shard: [String]) throws -> [(term: String, commits: [Int])] {
        var term = "".bytes
        return try shard.map { entry in
            let space = try #require(entry.bytes.firstIndex(of: .space))
            let values = entry.bytes[..<space].compactMap(digits.firstIndex)
            term = term.prefix(values[0]) + entry.bytes[(space + 1)...]
            var commits: [Int] = []
            var commit = 0
            var scale = 1
            for value in values.dropFirst() {
                commit += value % 32 * scale
                scale = value < 32 ? 1 : scale * 32
                if value < 32 { commits.append(commit) }
            }
            return (term.text, commits)
        }
    }
}

@Suite struct SearchTests {
    private func site(of source: MemorySource) throws -> NightlySite {
        var site = try NightlySite()
        try site.sync([source])
        try site.build()
        return site
    }

    /// Only a word's first letter is a w, so whatever `--grep` finds is the beginning of a word.
    private func word(from random: inout Seeded) -> String {
        random.pick(["w", "W"]) + random.pick(["a", "ab", "ж", "Ж", "λ"]) + String(random.number(0...150))
    }

    private func grow(_ source: inout MemorySource, by count: Int, from random: inout Seeded) throws {
        for _ in 0..<count {
            let words = (0..<random.number(1...8)).map { _ in
                word(from: &random) + random.pick([" ", "\n\n", "-", "/", "_", ", ", "."])
            }
            try source.add(words.joined(), at: firstTime + 60 * source.commits.count)
        }
    }

    @Test(arguments: 1...Seeded.scale) func theIndexFindsWhatGrepFinds(seed: Int) throws {
        var random = Seeded(seed)
        var source = MemorySource()
        try grow(&source, by: random.number(600...1300), from: &random)
        let site = try site(of: source)
        let index = try WrittenIndex(of: site)
        for _ in 0..<40 {
            let typed = String(word(from: &random).prefix(random.number(2...6)))
            let grep = try FetchPredicate("message CONTAINS[c] %@", typed)
            let expected = try site.store.texts("sha", matching: grep, in: site.scope)
            #expect(index.commits(withTermBeginning: typed.lowercased()) == Set(expected), "\(typed)")
        }
    }

    @Test(arguments: [
        ("See CVE-2023-38545.", ["see", "cve-2023-38545", "2023-38545", "38545"]),
        ("lib/HTTP2.c (#22634)", ["lib/http2.c", "http2.c", "c", "22634"]),
        ("Été—ΟΔΌΣ--Ёж", ["ete", "οδοσ", "еж"]),
        ("修复错误in🐛", ["修复", "复错", "错误", "误", "in", "🐛"]),
        ("Ask bo@secret.org\n\nCc: Cy <cy@intranet>", ["ask", "bo", "cc", "cy"]),
        ("a" + String(repeating: "ж", count: 70), ["a" + String(repeating: "ж", count: 59)]),
    ])
    func aMessageGivesItsTerms(message: String, expected: [String]) throws {
        var source = MemorySource()
        try source.add(message, by: "Ada")
        #expect(try WrittenIndex(of: site(of: source)).words == Set(expected + ["ada"]))
    }

    @Test func aNightRewritesOnlyTheNewestSegmentAndEqualsAWholeBuild() throws {
        var random = Seeded(1)
        var source = MemorySource()
        try grow(&source, by: 1140, from: &random)
        var site = try site(of: source)
        func night(adding count: Int) throws -> [String] {
            let before = try WrittenIndex(of: site).files
            try grow(&source, by: count, from: &random)
            try site.sync([source])
            try site.build()
            #expect(try site.differences() == [])
            return try WrittenIndex(of: site).files.filter { before[$0] != $1 }.keys.sorted()
        }
        #expect(try night(adding: 5).filter { !$0.hasPrefix("from-1024") } == ["commits-1024.js"])
        // The two segments of 512 become one.
        #expect(try night(adding: 10).contains("from-0.js"))
        #expect(!site.sandbox.exists("nightly/search/from-512.js"))
    }
}
