import CommitStore
import Commits
import Diagnostics
import Fetching
import Foundation
import SQLite
import Testing
import Text

@testable import Support

@Suite struct PredicateTests {
    private let store: Store
    private let scope: Scope

    init() throws {
        var source = MemorySource()
        try source.add(
            "100% done", by: "Ada Quill", files: [FileChange(path: "Sources/a_b.swift", additions: 3, deletions: 0)])
        try source.add(
            "fix: Crash (#7)", by: "Ben",
            files: [FileChange(path: "Sources/axb.swift", additions: 1, deletions: 1), FileChange(path: "logo.png")])
        try source.add("e\u{301}té release", by: "Ada Quill")
        try source.add("Merge pull request #9", by: "Ada Quill", at: firstTime + 80000)
        (store, scope) = (try Store(path: Store.inMemory), Scope([source.identity]))
        try store.sync(source)
    }

    @Test(arguments: [
        ("message CONTAINS[c] 'fix'", "1"), ("NOT message BEGINSWITH 'Merge pull request'", "012"),
        ("date > '12h'", "3"),
        ("author.name == 'Ada Quill'", "023"), ("ANY files.path LIKE 'Sources/*' AND author.commitCount < 3", "1"),
        ("message CONTAINS[c] 'ÉTÉ'", "2"), ("subject BEGINSWITH[cd] 'ETE'", "2"), ("subject BEGINSWITH[d] 'ETE'", ""),
        ("message CONTAINS '%'", "0"), ("ANY files.path LIKE '*a_b*'", "0"), ("subject LIKE '?té *'", "2"),
        ("type != 'fix'", "023"), ("NOT pullRequest > 7", "012"), ("pullRequest == NIL", "02"),
        ("pullRequest IN {7, NIL}", "012"),
        ("ALL files.additions > 0", "023"), ("NONE files.path ENDSWITH '.png'", "023"),
        ("files.@count BETWEEN {1, 2}", "01"),
        (#"subject MATCHES[c] '\D+#\d\)'"#, "1"), ("subject MATCHES 'done'", ""), ("additions > deletions", "0"),
        ("2 <= fileCount", "1"),
        ("'done' IN subject", "0"), ("date == '2024-01-01' && !isMerge", "012"), ("date > '2024-01-01'", "3"),
        ("FALSEPREDICATE || ordinal = 0x2", "2"),
        ("subject == \"'; DROP TABLE entry; --\"", ""), ("isMerge OR ordinal == 1 and not author.name == 'Ben'", "0"),
    ])
    func selects(predicate: String, expected: String) throws {
        let all = try store.texts("sha", in: scope)
        #expect(
            try store.texts("sha", matching: FetchPredicate(predicate), in: scope)
                == expected.map { all[$0.wholeNumberValue ?? 0] })
    }

    @Test func pointsAtAMistypedKeyPath() {
        let failure = #expect(throws: Failure.self) {
            try plan(FetchRequest(matching: FetchPredicate("isMerge OR mesage CONTAINS[c] 'fix'")))
        }
        #expect(
            failure?.lines == [
                "error: a commit has no attribute 'mesage'", "  isMerge OR mesage CONTAINS[c] 'fix'",
                "             ^^^^^^", "Did you mean 'message'?",
            ])
    }

    @Test(arguments: [
        ("files.path == 'a'", "many values"), ("ANY subject == 'a'", "one value"), ("fileCount == 'a'", "number value"),
        ("fileCount CONTAINS 3", "compares text"), ("subject == fix", "between quotes"),
        ("subject == 'a", "closing quote"),
        ("date > 2026-08-01", "between quotes"), ("subject CONTANS 'a'", "'CONTAINS'?"), ("(isMerge", "expected ')'"),
        ("SUBQUERY(files, $x, $x.additions > 1).@count > 0", "SUBQUERY is not supported"),
        ("date > CAST(1, 'NSDate')", "CAST is not supported"),
        ("subject == %@", "variables"), ("additions + 1 > 2", "arithmetic"),
        ("subject MATCHES '('", "not a regular expression"),
        ("subject == ‘a’", "curly"), ("subject ==[x] 'a'", "modifier"), ("fileCount BETWEEN {1}", "needs a list"),
        ("", "expected a key path"),
        (String(repeating: "(", count: 50_000), "nested"),
        (String(repeating: "isMerge OR ", count: 501) + "isMerge", "500 comparisons"),
        (String(repeating: " ", count: 100_001), "bytes long"),
    ])
    func refuses(predicate: String, saying: String) {
        let failure = #expect(throws: Failure.self) { try plan(FetchRequest(matching: FetchPredicate(predicate))) }
        #expect(failure?.description.contains(saying) == true, "\(failure?.description.prefix(300) ?? "")")
        #expect(failure?.kind == .usage)
    }

    @Test func runsPredicatesAtTheLimits() throws {
        let leaf = "ANY files.path IN[c] {'LOGO.png', NIL}"
        let nested = (0..<32).reduce(leaf) { inner, _ in "isMerge OR NOT isMerge AND (\(inner))" }
        let negated = String(repeating: "NOT ", count: 32) + leaf
        let listed = "sha IN {" + (0..<10_000).map { "'\($0)'" }.joined(separator: ",") + "} OR " + leaf
        for predicate in [
            nested, negated, listed, Array(repeating: leaf, count: 500).joined(separator: " OR "),
            Array(repeating: leaf, count: 500).joined(separator: " AND "),
        ] {
            #expect(try store.texts("type", matching: FetchPredicate(predicate), in: scope) == ["fix"])
        }
    }

    @Test func givesUpOnASlowPattern() throws {
        let connection = try Connection(path: ":memory:")
        try connection.defineTextFunctions(matchAllowance: .milliseconds(100))
        let failure = #expect(throws: Failure.self) {
            try connection.int("SELECT matches(\(String(repeating: "a", count: 60)), '(a+)+b', 0)")
        }
        #expect(failure?.cause == "MATCHES '(a+)+b' takes too long")
    }

    @Test func refusesToFilterOnWhatIsUnknown() throws {
        var source = MemorySource()
        try source.add("Listed only", files: nil)
        try source.add("Whole", files: [FileChange(path: "a", additions: 1, deletions: 0)])
        try store.sync(source)
        #expect(throws: Failure.self) {
            try store.texts("subject", matching: FetchPredicate("NONE files.path == 'b'"), in: scope)
        }
        #expect(
            try store.texts(
                "subject", matching: FetchPredicate("additions != NIL AND NONE files.path == 'b'"), in: scope) == [
                    "Whole"
                ])
    }

    @Test(arguments: 1...(2 * Seeded.scale)) func agreesWithAPlainEvaluator(seed: Int) throws {
        var (random, source) = (Seeded(seed), MemorySource())
        for _ in 0..<30 {
            let files = (0..<random.number(0...3)).map { _ in
                FileChange(
                    path: random.pick(RandomPredicate.words), additions: random.chance(20) ? nil : random.number(0...4),
                    deletions: 0)
            }
            let message = (0..<random.number(1...2)).map { _ in random.pick(RandomPredicate.words) }.joined(
                separator: " ")
            try source.add(
                message + random.pick(["", " (#2)", " (#4)"]), by: random.pick(RandomPredicate.words), files: files)
        }
        try store.sync(source)
        let commits = source.history()
        var selective = 0
        for _ in 0..<150 {
            let predicate = RandomPredicate(depth: 3, among: commits, using: &random)
            let expected = commits.filter(predicate.holds).map(\.hash.description)
            #expect(
                try store.texts("sha", matching: FetchPredicate(predicate.text), in: scope).sorted() == expected,
                "\(predicate.text)")
            if !expected.isEmpty, expected.count < commits.count { selective += 1 }
        }
        #expect(selective > 50)
    }
}

/// A predicate as text, and the same condition as plain Swift.
private struct RandomPredicate {
    static let words = ["fix", "Fix", "été", "ÉTÉ", "ete", "a_b", "50%", "Жук", "жук", "x"]

    let text: String
    let holds: (Commit) -> Bool

    init(_ text: String, holds: @escaping (Commit) -> Bool) { (self.text, self.holds) = (text, holds) }

    init(depth: Int, among commits: [Commit], using random: inout Seeded) {
        guard depth > 0, random.chance(70) else {
            self = Self.comparison(among: commits, using: &random)
            return
        }
        let (left, right) = (
            Self(depth: depth - 1, among: commits, using: &random),
            Self(depth: depth - 1, among: commits, using: &random)
        )
        self = random.pick([
            Self("(\(left.text) AND \(right.text))") { left.holds($0) && right.holds($0) },
            Self("(\(left.text) OR \(right.text))") { left.holds($0) || right.holds($0) },
            Self("NOT \(left.text)") { !left.holds($0) },
        ])
    }

    private static func comparison(among commits: [Commit], using random: inout Seeded) -> Self {
        let (words, numbers) = (textTest(using: &random), numberTest(using: &random))
        let quantifiers: [(String, ([Bool]) -> Bool)] = [
            ("ANY", { $0.contains(true) }), ("ALL", { !$0.contains(false) }), ("NONE", { !$0.contains(true) }),
        ]
        let (quantifier, combine) = random.pick(quantifiers)
        return random.pick([
            Self("message \(words.text)") { words.holds($0.message) },
            Self("author.name \(words.text)") { words.holds($0.author.identity.name) },
            Self("release.name \(words.text)") { _ in words.holds(nil) },
            Self("pullRequest \(numbers.text)") {
                numbers.holds($0.message.hasSuffix(")") ? $0.message.dropLast().last?.wholeNumberValue : nil)
            },
            Self("files.@count \(numbers.text)") { numbers.holds($0.changes?.files.count) },
            Self("author.commitCount \(numbers.text)") { commit in
                numbers.holds(commits.count { $0.author.identity.name == commit.author.identity.name })
            },
            Self("\(quantifier) files.path \(words.text)") {
                combine(($0.changes?.files ?? []).map { words.holds($0.path) })
            },
            Self("\(quantifier) files.additions \(numbers.text)") {
                combine(($0.changes?.files ?? []).map { numbers.holds($0.additions) })
            },
        ])
    }

    private static func textTest(using random: inout Seeded) -> (text: String, holds: (String?) -> Bool) {
        let (word, modifier) = (random.pick(words), random.pick(["", "[c]", "[d]", "[cd]"]))
        func fold(_ text: String) -> String {
            let plain = modifier.contains("d") ? text.replacing("é", with: "e").replacing("É", with: "E") : text
            return modifier.contains("c") ? plain.lowercased() : plain
        }
        let tests: [(String, String, (String?) -> Bool)] = [
            ("==", "'\(word)'", { $0 == fold(word) }), ("!=", "'\(word)'", { $0 != fold(word) }),
            ("CONTAINS", "'\(word)'", { $0?.contains(fold(word)) == true }),
            ("BEGINSWITH", "'\(word)'", { $0?.hasPrefix(fold(word)) == true }),
            ("ENDSWITH", "'\(word)'", { $0?.hasSuffix(fold(word)) == true }),
            ("LIKE", "'*?\(word)*'", { $0?.dropFirst().contains(fold(word)) == true }),
            ("MATCHES", "'\(word).*'", { $0?.hasPrefix(fold(word)) == true }),
            ("IN", "{'\(word)', 'x'}", { $0 == fold(word) || $0 == "x" }),
        ]
        let (name, value, holds) = random.pick(tests)
        return ("\(name)\(modifier) \(value)", { holds($0.map(fold)) })
    }

    private static func numberTest(using random: inout Seeded) -> (text: String, holds: (Int?) -> Bool) {
        let number = random.number(0...4)
        let tests: [(String, (Int) -> Bool)] = [
            ("== \(number)", { $0 == number }), ("< \(number)", { $0 < number }), (">= \(number)", { $0 >= number }),
            ("BETWEEN {1, \(number)}", { $0 >= 1 && $0 <= number }),
        ]
        let (text, holds) = random.pick(tests)
        let choices: [(String, (Int?) -> Bool)] = [
            (text, { $0.map(holds) ?? false }), ("!= \(number)", { $0 != number }), ("== NIL", { $0 == nil }),
        ]
        return choices[max(0, random.number(-3...2))]
    }
}
