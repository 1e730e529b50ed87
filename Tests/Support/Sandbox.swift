import Foundation
import Platform
import Testing

struct Outcome {
    let status: Int32
    let output: String
    let errors: String

    var lines: [String] { output.bytes.lines.map(\.trimmedAtEnd.text).filter { !$0.isEmpty } }
}

/// A temporary folder in which the real binary runs.
final class Sandbox: Sendable {
    static let projectRoot = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "../..")
        .standardized.path
    static let binary = Files.parent(of: Files.resolve(CommandLine.arguments[0])) + "/commitreport"
    /// Public test data, which a clone of the project does not have.
    static let sharedData = Files.resolve(projectRoot + "/../shared/data")
    static let hasSharedData =
        Files.isFolder(sharedData) || ProcessInfo.processInfo.environment["REQUIRE_SHARED_DATA"] != nil
    static let noSharedData: Comment = "needs the public test data in ../shared/data"

    /// No setting of the machine's, a locale without UTF-8 and a far-off time zone.
    static let environment = [
        "HOME": "/nonexistent", "LC_ALL": "C", "TZ": "Pacific/Kiritimati", "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_AUTHOR_NAME": "Ada Quill", "GIT_AUTHOR_EMAIL": "ada@example.org", "GIT_COMMITTER_NAME": "Ada Quill",
        "GIT_COMMITTER_EMAIL": "ada@example.org",
    ].merging(ProcessInfo.processInfo.environment.filter { $0.key == "PATH" || $0.key.hasSuffix("SAN_OPTIONS") }) { $1 }

    let root = Files.resolve(FileManager.default.temporaryDirectory.path + "/commitreport-test-\(UUID())")

    init() throws {
        signal(SIGPIPE, SIG_IGN)
        try Files.createFolder(root)
    }

    deinit { try? FileManager.default.removeItem(atPath: root) }

    func path(_ name: String) -> String { Files.join(root, name) }

    func exists(_ name: String) -> Bool { Files.exists(path(name)) }

    func read(_ name: String) throws -> String { try Files.bytes(at: path(name))[...].text }

    func write(_ text: String, to name: String) throws { try Files.write(text, to: path(name)) }

    func remove(_ name: String) throws { try FileManager.default.removeItem(atPath: path(name)) }

    /// Every file under a folder, by relative path.
    func files(in name: String) throws -> [String: String] {
        let names = try FileManager.default.subpathsOfDirectory(atPath: path(name)).filter {
            Files.isRegular(path("\(name)/\($0)"))
        }
        return Dictionary(uniqueKeysWithValues: try names.map { ($0, try read("\(name)/\($0)")) })
    }

    /// Runs a shell script, in which `commitreport` is the binary under test and `$1`… are `arguments`.
    @discardableResult func shell(_ script: String, _ arguments: [String] = [], environment: [String: String] = [:])
        throws -> Outcome
    {
        var variables = Self.environment.merging(environment) { $1 }
        variables["PATH"] = Files.parent(of: Self.binary) + ":" + (variables["PATH"] ?? "")
        let wrapper = "cd \"$0\" && (\n\(script)\n); echo $? >&2"
        let process = try Subprocess(["/bin/bash", "-c", wrapper, root] + arguments, environment: variables)
        let output = try process.output.readToEnd()[...].text
        let lines = process.wait().errorLines
        return Outcome(
            status: lines.last.flatMap { Int32($0) } ?? -1, output: output,
            errors: lines.dropLast().joined(separator: "\n"))
    }

    func attempt(_ arguments: [String], environment: [String: String] = [:]) throws -> Outcome {
        try shell("commitreport \"$@\"", arguments, environment: environment)
    }

    /// Runs the binary, which must succeed.
    @discardableResult func run(
        _ arguments: [String], environment: [String: String] = [:], sourceLocation: SourceLocation = #_sourceLocation
    ) throws -> Outcome {
        let outcome = try attempt(arguments, environment: environment)
        try #require(outcome.status == 0, "\(arguments): \(outcome.errors)", sourceLocation: sourceLocation)
        return outcome
    }

    @discardableResult func run(_ arguments: String..., sourceLocation: SourceLocation = #_sourceLocation) throws
        -> Outcome
    {
        try run(arguments, sourceLocation: sourceLocation)
    }

    /// The CSV lines for `columns`, without the header, oldest commit first unless `arguments` say otherwise.
    func rows(_ columns: String, _ arguments: String..., sourceLocation: SourceLocation = #_sourceLocation) throws
        -> [String]
    {
        let order =
            (arguments.contains("--group-by") ? [] : ["--group-by", "none"])
            + (arguments.contains("--sort") ? [] : ["--sort", "date"])
        let export = ["build", "--format", "csv", "--output", "-", "--columns", columns]
        return Array(try run(export + order + arguments, sourceLocation: sourceLocation).lines.dropFirst())
    }

    /// The commits of a JSON Lines export, oldest first.
    func objects(_ arguments: String...) throws -> [[String: Any]] {
        try run(["build", "--format", "jsonl", "--output", "-", "--group-by", "none", "--sort", "date"] + arguments)
            .lines.map {
                try #require(try JSONSerialization.jsonObject(with: Data($0.utf8)) as? [String: Any])
            }
    }
}
