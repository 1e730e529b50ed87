import Commits
import Text

/// Everything besides the stored commits that the derived tables depend on.
///
/// A store holds the derived tables of one scope at a time. Reporting on `main` with Ada hidden, and then on `stable`,
/// derives twice; filters, sorting and dates are no part of a scope, and cost no derivation.
package struct Scope: Sendable {
    package var repositories: [RepositoryIdentity]
    package var branch = BranchSelection.head
    /// By repository key: commits that are covered though the branch may not contain them.
    package var extraTips: [String: [ObjectID]] = [:]
    /// Applies on top of each repository's own.
    package var mailmap = ""
    package var hidden = HiddenList()
    package var excludedPaths: [PathPattern] = []
    package var series = SeriesRules()
    package var bots = Bots()
    package var teams: [Team] = []

    package init(_ repositories: [RepositoryIdentity]) { self.repositories = repositories }

    var teamsDigest: Digest {
        Digest(of: teams.flatMap { [$0.name] + $0.members.map { "\($0.typed) \($0.times)" } })
    }

    /// The order in which lists were typed makes no difference to it.
    var fingerprint: Int {
        let tips = extraTips.flatMap { key, hashes in hashes.map { "\($0) \(key)" } }
        return fingerprintOfBranches &+ Digest(of: Set(tips).sorted()).value
    }

    /// Without `extraTips`.
    var fingerprintOfBranches: Int {
        let lists = [
            repositories.map { "\($0.key) \($0.forge?.commitPrefix ?? "")" },
            hidden.lines.map { "\($0.item.line) \($0.isConfirmed) \($0.place)" },
            excludedPaths.map(\.text),
            series.patterns,
            series.folders.map { "\($0) \($1)" },
            Array(bots.corrections),
            [teamsDigest.tag] + teams.flatMap(\.members).map { "\($0.typed) \($0.place)" },
        ]
        var digest = Digest(of: [branch.label, mailmap])
        for list in lists { digest.add(Digest(of: Set(list).sorted()).value) }
        return digest.value
    }
}
