import CommitStore
import Commits
import Diagnostics
import Foundation
import GitSource
import Platform

/// The command line over the config.
struct Settings {
    private static let defaultStore = ".commitreport/store.sqlite"

    let arguments: Arguments
    let config: Config
    let values: OptionValues
    let console: Console
    let times: TimeReader
    let jobs: Int
    let branch: BranchSelection
    let git = Git(environment: Program.environment)

    init(_ arguments: Arguments) throws {
        self.arguments = arguments
        config = try Config(at: arguments.values.text(.config))
        let values = arguments.values.over(config.values)
        self.values = values
        console = Console(isQuiet: try values.flag(.quiet), isVerbose: try values.flag(.verbose))
        times = TimeReader(
            zone: try values.text(.timezone).map { try Zone($0.trimmed) } ?? .utc,
            now: Int(Date().timeIntervalSince1970))
        jobs = try values.number(.jobs, in: 1...256) ?? min(16, Workers.coreCount)

        let chosen = arguments.values.has(.branch) || arguments.values.has(.allBranches) ? arguments.values : values
        guard try !(chosen.has(.branch) && chosen.flag(.allBranches)) else {
            throw Failure.usage("--branch and --all-branches contradict each other", remedy: "Give one of them.")
        }
        branch =
            try chosen.flag(.allBranches)
            ? .all : chosen.text(.branch).flatMap { $0 == "HEAD" ? nil : .named($0) } ?? .head
    }

    /// As typed.
    var sources: [String] {
        let operands = arguments.command.operands.contains("SOURCE") ? arguments.operands : []
        return [operands, config.sources].first { !$0.isEmpty } ?? ["."]
    }

    var storePath: String { values.text(.store) ?? Self.defaultStore }

    /// With `creating` false, a missing store is an error.
    func openStore(creating: Bool) throws -> Store {
        if storePath != Store.inMemory, !Files.exists(storePath) {
            guard creating else {
                throw Failure(
                    "there is no store at \(storePath)",
                    remedy: "Run 'commitreport sync' first, or name one with --store.")
            }
            let folder = Files.parent(of: storePath)
            try values.has(.store) ? Files.createFolder(folder) : Files.createIgnoredFolder(folder)
        }
        let console = console
        guard try values.flag(.debugSQL) else { return try Store(path: storePath) }
        return try Store(path: storePath) { console.trace("sql: \($0.description.prefix(2000))") }
    }

    func exclusively<Result>(_ store: Store, _ body: () throws -> Result) throws -> Result {
        try store.exclusively(waiting: { console.say("Waiting for another run to finish with \(store.path)") }, body)
    }
}
