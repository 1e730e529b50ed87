import CBuildOrigin
import Commits
import Diagnostics
import Platform
import Templates
import Text

/// Writes files to start from, and never overwrites one.
enum InitCommand {
    static let templatesFolder = "commitreport-templates"

    static func run(_ arguments: Arguments) throws {
        let values = arguments.values
        var files: [String: String] = [:]
        var notes: [String] = []
        if let host = try values.choice(.ci) {
            let (path, template) =
                host == "github"
                ? (".github/workflows/commit-report.yml", BuiltIn.gitHubWorkflow)
                : (".gitlab/commit-report.yml", BuiltIn.gitLabJobs)
            files[path] = try job(from: template, values: values)
            notes += [
                "Wrote \(path). Its first lines say what to switch on; then commit it.",
                "Deploying replaces any Pages site that this repository already has.",
                "Unless the repository is public, the job keeps the site as an artifact until you set COMMITREPORT_PUBLISH.",
            ]
        }
        if let folder = values.text(.templates) {
            for (name, text) in BuiltIn.site { files[Files.join(folder, name)] = text }
            notes.append(
                "Wrote \(folder). Edit some, delete the rest, and run: commitreport build --watch --templates \(folder.shellQuoted)"
            )
        }
        if files.isEmpty {
            files[Config.defaultPath] = BuiltIn.config
            notes.append("Wrote \(Config.defaultPath).")
        }

        if let taken = files.keys.sorted().first(where: { Files.exists($0) || Files.isLink($0) }) {
            throw Failure("\(taken) already exists, so nothing was written", remedy: "Move it away first.")
        }
        for (path, text) in files { try Files.write(text, to: path) }
        notes.forEach(Console(isQuiet: try values.flag(.quiet), isVerbose: false).say)
    }

    private static func job(from template: String, values: OptionValues) throws -> String {
        let source = Remote.withoutCredentials(values.text(.sourceURL) ?? String(cString: build_origin_source()))
        let revision = values.text(.revision) ?? String(cString: build_origin_revision())
        guard !source.isEmpty, !revision.isEmpty else {
            throw Failure.usage(
                "the job builds commitreport from source, and this binary does not know where it came from",
                remedy: "Add --source-url with a clone URL of commitreport, and --revision with a commit or tag of it.")
        }
        // A runner has neither this machine's files nor its SSH keys.
        guard ["https://", "http://", "git://"].contains(where: source.lowercased().hasPrefix), Remote(source) != nil
        else {
            let example = Remote(source)?.forge.map { ", such as \($0.url)" } ?? ""
            throw Failure.usage(
                "the job builds commitreport from source, and a runner cannot clone '\(source)'",
                remedy: "Give --source-url an https:// clone URL of commitreport\(example).")
        }
        // Both go into YAML and a shell, where nothing else is sure to stay text.
        if let odd = [source, revision].first(where: {
            $0.hasPrefix("-") || !$0.utf8.allSatisfy { $0.isAlphanumeric || $0.isOne(of: "-_./:@+~") }
        }) {
            throw Failure.usage("'\(odd)' cannot go into a job", remedy: "Use only letters, digits and - _ . / : @ + ~")
        }
        return template.replacing("<%source%>", with: source).replacing("<%revision%>", with: revision)
    }
}
