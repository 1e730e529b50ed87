import Commits
import Testing
import Text

@testable import Support

@Suite struct TypedTextFuzzTests {
    @Test func times() throws {
        let reader = TimeReader(zone: try Zone("America/Sao_Paulo"), now: firstTime)
        try fuzz(["2026-08-01T09:30:15.2+05:30", "1 Aug 2026", "9999-W52", "99999 years ago", "01/02/2026", "0001-01"])
        { text in
            _ = try reader.span(of: text.text).map { reader.zone.text(for: $0.upperBound, style: .iso) }
        }
    }

    @Test func typedFilesAndAddresses() throws {
        try fuzz([
            "Ada <a@x> old <b@x> # c\r\n<c@x>", "author \"A\" # b", "ABCDEF1,", "https://a:b@c.org:1/d/e.git?f",
            "git@a.org:b/c", "**/a?\\*/",
        ]) { text in
            _ = Mailmap(text.text).map(Identity(name: "old", email: "b@x"))
            _ = Remote(text.text)?.forge?.issuePrefix
            _ = PathPattern(text.text).matches("b/ac*")
            var list = HiddenList()
            try list.read(text.text, named: "list")
        }
    }
}
