import Commits
import Rendering
import Testing
import Text

@testable import Support

@Suite struct RenderingFuzzTests {
    @Test func mustache() throws {
        try fuzz([
            "{{#a}}\n  {{> p}}\r\n{{/a}}{{^b}}{{{c.d}}}{{/b}}", "{{=<% %>=}}<%& a %> <%! note %>",
            " {{.}}{{ a }}\n{{> p}}",
        ]) { text in
            let template = try Template(("page", text.text)) { $0 == "p" ? ("p", "{{a}}\n") : nil }
            try template.render([.list([.number(1)])], to: TextBuffer()) { $2.append($0) }
            try expectSuccessOrRemedy { _ = try template.check(against: []) }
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
                message.headline, message.isBreaking, message.titles, message.pullRequest, message.credits,
                message.mentions, message.proseAndTrailers,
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
