import Commits
import SQLite
import Text

/// Brings the derived tables up to date for a scope. It works through the whole history in memory, and writes only the
/// rows that differ.
struct Derivation {
    private let connection: Connection
    private let scope: Scope
    private let inputs: [RepositoryInputs]

    /// `histories` are those that the caller has read already.
    init(_ scope: Scope, histories: [RepositoryID: StoredHistory] = [:], in connection: Connection) throws {
        self.scope = scope
        self.connection = connection
        inputs = try RepositoryInputs.all(in: scope, histories: histories, connection: connection)
    }

    /// Call it when anything changes that was derived from.
    static func invalidate(in connection: Connection) throws {
        try connection.execute("UPDATE derivation SET fingerprint = NULL")
    }

    func run() throws {
        try connection.execute("DELETE FROM excluded_path; DELETE FROM member")
        var hiddenList = scope.hidden
        for input in inputs {
            try hiddenList.read(input.state.hiddenList, named: "\(input.identity.name)/\(HiddenList.fileName)")
        }
        let people = try People(of: inputs, hiding: hiddenList, scope: scope, in: connection)
        let hiddenCommits = try HiddenCommits(hiddenList, among: inputs, in: connection)
        let repositories = try inputs.map {
            try ScopedRepository($0, scope: scope, people: people, hiddenCommits: hiddenCommits)
        }
        let listed = ListedCommits(of: repositories)
        let secrets = try Secrets(of: people, in: repositories, connection: connection)
        let warnings = try people.hidden.check(hiddenList) + hiddenCommits.warnings + people.warnings

        var digest = Digest()
        try people.save()
        for repository in repositories { digest.add(try repository.save().value) }
        try connection.run("DELETE FROM release WHERE repository_id NOT IN (SELECT repository_id FROM member)")
        digest.add(try listed.save(in: connection))
        try people.deleteOthers()
        try people.save(scope.teams, at: connection.int("SELECT max(tip_date) FROM member"))
        var shared = secrets.digest
        shared.add(scope.teamsDigest.value)
        try secrets.save(in: connection)
        digest.add(shared.value)
        try connection.run(
            """
            UPDATE derivation SET fingerprint = \(scope.fingerprint), digest = \(digest.value),
                fingerprint_of_branches = \(scope.fingerprintOfBranches),
                shared_digest = \(shared.value), redacts = \(secrets.needsRedacting),
                warnings = \(warnings.joined(separator: "\n"))
            """)
    }
}
