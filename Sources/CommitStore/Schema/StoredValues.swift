import Commits
import Diagnostics
import SQLite

extension ObjectID: SQLBindable {
    package var sqlValue: SQLValue { .text(description) }
}

extension [ObjectID] {
    var stored: String { map(\.description).joined(separator: " ") }
}

extension Statement {
    func hash() throws -> ObjectID {
        guard let hash = withBytes(ObjectID.init(digits:)) else { throw Self.unreadableHash }
        return hash
    }

    func hashes() throws -> [ObjectID] {
        var hashes: [ObjectID] = []
        try appendHashes(to: &hashes)
        return hashes
    }

    func appendHashes(to hashes: inout [ObjectID]) throws {
        guard withBytes({ hashes.append(spaced: $0) }) else { throw Self.unreadableHash }
    }

    func forge() -> Forge? {
        let kind = text()
        let url = text()
        return Forge.Kind(rawValue: kind).map { Forge(kind: $0, url: url) }
    }

    private static var unreadableHash: Failure { Connection.damaged("the store", "a hash is unreadable") }
}
