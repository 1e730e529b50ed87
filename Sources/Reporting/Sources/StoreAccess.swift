import CommitStore
import Diagnostics
import Platform

extension ProjectRequest {
    /// The mirrors of clone URLs live beside the store, so that one cache keeps both.
    var mirrorsFolder: String { storePath + "-mirrors" }

    /// With `creating` false, a missing store is an error.
    package func openStore(creating: Bool) throws -> Store {
        if storePath != Store.inMemory, !Files.exists(storePath) {
            guard creating else {
                throw Failure(
                    "there is no store at \(storePath)",
                    remedy: "Run 'commitreport sync' first, or name one with --store.")
            }
            let folder = Files.parent(of: storePath)
            try store == nil ? Files.createIgnoredFolder(folder) : Files.createFolder(folder)
        }
        guard let traceSQL else { return try Store(path: storePath, program: program) }
        return try Store(path: storePath, program: program) { traceSQL($0.description) }
    }
}

extension Store {
    func exclusively<Result>(telling narrator: any Narrator, _ body: () throws -> Result) throws -> Result {
        try exclusively(waiting: { narrator.say("Waiting for another run to finish with \(path)") }, body)
    }
}
