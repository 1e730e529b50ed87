import Foundation
import Platform
import SQLite
import Testing

@testable import Support

/// After each fault, the store must be sound and the next run must give the bytes of a clean one.
@Suite struct FaultTests {
    private static let build = "commitreport build --format html,csv"

    private let repo = try! Repo()
    private var sandbox: Sandbox { repo.sandbox }

    init() throws {
        try repo.importCommits(
            (0..<700).map {
                ("Work \($0)\n\n\(numberedLines(5))", [ada, ben, cleo][$0 % 3], ["f\($0 % 9)": numberedLines($0 % 50)])
            }, step: 9000)
    }

    private func expectRecovery(sourceLocation: SourceLocation = #_sourceLocation) throws {
        if !sandbox.exists("clean") { try sandbox.shell(Self.build + " --store :memory: --output clean") }
        let outcome = try sandbox.shell(Self.build + " && diff -r -x .gitignore clean Output")
        #expect(outcome.status == 0, "\(outcome.errors) \(outcome.output.prefix(500))", sourceLocation: sourceLocation)
        let store = try Connection(path: sandbox.path(".commitreport/store.sqlite"))
        #expect(try store.rows("PRAGMA integrity_check") { $0.text() } == ["ok"], sourceLocation: sourceLocation)
    }

    /// `make faults` tries 200 moments.
    @Test func beingKilledAtAnyMoment() throws {
        var (random, killed) = (Seeded(1), 0)
        let duration = try ContinuousClock().measure { try sandbox.shell(Self.build) } / .seconds(1)
        try expectRecovery()
        let (clean, wanted) = (try sandbox.files(in: "clean"), 4 * Seeded.scale)
        for attempt in 0..<wanted * 10 where killed < wanted {
            try sandbox.shell(attempt % 2 == 0 ? "rm -rf Output .commitreport" : "rm -rf Output")
            let moment = duration * Double(random.number(1...900)) / 1000
            if try sandbox.shell("timeout --foreground --signal=KILL \(moment) \(Self.build)").status == 137 {
                killed += 1
            }
            let visible =
                sandbox.exists("Output")
                ? try sandbox.files(in: "Output").filter {
                    !Files.name(of: $0.key).hasPrefix(".") && !$0.key.hasPrefix("site/.commitreport-draft-")
                } : [:]
            #expect(visible.filter { clean[$0] != $1 }.map(\.key) == [], "half a file after \(moment) s")
            try expectRecovery()
        }
        #expect(killed == wanted)
    }

    /// A stand-in for git that runs `script` in place of `command`.
    private func fakeGit(_ command: String, _ script: String) throws -> String {
        let real = try sandbox.shell("command -v git").output.trimmed
        try sandbox.write(
            "#!/bin/bash\ngit() { \(real) \"$@\"; }\nif [[ $* == *\" \(command) \"* ]]; then \(script); else git \"$@\"; fi\n",
            to: "bin/git")
        return "chmod +x bin/git; PATH=$PWD/bin:$PATH; "
    }

    @Test func anInterruptLeavesNoGitBehind() throws {
        let outcome = try sandbox.shell(
            fakeGit("rev-list", "echo $$ >> '\(sandbox.root)/children'; exec sleep 600") + """
                \(Self.build) --jobs 1 & run=$!
                until [ -s children ]; do sleep 0.05; done
                kill -INT $run; wait $run; echo $?
                for _ in $(seq 200); do grep -qs '^State:.[RS]' /proc/$(cat children)/status || exit 0; sleep 0.05; done
                kill $(cat children); exit 1
                """)
        #expect(outcome.status == 0 && outcome.lines == ["130"], "\(outcome)")
        try expectRecovery()
    }

    /// The new commit is loose and may hold a rename, so each of these commands is needed. `dd` holds no byte back.
    @Test(arguments: [("cat-file", 9000), ("diff-tree", 60), ("rev-list", 20)])
    func gitDyingMidStreamLeavesThePublishedOutputAlone(command: String, byteCount: Int) throws {
        try sandbox.shell(Self.build)
        let before = try sandbox.files(in: "Output")
        try repo.commit("New", ["big": numberedLines(5000), "f1": nil])
        let script = "exec 3<&0; dd bs=1 count=\(byteCount) status=none < <(git \"$@\" <&3); kill -9 $$"
        let outcome = try sandbox.shell(fakeGit(command, script) + Self.build)
        #expect(outcome.status == 1 && outcome.errors.contains("git \(command) failed"), "\(outcome.errors)")
        #expect(try sandbox.files(in: "Output") == before)
        try expectRecovery()
    }

    /// A limit on file size fails writes as a full disk does, first in the store and then in the site.
    @Test(arguments: ["ulimit -f 400", "commitreport sync; ulimit -f 60"]) func runningOutOfSpace(setUp: String) throws
    {
        let outcome = try sandbox.shell("\(setUp); \(Self.build)")
        #expect(outcome.status == 1 && outcome.errors.contains("Free some disk space"), "\(outcome.errors)")
        try expectRecovery()
    }

    @Test func aReadOnlyOutputFolder() throws {
        // Root ignores permissions unless it gives up that capability.
        let unprivileged = getuid() == 0 ? "setpriv --bounding-set=-dac_override " : ""
        let outcome = try sandbox.shell(
            "mkdir -p Output/site && chmod a-w Output/site && \(unprivileged)\(Self.build); status=$?; chmod u+w Output/site; exit $status"
        )
        #expect(outcome.status == 1 && outcome.errors.contains("Change its permissions"), "\(outcome.errors)")
        try expectRecovery()
    }

    @Test func aClosedPipeIsQuiet() throws {
        let outcome = try sandbox.shell("set -o pipefail; commitreport --quiet --format jsonl --output - | head -c 12")
        #expect(outcome.status == 0 && outcome.errors == "" && outcome.output == "{\"repository")
    }

    @Test func runsAtOnceOnOneStoreAndOneOutput() throws {
        let outcome = try sandbox.shell(
            """
            for extra in "" "" "--store :memory:"; do \(Self.build) $extra & runs="$runs $!"; done
            commitreport log --exclude-path f1 > /dev/null & for run in $runs $!; do wait $run || exit; done
            """)
        #expect(outcome.status == 0, "\(outcome.errors)")
        try expectRecovery()
    }

    @Test(arguments: [
        "rm Output/site/index.html Output/commits.csv; rm -r Output/site/weeks",
        "truncate -s 0 Output/site/days/2024-01-05.html; truncate -s 100 Output/commits.csv",
        "truncate -s 300 Output/site/.commitreport-manifest",
        "git commit -q --allow-empty -m Newer && \(build) && rm Output/site/.commitreport-manifest && git reset -q --soft HEAD~",
        "git reset -q --soft HEAD~99 && \(build) && git reset -q --soft ORIG_HEAD && commitreport sync",
        "git commit -q --allow-empty -m Newer && \(build) --store :memory: && git reset -q --soft HEAD~",
    ])
    func outputThatIsDamagedOlderOrNewer(damage: String) throws {
        #expect(try sandbox.shell("set -e; \(Self.build); \(damage)").status == 0)
        try expectRecovery()
    }

    @Test func onlyOurOwnFilesAreEverTouched() throws {
        let theirs = [
            "docs/CNAME", "docs/.git/HEAD", "docs/days/notes.html", "outside.html", "elsewhere/2024-01-01.html",
        ]
        for name in theirs + ["docs/index.html"] { try sandbox.write("mine", to: name) }
        let build = ["build", "--output", "docs", "--limit", "700"]
        #expect(try sandbox.attempt(build).errors.contains("docs/index.html is in the way"))
        #expect(try sandbox.files(in: "docs").count == 4)
        try sandbox.shell("rm docs/index.html; ln -s ../elsewhere docs/weeks")
        #expect(try sandbox.attempt(build).errors.contains("docs/weeks is in the way"))
        try sandbox.remove("docs/weeks")
        try sandbox.run(build)

        let forged = [
            "../outside.html", "days/../../outside.html", "CNAME", sandbox.path("outside.html"), ".git/HEAD",
            "reports/2024-01-01.html",
        ].map { "1 4 \($0)\n" }
        try sandbox.write(
            sandbox.read("docs/.commitreport-manifest").replacing("\nend ", with: "\n" + forged.joined() + "end "),
            to: "docs/.commitreport-manifest")
        try sandbox.shell("ln -s ../elsewhere docs/reports")
        #expect(try sandbox.attempt(build + ["--limit", "1"]).errors.contains("docs/CNAME is in the way"))
        try sandbox.shell("sed -i /CNAME/d docs/.commitreport-manifest")
        try sandbox.run(build + ["--limit", "1"])
        #expect(try theirs.map(sandbox.read) == theirs.map { _ in "mine" })
        #expect(try sandbox.files(in: "docs/days").count == 2)
    }
}
