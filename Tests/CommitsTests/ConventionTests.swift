import Commits
import Testing

@Suite struct ConventionTests {
    @Test(arguments: [
        ("feat(parser)!: accept tabs (#12)", "feat|parser|accept tabs|true"),
        ("✨ Fix: a thing", "fix||a thing|false"),
        (":bug: fix(ui): a thing", "fix|ui|a thing|false"),
        ("Merged PR 7: perf: go faster", "perf||go faster|false"),
        ("net: close sockets", "|net|close sockets|false"),
        ("Revert \"feat: a timer\"", "revert||Revert \"feat: a timer\"|false"),
        ("See http://example.org", "||See http://example.org|false"),
        ("Foo::bar is slow", "||Foo::bar is slow|false"),
        ("été fix: no", "||été fix: no|false"),
    ])
    func readsASubject(subject: String, expected: String) {
        let line = Headline(subject)
        #expect("\(line.type ?? "")|\(line.scope ?? "")|\(line.title)|\(line.isBreaking)" == expected)
    }

    @Test(arguments: [
        "Merge pull request #12 from ada/lid\n\nAdd a lid",
        "Merge branch 'lid' into 'main'\n\nAdd a lid\n\nSee merge request team/app!12",
        "Merge pull request 'Add a lid' (#12) from lid into main",
        "Merged in lid (pull request #12)\n\nAdd a lid",
        "Pull request #12: Add a lid\n\nMerge in KEY/app from lid to main",
        "Merged PR 12: Add a lid",
        "Merge #12\n\n12: Add a lid r=ben a=ada",
        "Auto merge of #12 - ada:lid, r=ben\n\nAdd a lid",
        "Add a lid (#12)",
    ])
    func readsEachForgesPullRequest(text: String) {
        let message = Message(text)
        #expect(message.pullRequest?.number == 12)
        #expect(Headline(message.changeSubject).title == "Add a lid")
    }

    @Test func findsCreditsAnywhereButInQuotations() {
        let message = Message(
            """
            Subject

              Reported-by: Cleo Marsh
            > Tested-by: Quoted
            ```
            Tested-by: Fenced
            ```
            Reviewed-By: Ben Thistle <ben@example.org> # the docs
            Helped-by: dara@example.org
            Signed-off-by: Ada Quill <ada@example.org>

            Closes #4
            """)
        #expect(
            message.credits.map { "\($0.role)|\($0.identity.name)|\($0.identity.email)" } == [
                "reported|Cleo Marsh|", "reviewed|Ben Thistle|ben@example.org", "helped||dara@example.org",
            ])
    }

    @Test func suggestsJoiningNicknamesAndLogins() {
        let identities = [
            ("Mike Reed", "m@a.org"), ("Michael Reed", "r@b.org"), ("Ada Quill", "1+adaq@users.noreply.github.com"),
            ("adaq", "q@c.org"), ("Mike Stone", "s@d.org"),
        ].map(Identity.init)
        let uses = identities.enumerated().map { IdentityUse(raw: $1, mapped: $1, commitCount: $0) }
        #expect(
            Mailmap.suggestions(for: uses) == [
                ["Ada Quill <1+adaq@users.noreply.github.com> adaq <q@c.org>"],
                ["Michael Reed <r@b.org> Mike Reed <m@a.org>"],
            ])
    }

    @Test func ordersVersions() throws {
        let names = ["v1.9", "rc-1_10_0-1", "v1.10.0-alpha.2", "v1.10.0-alpha.10", "v1.10.0-rc1", "v1.10.0", "1.10.0a"]
        let versions = try names.map { try #require(VersionTag($0)) }
        #expect(versions.map(\.isPreRelease) == [false, true, true, true, true, false, false])
        #expect(zip(versions, versions.dropFirst()).allSatisfy { $0.precedes($1) && !$1.precedes($0) })
        #expect(["first-sync", "x86_64", "swift-5.9-SNAPSHOT-2023-05-17-a"].compactMap(VersionTag.init).isEmpty)
        #expect(
            ["2024-03-03", "core@1.0", "packages/a/v1.0", "tokio-util-0.7.1"].map { VersionTag($0)?.prefix } == [
                "", "core", "packages/a", "tokio-util",
            ])
    }
}
