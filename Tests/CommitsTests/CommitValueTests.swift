import Commits
import Diagnostics
import Foundation
import Testing
import Text

@testable import Support

@Suite struct CommitValueTests {
    @Test(arguments: [
        ("", "", ""), ("One\ntwo\n\nBody\n", "One two", "Body"), ("\n\nLate\n", "Late", ""),
        ("Windows\r\n\r\nBody\r\n", "Windows", "Body"), ("Subject\n\n\n  indented\n", "Subject", "  indented"),
    ])
    func splitsSubjectFromBody(text: String, subject: String, body: String) {
        #expect(Message(text).subject == subject)
        #expect(Message(text).body == body)
    }

    @Test(
        arguments: [
            ("Fix(parser)!: crash (#12)", "fix", 12), ("curl: fix", nil, nil),
            ("Merge pull request #7 from a/b", nil, 7),
            ("Merged in x (pull request #3)", nil, 3), ("Merge branch 'a'\n\nSee merge request team/app!41", nil, 41),
            ("feat (#99999999999999999999)", nil, nil),
        ] as [(String, String?, Int?)])
    func findsTypeAndPullRequest(text: String, type: String?, pullRequest: Int?) {
        #expect(Message(text).headline.type == type)
        #expect(Message(text).pullRequest?.number == pullRequest)
    }

    @Test func findsTrailersAndMentions() {
        let message = Message(
            "Revert 1A2B3C4d\n\nSee abcdef12x, https://x.org/0123456.\n\nCloses #4\nCO-AUTHORED-BY: Ben <b@x.org>\n  folded\n"
        )
        #expect(
            message.proseAndTrailers.trailers.map { "\($0.key)=\($0.value)" } == [
                "Closes=#4", "CO-AUTHORED-BY=Ben <b@x.org> folded",
            ])
        #expect(message.credits.map(\.identity) == [Identity(name: "Ben", email: "b@x.org")])
        #expect(message.mentions == ["0123456", "1a2b3c4d"])
        #expect(Message("S\n\nhttps://example.org/a").proseAndTrailers.trailers.isEmpty)
    }

    @Test(
        arguments: [
            ("git@github.com:Team/App.git", "https://github.com/Team/App/commit/"),
            ("https://user:p/ss@w@GitHub.com/team/app/?token=x", "https://github.com/team/app/commit/"),
            ("ssh://git@gitlab.example.org:2222/a/b/c.git", "https://gitlab.example.org/a/b/c/-/commit/"),
            ("git@github.com-work:a/b", "https://github.com/a/b/commit/"),
            ("https://github.com/a/b?t=x@y/z", "https://github.com/a/b/commit/"),
            ("https://gitlab.com/a/b", "https://gitlab.com/a/b/-/commit/"),
            ("git@bitbucket.org:team/app.git", "https://bitbucket.org/team/app/commits/"),
            ("https://me@bitbucket.org/team/app.git", "https://bitbucket.org/team/app/commits/"),
            ("git@git.sr.ht:~me/app", "https://git.sr.ht/~me/app/commit/"),
            ("https://git.sr.ht/~me/app", "https://git.sr.ht/~me/app/commit/"),
            ("ssh://git@codeberg.org/team/app.git", "https://codeberg.org/team/app/commit/"),
            ("http://gitea.example.org:3000/team/app.git", "http://gitea.example.org:3000/team/app/commit/"),
            ("git@ssh.dev.azure.com:v3/org/plan/app", "https://dev.azure.com/org/plan/_git/app/commit/"),
            ("https://org@dev.azure.com/org/plan/_git/app", "https://dev.azure.com/org/plan/_git/app/commit/"),
            (
                "ssh://git@bitbucket.example.org:7999/key/app.git",
                "https://bitbucket.example.org/projects/KEY/repos/app/commits/"
            ),
            (
                "https://bitbucket.example.org/scm/~me/app.git",
                "https://bitbucket.example.org/users/me/repos/app/commits/"
            ),
            ("github-work:team/app", nil), ("git@work.github.com:team/app", nil), ("git@192.0.2.1:team/app.git", nil),
            ("git@gitlab.example.internal:team/app", nil), ("ssh://me@review.example.org:29418/team/app", nil),
            ("https://git.example.org/cgit/app.git", nil), ("me@example.org:repos/app.git", nil),
            ("git://git.kernel.org/pub/scm/git/git.git", nil), ("../other:name", nil), ("file:///srv/app", nil),
        ] as [(String, String?)])
    func linksToForges(remote: String, prefix: String?) { #expect(Remote(remote)?.forge?.commitPrefix == prefix) }

    @Test func knowsARepositoryByAnyOfItsAddresses() {
        #expect(
            Set(
                [
                    "git@github.com:Team/App.git", "https://x:y@github.com/team/app/",
                    "ssh://git@ssh.github.com:443/team/app",
                ].map { Remote($0)?.key }) == ["github.com/team/app"])
    }

    @Test(arguments: 1...(3 * Seeded.scale)) func mailmapAgreesWithGit(seed: Int) throws {
        var random = Seeded(seed)
        let (names, emails) = (["Ada", "ada", "Ben T", "Émile", "émile"], ["a@x", "A@X", "b@x", "c@x", ""])
        let text = (0..<14).map { _ in
            func identity() -> String {
                random.pick(["", random.pick(names) + random.pick([" ", "\t ", ""])]) + "<\(random.pick(emails))>"
            }
            return random.pick([
                identity(), identity() + " " + identity(), identity() + identity() + " # note", "#" + identity(),
                "junk", "",
            ])
        }.joined(separator: "\n")
        let repo = try Repo()
        try repo.sandbox.write(text + "\n", to: ".mailmap")
        let identities = names.flatMap { name in emails.map { Identity(name: name, email: $0) } }
        let expected = try repo.git(
            ["check-mailmap", "--stdin"], input: identities.map { "\($0.name) <\($0.email)>\n" }.joined())
        for variant in [text, "\u{FEFF}" + text.replacing("\n", with: " \r\n")] {
            #expect(
                identities.map(Mailmap(variant).map).map { "\($0.name) <\($0.email)>" }.joined(separator: "\n")
                    == expected, "\(text)")
        }
    }

    @Test func suggestsLinesThatJoinOnePerson() {
        let uses = [
            ("Ada Quill", "a@x.org", 9), ("ada quill", "other@x.org", 1), ("aq", "A@x.org", 2), ("Ben", "b@x.org", 5),
        ].map {
            IdentityUse(raw: Identity(name: $0, email: $1), mapped: Identity(name: $0, email: $1), commitCount: $2)
        }
        #expect(
            Mailmap.suggestions(for: uses) == [
                ["Ada Quill <a@x.org> ada quill <other@x.org>", "Ada Quill <a@x.org> aq <A@x.org>"]
            ])
    }

    @Test func readsTheHiddenListAsPeopleTypeIt() throws {
        var list = HiddenList()
        try list.read(
            "# why\n\n  ABCDEF1, # leaked\nauthor \"A #1\"\nAuthor: Ben Thistle <b@x.org>\nauthor Cleo, # asked\n"
                + "author \"Di\", \"d \"x\" y\" # see \"4\"\nauthor 'Eli' # didn't agree",
            named: "list")
        #expect(
            list.items == [
                .commit("abcdef1"), .person(["A #1"]), .person(["Ben Thistle", "b@x.org"]), .person(["Cleo"]),
                .person(["Di", "d \"x\" y"]), .person(["Eli"]),
            ])
        let failure = #expect(throws: Failure.self) { try list.read("\nBen Thistle\n", named: "list") }
        #expect(failure?.cause == "list:2: this line is neither a commit hash nor a person")
    }

    @Test func daysAgreeWithFoundation() {
        var calendar = Calendar(identifier: .iso8601)
        calendar.timeZone = .gmt
        for number in stride(from: -400, to: 80_000, by: 53) {
            let parts = calendar.dateComponents(
                [.year, .month, .day, .weekOfYear, .yearForWeekOfYear],
                from: Date(timeIntervalSince1970: Double(number) * 86400))
            let day = Day(number: number)
            #expect(
                [day.year, day.parts.month, day.parts.day, day.isoWeek.number, day.isoWeek.year] == [
                    parts.year, parts.month, parts.day, parts.weekOfYear, parts.yearForWeekOfYear,
                ])
            #expect(Day(year: day.year, month: day.parts.month, day: day.parts.day) == day)
        }
    }

    /// Now is 2026-03-31 12:00 in Berlin, two days after the clocks went forward.
    @Test(arguments: [
        ("2026-08-01", "2026-08-01T00:00:00+02:00", 86400), ("2026/8/1", "2026-08-01T00:00:00+02:00", 86400),
        ("1 Aug 2026", "2026-08-01T00:00:00+02:00", 86400), ("August 1, 2026", "2026-08-01T00:00:00+02:00", 86400),
        ("13/08/2026", "2026-08-13T00:00:00+02:00", 86400), ("2026-02", "2026-02-01T00:00:00+01:00", 28 * 86400),
        ("2024", "2024-01-01T00:00:00+01:00", 366 * 86400), ("2026-Q4", "2026-10-01T00:00:00+02:00", 92 * 86400 + 3600),
        ("2026-W01", "2025-12-29T00:00:00+01:00", 7 * 86400),
        ("2026-03-29", "2026-03-29T00:00:00+01:00", 23 * 3600), ("2026-10-25", "2026-10-25T00:00:00+02:00", 25 * 3600),
        ("2026-03-29 02:30", "2026-03-29T03:30:00+02:00", 60), ("2026-10-25T02:30:00", "2026-10-25T02:30:00+02:00", 1),
        ("2026-08-01T09:30:15.25Z", "2026-08-01T11:30:15+02:00", 1),
        ("2026-08-01 09:30 -0530", "2026-08-01T17:00:00+02:00", 60),
        ("12h", "2026-03-31T00:00:00+02:00", 1), ("7d", "2026-03-24T12:00:00+01:00", 1),
        ("2 Weeks ago", "2026-03-17T12:00:00+01:00", 1),
        ("1mo", "2026-02-28T12:00:00+01:00", 1), ("1y", "2025-03-31T12:00:00+02:00", 1),
        ("yesterday", "2026-03-30T00:00:00+02:00", 86400),
    ])
    func readsTimes(typed: String, start: String, seconds: Int) throws {
        let zone = try Zone("europe/berlin")
        let span = try #require(try TimeReader(zone: zone, now: 1_774_951_200).span(of: typed))
        #expect(zone.text(for: span.lowerBound, style: .iso) == start)
        #expect(span.count == seconds)
    }

    @Test(arguments: ["v1.2", "2026-13", "2026-02-30", "2026-08-01T25:00", "1234567d", "2026-W54", ""])
    func knowsWhatIsNoDate(typed: String) throws { #expect(try TimeReader(zone: .utc, now: 0).span(of: typed) == nil) }
}
