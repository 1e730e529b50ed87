import CLI
import CommitStore
import Exports
import Platform
import Site
import Testing

@testable import Support

@Suite struct DocumentationTests {
    private static func page(_ name: String) throws -> String {
        try Files.text(at: Files.join(Sandbox.projectRoot, name))
    }

    private static func blocks(_ language: String, in name: String) throws -> [String] {
        try page(name).captures("(?s)```\(language)\n(.*?)```")
    }

    /// A project called `app` with two releases, beside one called `server`.
    private func project() throws -> Sandbox {
        let app = try Repo("app")
        try app.git("tag", "v1.2", app.commit("fix: start", ["Sources/a": "1\n"]))
        try app.git("tag", "v1.3", app.commit("feat: more", ["Sources/a": "2\n"], by: ben))
        try app.commit("Tidy", ["vendor/b": "1\n"], by: "ada quill <ada@example.org>")
        try Repo("server", in: app.sandbox).addThree()
        return app.sandbox
    }

    @Test func everyOptionIsDocumented() throws {
        #expect(try Self.page("docs/commands.md").contains(Reference.text(named: "markdown")))
    }

    @Test func everyKeyPathIsDocumented() throws {
        let page = try Self.page("docs/predicates.md")
        let peopleTable = try page.captures("(?s)\nEach of these follows (.*?)\n## ").joined()
        let ofPeople = try peopleTable.captures("`(\\w+)`").flatMap { name in
            ["author.", "coauthors.", "credits."].map { $0 + name }
        }
        let documented = Set(try page.captures("`([^`\n]+)`") + ofPeople)
        let keyPaths = CommitEntity.usual.keyPaths + CommitEntity.usual.sectionAttributes.map(\.keyPath)
        let missing = keyPaths.filter { !documented.contains($0) }
        #expect(keyPaths.count > 40)
        #expect(missing == [])
    }

    @Test func everyTemplateVariableIsDocumented() throws {
        let page = try Self.page("docs/variables.md")
        let shapes = TemplateSet.shapes(including: [ChangelogExport.shape])
        #expect(shapes.count > 40)
        for shape in shapes {
            let name = shape.name.hasSuffix("View") ? String(shape.name.dropLast(4)) : shape.name
            let section = try page.captures("(?s)\n### \(name)\n(.*?)(?=\n#|$)").joined()
            let differing = Set(try section.captures(#"\n\| `(\w+)` \|"#)).symmetricDifference(shape.fields.keys)
            #expect(differing == [], "\(name)")
        }
    }

    @Test(arguments: ["README.md", "docs/cookbook.md", "docs/nightly.md"]) func shellExamplesWork(name: String) throws {
        let (sandbox, blocks) = (try project(), try Self.blocks("sh", in: name))
        #expect(!blocks.isEmpty)
        for block in blocks {
            let outcome = try sandbox.shell("set -e; cd app\n" + block)
            #expect(outcome.status == 0, "\(block): \(outcome.errors)")
        }
    }

    @Test(arguments: ["docs/commands.md", "docs/templates.md"]) func configExamplesWork(name: String) throws {
        let sandbox = try project()
        try sandbox.write(#require(Self.blocks("json5", in: name).first), to: "app/commitreport.json")
        try sandbox.write(#require(Self.blocks("mustache", in: "docs/templates.md").first), to: "app/fixes.md")
        try sandbox.write("Hello", to: "app/intro.md")
        #expect(try sandbox.shell("cd app; commitreport").status == 0)
        try sandbox.checkedSite("app/Output/site")
    }

    @Test func helpAndCompletionsWork() throws {
        let sandbox = try Sandbox()
        #expect(try sandbox.run("--help").output.contains("Examples:"))
        #expect(try sandbox.run("hide", "--help").output.contains("--author NAME"))
        #expect(try sandbox.run("--version").lines == ["commitreport \(Program.version)"])
        let complete =
            "eval \"$(commitreport reference bash)\"; COMP_WORDS=(commitreport \"$@\"); COMP_CWORD=$#; _commitreport; echo ${COMPREPLY[*]}"
        #expect(try sandbox.shell(complete, ["log", "--no-"]).lines == ["--no-merges --no-bots --no-sync"])
        #expect(try sandbox.shell(complete, ["--format", "js"]).lines == ["json jsonl"])
    }

    /// The source that the job clones installs the binary under test, to spare the suite a release build.
    @Test(arguments: [
        ("github", ".github/workflows/commit-report.yml", "summary.md"),
        ("gitlab", ".gitlab/commit-report.yml", "app/Output/digest.md"),
    ])
    func theNightlyJobsShellStepsWork(host: String, file: String, digest: String) throws {
        let sandbox = try project()
        let tool = try Repo("tool", in: sandbox)
        let revision = try tool.commit(
            "Tool", ["Makefile": "install:\n\tmkdir -p $(PREFIX)/bin && cp '\(Sandbox.binary)' $(PREFIX)/bin\n"])
        let url = "https://127.0.0.1/tool.git"
        try sandbox.write("[url \"file://\(tool.path)\"]\n\tinsteadOf = \(url)\n", to: ".gitconfig")
        try tool.commit("Past the pinned revision", ["Makefile": nil])
        try sandbox.shell(
            "cd app; GIT_AUTHOR_NAME=Today git commit -q --allow-empty -m Fresh; commitreport init --ci \(host) --source-url \(url) --revision \(revision)"
        )
        let job = try sandbox.read("app/" + file)
        let variables = try job.captures(#"(COMMITREPORT_\w+: ".*")"#).map { "export " + $0.replacing(": ", with: "=") }
        let steps = try job.captures(host == "github" ? #"run: \|\n((?: {10}.*\n)+)"# : #"script:\n((?: {4}.*\n)+)"#)
        let script = (["set -e; cd app"] + variables + steps).joined(separator: "\n").replacing("    - |", with: "")
            .replacing("    - ", with: "")
        let outcome = try sandbox.shell(
            script,
            environment: [
                "HOME": sandbox.root, "TMPDIR": sandbox.root, "RUNNER_TEMP": sandbox.root,
                "GITHUB_STEP_SUMMARY": sandbox.path(digest),
            ])
        #expect(outcome.status == 0, "\(outcome.errors)")
        #expect(try sandbox.read(digest).contains("## Today (1)\n\n- Fresh"))
        try sandbox.checkedSite(host == "github" ? "app/Output/site" : "app/public")
    }
}
