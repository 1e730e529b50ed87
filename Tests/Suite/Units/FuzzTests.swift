import Bytes
import CommitStore
import Commits
import Diagnostics
import Fetching
import Rendering
import Testing

@testable import GitSource

/// Every parser gets mutated samples. It may refuse them with a `Failure`; it may not trap or throw anything else.
@Suite struct FuzzTests {
    private func fuzz(_ samples: [String], rounds: Int = 1500, _ parse: (ArraySlice<UInt8>) throws -> Void) throws {
        var (random, accepted) = (Seeded(samples.count), 0)
        for _ in 0..<rounds * Seeded.scale {
            do {
                try parse(random.mutation(of: samples)[...])
                accepted += 1
            } catch let failure as Failure {
                #expect(!failure.remedy.isEmpty && !failure.remedy.contains("bug"), "\(failure)")
            }
        }
        #expect(accepted > rounds / 100)
    }

    @Test func predicates() throws {
        var source = MemorySource()
        try source.add("fix: one", files: [FileChange(path: "a")])
        let store = try Store(path: Store.inMemory)
        try store.sync(source)
        try fuzz([
            "message CONTAINS[c] 'f\\u00e9\\x41\\101' AND NOT (date > '12h' || isMerge)",
            "ANY files.path LIKE 'S/*?' and author.commitCount < 3.5e1",
            "fileCount BETWEEN {1, 0x5} OR type IN[cd] {\"a\", NIL}", "subject MATCHES '(a|b)+' OR 3 >= files.@count",
        ]) { _ = try store.texts("sha", matching: FetchPredicate($0.text), in: Scope([source.identity])) }
    }

    @Test func times() throws {
        let reader = TimeReader(zone: try Zone("America/Sao_Paulo"), now: firstTime)
        try fuzz(["2026-08-01T09:30:15.2+05:30", "1 Aug 2026", "9999-W52", "99999 years ago", "01/02/2026", "0001-01"])
        { text in
            _ = try reader.span(of: text.text).map { reader.zone.text(for: $0.upperBound, style: .iso) }
        }
    }

    @Test func mustache() throws {
        try fuzz([
            "{{#a}}\n  {{> p}}\r\n{{/a}}{{^b}}{{{c.d}}}{{/b}}", "{{=<% %>=}}<%& a %> <%! note %>",
            " {{.}}{{ a }}\n{{> p}}",
        ]) { text in
            let template = try Template(("page", text.text)) { $0 == "p" ? ("p", "{{a}}\n") : nil }
            try template.render([.list([.number(1)])], to: TextBuffer()) { $2.append($0) }
            _ = try? template.check(against: [])
        }
    }

    @Test func typedFilesAndAddresses() throws {
        try fuzz([
            "Ada <a@x> old <b@x> # c\r\n<c@x>", "author \"A\" # b", "ABCDEF1,", "https://a:b@c.org:1/d/e.git?f",
            "git@a.org:b/c", "**/a?\\*/",
        ]) { text in
            _ = Mailmap(text.text).map(Identity(name: "old", email: "b@x"))
            _ = Remote(text.text)?.forge?.issuePrefix
            _ = Wildcard.patterns(forPath: text.text).map { Wildcard($0).matches("b/ac*") }
            var list = HiddenList()
            try? list.read(text.text, named: "list")
        }
    }

    @Test func gitOutput() throws {
        let (one, zero) = (String(repeating: "1", count: 40), String(repeating: "0", count: 40))
        let header = "\(one)\0\(one) \(one)\0Ada\0a@x\017 17 -0130\0Ben\0b@x\0 \0Subject\n\0"
        try fuzz([
            header, header + "\n:000000 160000 \(zero) \(one) A\0a\0:100644 100644 \(one) \(one) R100\0a\0b\0" + header,
        ]) { bytes in
            var (output, changes) = (DiffTreeOutput(bytes), [RawChange]())
            while try output.next(addingChangesTo: &changes) != nil {}
        }
    }

    @Test func messages() throws {
        try fuzz(
            [
                "fix(a): `b` (#1)\n\n## Why\n\n1. **one** [a](https://x.org \"title\")\n   - *two*\n\n> quote\n\nCo-authored-by: A <a@x.org>\n",
                "S\n\n```c\nint *p;\n```\n\n    code\n\n| a | b |\n|---|---|\n\n[1]: http://x.org/abcdef12\n<b>&amp;</b>\n===\n",
            ], rounds: 600
        ) { bytes in
            let message = Message(bytes.text)
            _ = (
                message.type, message.pullRequest, message.coauthors, message.mentions, message.proseAndTrailers,
                bytes.text.maskingAddresses
            )
            _ = (
                MessageHTML.line(message.subject, links: Links(issuePrefix: "/")),
                MessageHTML.markdownLine(message.subject)
            )
            try MessageTests.expectNothingLostOrLeaked(message.body)
        }
    }
}
