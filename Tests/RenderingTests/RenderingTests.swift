import Diagnostics
import Foundation
import Platform
import Rendering
import Testing
import Text

@testable import Support

@Suite struct MustacheTests {
    private struct Item: TemplateContext {
        static let variables: Variables<Self> = [
            "name": .text { _ in "*a* <b>" }, "link": .text { _ in "javascript:alert(1)" },
            "parts": .list { _ in [Item]() },
        ]
    }

    private struct JSON: Decodable {
        var value = TemplateValue.nothing

        init(from decoder: any Decoder) throws {
            let single = try decoder.singleValueContainer()
            if let flag = try? single.decode(Bool.self) { value = .flag(flag) }
            if let text = try? single.decode(String.self) { value = .text(text) }
            if let number = try? single.decode(Double.self) {
                value = .text(Int(exactly: number).map(String.init) ?? String(number))
            }
            if let members = try? single.decode([JSON].self) { value = .list(members.map(\.value)) }
            if let members = try? single.decode([String: JSON].self) {
                let variables = members.keys.map { name in
                    (name, Variable<[String: JSON]> { $0[name]?.value ?? .nothing })
                }
                value = .object(ModelObject(members, variables: Variables(variables)))
            }
        }
    }

    @Test(
        .enabled(if: Sandbox.hasSharedData, Sandbox.noSharedData),
        arguments: ["comments", "delimiters", "interpolation", "inverted", "partials", "sections"])
    func passesTheSpecification(module: String) throws {
        struct Specification: Decodable {
            struct Case: Decodable {
                let name, template, expected: String
                let data: JSON
                let partials: [String: String]?
            }
            let tests: [Case]
        }
        let cases = try JSONDecoder().decode(
            Specification.self, from: Data(Files.bytes(at: "\(Sandbox.sharedData)/mustache/\(module).json"))
        ).tests
        #expect(cases.count >= 12)
        for test in cases {
            let output = TextBuffer()
            try Template((test.name, test.template)) { name in test.partials?[name].map { (name, $0) } }.render(
                [test.data.value], to: output
            ) {
                $1 ? $2.append($0) : $2.append($0, escaping: .html)
            }
            #expect(output.text == test.expected, "\(test.name)")
        }
    }

    @Test(arguments: [
        ("\n{{#parts}}\n{{nmae}}{{/parts}}", "page:3: there is no variable 'nmae' here"),
        ("{{name.first}}", "page:1: there is no variable 'name.first' here"),
        ("{{> rwo}}", "page:1: there is no partial 'rwo'"),
        ("{{> loop}}", "loop:2: the partial 'loop' includes itself"),
        ("\n{{#parts}}", "page:2: the section 'parts' is never closed"),
        ("{{/parts}}", "page:1: no section 'parts' is open here"),
        ("a\n{{name", "page:2: this tag is never closed"), ("{{parts}}", "page:1: 'parts' cannot be printed as it is"),
    ])
    func strictNamesGiveFileAndLine(text: String, cause: String) {
        let failure = #expect(throws: Failure.self) {
            try Template(("page", text)) { $0 == "loop" ? ("loop", "x\n{{> loop}}") : nil }.check(against: [Item.shape])
        }
        #expect(failure?.cause == cause)
    }

    @Test func valuesStayTextInMarkdown() throws {
        let template = try Template(("report", "**{{name}}** `{{{name}}}` [x]({{link}})\n\n<script>x</script>"))
        #expect(
            try DocumentHTML.render(template, [TemplateValue(Item())]) { $0 }
                == "<p><strong>*a* &lt;b&gt;</strong> <code>*a* &lt;b&gt;</code> x (javascript:alert(1))</p><p>&lt;script&gt;x&lt;/script&gt;\n</p>"
        )
    }
}

@Suite struct MessageTests {
    private let links = Links(issuePrefix: "/i/", mergeRequestPrefix: "/m/", hashes: ["abcdef1": "/c"])

    @Test(arguments: [
        "Return Array<Int> from <table>", "Move __init__.py, *.c and *.h", "[1]: docs/notes", "# 12 is fixed",
        "<!-- never closed", "a*b*c and char **argv",
        #"C:\dir\*.txt &amp; \_x"#, "array[i](x) ![a](b)", "`old' and `style'", "+ added", ">= 3", "~~~",
        "foo/*.c and bar/*.h",
    ])
    func staysAsTyped(text: String) {
        #expect(MessageHTML.body(text, links: Links()) == "<p>\(Escapes.html.apply(to: text))</p>")
    }

    @Test(arguments: [
        ("**Bold**, *one* and `a_b<c>`", "<p><strong>Bold</strong>, <em>one</em> and <code>a_b&lt;c&gt;</code></p>"),
        ("## Why\n- a\n* b", "<h3>Why</h3><ul><li><p>a</p></li></ul><ul><li><p>b</p></li></ul>"),
        ("3. a\n7. b", #"<ol start="3"><li value="3"><p>a</p></li><li value="7"><p>b</p></li></ol>"#),
        ("![shot](https://x.org/a_b.png)", #"<p><a href="https://x.org/a_b.png" rel="nofollow">shot</a></p>"#),
        (
            "(https://x.org/a_(b)). #12 ABCDEF1 a#1",
            #"<p>(<a href="https://x.org/a_(b)" rel="nofollow">https://x.org/a_(b)</a>). <a href="/i/12">#12</a> <a href="/c">ABCDEF1</a> a#1</p>"#
        ),
        ("Boom:\n  at a(B:1)\n  #1 main", "<pre><code>Boom:\n  at a(B:1)\n  #1 main</code></pre>"),
        ("a---b   top\n \\\n  c", "<pre><code>a---b   top\n \\\n  c</code></pre>"),
        (
            "See !12, `!3`, a/b!4, a/b#5, !!6",
            #"<p>See <a href="/m/12">!12</a>, <code>!3</code>, a/b!4, a/b#5, !!6</p>"#
        ),
        ("https://x.org/ada@…/#1 https://x.org/a.…", "<p>https://x.org/ada@…/#1 https://x.org/a.…</p>"),
        ("[list](https://x.org/?q=ada%40…)", "<p>list (https://x.org/?q=ada%40…)</p>"),
        ("a\u{202E}b\u{2067}c\u{FFFF} – ﬁ…", "<p>a\u{FFFD}b\u{FFFD}c\u{FFFD} – ﬁ…</p>"),
        ("- old\n+ new", "<pre><code>- old\n+ new</code></pre>"),
        ("```swift\n* x\n\n<y>", "<pre><small>swift</small>\n<code>* x\n\n&lt;y&gt;</code></pre>"),
        ("short\nlines \u{1B}[1m\u{1}", "<p>short<br>\nlines ␛[1m␁</p>"),
    ])
    func renders(text: String, html: String) { #expect(MessageHTML.body(text, links: links) == html) }

    @Test func wrappedProseFlowsAndListsOfLinesDoNot() {
        let line = String(repeating: "word ", count: 12) + "end"
        #expect(MessageHTML.body("\(line)\n\(line)", links: links) == "<p>\(line)\n\(line)</p>")
        #expect(MessageHTML.body("\(line):\n\(line)\nlast", links: links) == "<p>\(line):<br>\n\(line)<br>\nlast</p>")
    }

    @Test func aSubjectHasOnlyCodeAndLinks() {
        #expect(
            MessageHTML.line("# *Fix* `<T>` (#3)", links: links)
                == ##"# *Fix* <code>&lt;T&gt;</code> (<a href="/i/3">#3</a>)"##)
        #expect(MessageHTML.markdownLine("# *Fix* `<T>` <b>") == ##"\# \*Fix\* `<T>` \<b\>"##)
    }

    @Test func aLongMessageIsShownPlain() {
        let text = "**a**" + String(repeating: "![[]()", count: MessageHTML.markdownLimit / 6)
        #expect(MessageHTML.body(text, links: links) == "<pre class=\"plain\">\(text)</pre>")
    }

    @Test(.enabled(if: Sandbox.hasSharedData, Sandbox.noSharedData)) func losesNoWordOfTheCommonMarkExamples() throws {
        struct Example: Decodable { let markdown: String }
        let examples = try JSONDecoder().decode(
            [Example].self, from: Data(Files.bytes(at: Sandbox.sharedData + "/commonmark/spec.json")))
        #expect(examples.count == 652)
        for example in examples { try Self.expectNothingLostOrLeaked(example.markdown) }
    }

    static func expectNothingLostOrLeaked(_ text: String) throws {
        let html = MessageHTML.body(text, links: Links())
        let shown =
            (html.visibleText + " "
            + (try html.captures(#"<[^>]* (?:href|value)="([^"]*)""#)).joined(separator: " ").visibleText).bytes
        let lost = text.bytes.split { !$0.isAlphanumeric }.filter { shown.firstRange(of: $0) == nil }
        #expect(lost.map(\.text) == [], "\(text.debugDescription)")
        let known: Set = [
            "p", "br", "hr", "a", "em", "strong", "code", "pre", "small", "ul", "ol", "li", "h3", "blockquote",
        ]
        let (opened, closed) = (try html.captures("<([^ >/]+)"), try html.captures("</([^>]+)>"))
        #expect(
            known.isSuperset(of: opened) && opened.filter { $0 != "br" && $0 != "hr" }.sorted() == closed.sorted(),
            "\(text.debugDescription)")
        #expect(try html.captures(#"<a href="(?!(?i:https?)://)(.)"#) == [], "\(text.debugDescription)")
    }

    @Test(
        arguments: [
            ("<ada@example.org>, b.c+d@mail.example.co.uk.", "<ada@…>, b.c+d@…."), ("mailto:a@163.com", "mailto:a@…"),
            ("a@u.163.com b@my_host.org c@例え.jp", "a@… b@… c@…"),
            ("[https://x.org][b@x.org] https://x.org/a，c@x.org", "[https://x.org][b@…] https://x.org/a，c@…"),
            ("1+x[bot]@users.noreply.github.com", "1+x[bot]@…"),
            ("zoë@bücher.de联系", "zoë@…联系"), ("(https://x.org/a)b@x.org", "(https://x.org/a)b@…"),
            ("a@x.org/b@x.org", "a@…/b@…"),
        ]
            + [
                "icon@2x.png", "https://lore.kernel.org/r/1@x.org/", "git@github.com:a/b", "pkg@1.2.3-rc.alpha",
                "@types/node", "HEAD@{1}", "getty@tty1.service",
            ].map { ($0, $0) })
    func masksAddresses(text: String, masked: String) { #expect(text.maskingAddresses == masked) }
}
