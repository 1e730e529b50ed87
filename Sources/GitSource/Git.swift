import Diagnostics
import Foundation
import Platform
import Text

/// Runs the git program so that no setting of the user's changes what it says.
package struct Git: Sendable {
    /// What would point git at another repository, or change its diffs.
    private static let clearedVariables = [
        "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE",
        "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_PREFIX", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_REPLACE_REF_BASE",
        "GIT_NO_REPLACE_OBJECTS", "GIT_ATTR_SOURCE", "GIT_DIFF_OPTS", "GIT_EXTERNAL_DIFF", "GIT_CONFIG",
    ]

    /// The global config stays in force, since CI needs its `safe.directory`.
    private static let settings = [
        "core.attributesFile=/dev/null", "core.bigFileThreshold=512m", "core.useReplaceRefs=true",
        "core.fsmonitor=false",
        "diff.orderFile=/dev/null", "log.showSignature=false", "protocol.allow=never",
    ]

    private var options: [String] = []
    private var environment: [String: String]

    package init(environment: [String: String]) {
        self.environment = environment.filter { !Self.clearedVariables.contains($0.key) }
        self.environment["LC_ALL"] = "C"
    }

    /// Git started in `folder`, which finds the repository and checks its owner as it always does.
    func `in`(_ folder: String) -> Git { with(options: ["-C", folder]) }

    /// Git inside a git directory, where no work tree's or index's attributes apply, and where it never fetches.
    func reading(gitDirectory: String) -> Git {
        with(
            options: ["-C", gitDirectory, "--git-dir=.", "--work-tree=."] + Self.settings.flatMap { ["-c", $0] },
            variables: [
                "GIT_INDEX_FILE": gitDirectory + "/commitreport-no-index", "GIT_ATTR_NOSYSTEM": "1", "GIT_FLUSH": "0",
                "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "GIT_OPTIONAL_LOCKS": "0",
            ])
    }

    func with(options: [String], variables: [String: String] = [:]) -> Git {
        var git = self
        git.options += options
        git.environment.merge(variables) { $1 }
        return git
    }

    func variable(_ name: String) -> String? { environment[name] }

    /// With nil for `input`, the caller sends it as it goes.
    func start(_ arguments: [String], input: [UInt8]? = []) throws -> Subprocess {
        do {
            return try Subprocess(["git"] + options + arguments, environment: environment, input: input)
        } catch is Subprocess.NotInstalled {
            throw Failure("git is not installed, or not on the PATH", remedy: "Install it: apt-get install git")
        }
    }

    /// Runs a command that may fail.
    func attempt(_ arguments: [String], input: [UInt8] = []) throws -> (
        output: ArraySlice<UInt8>, ending: Subprocess.Ending
    ) {
        let process = try start(arguments, input: input)
        return (try process.output.readToEnd()[...], process.wait())
    }

    func run(_ arguments: [String], input: [UInt8] = []) throws -> ArraySlice<UInt8> {
        let (output, ending) = try attempt(arguments, input: input)
        try Self.check(ending, of: arguments[0])
        return output
    }

    static func check(_ ending: Subprocess.Ending, of command: String) throws {
        guard ending.succeeded else { throw failure(of: command, ending.errorLines) }
    }

    static func failure(of command: String, _ words: [String]) -> Failure {
        Failure(
            "git \(command) failed", excerpt: words.suffix(10),
            remedy: "Run again; what was read so far is kept. If it fails again, check the clone with 'git fsck'.")
    }
}
