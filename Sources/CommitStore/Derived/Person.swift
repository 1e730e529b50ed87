import Commits
import SQLite
import Text

/// A name after `.mailmap`, with the totals that derivation adds up.
final class Person {
    let name: String
    /// Nil until they are saved, and for someone who neither wrote a listed commit nor is credited in one.
    @exclusivity(unchecked) private(set) var id: PersonID?
    @exclusivity(unchecked) private(set) var commitCount = 0
    private var coauthoredCount = 0
    private var isCredited = false
    private var additions: Int? = 0
    private var deletions: Int? = 0
    private var firstDate: Int?
    private var lastDate: Int?
    /// Of the last commit under their name or from one of their addresses.
    private var lastSeenDate: Int?

    let isBot: Bool

    init(name: String, isBot: Bool) {
        self.name = name
        self.isBot = isBot
    }

    var isListed: Bool { commitCount > 0 || isCredited }

    func count(_ size: ChangeSize, at time: Int?) {
        commitCount += 1
        additions = size.additions.flatMap { additions?.advanced(by: $0) }
        deletions = size.deletions.flatMap { deletions?.advanced(by: $0) }
        guard let time else { return }
        firstDate = min(firstDate ?? time, time)
        lastDate = max(lastDate ?? time, time)
        noteSeen(at: time)
    }

    func noteSeen(at time: Int) { lastSeenDate = max(lastSeenDate ?? time, time) }

    func count(creditAs role: String) {
        isCredited = true
        if role == Credit.coauthorRole { coauthoredCount += 1 }
    }

    /// Writes their row unless `stored` is the same.
    func save(over stored: (id: PersonID, digest: Int)?, in connection: Connection) throws {
        var digest = Digest()
        for number in [commitCount, coauthoredCount, additions, deletions, firstDate, lastDate] { digest.add(number) }
        digest.add(lastSeenDate)
        digest.add(isBot)
        id = stored?.id
        guard stored?.digest != digest.value else { return }
        id = try connection.save(
            [
                "name": name, "lowercase_name": name.lowercased(), "canonical_name": name.folded(.all),
                "is_bot": isBot, "commit_count": commitCount, "coauthored_count": coauthoredCount,
                "additions": additions, "deletions": deletions, "first_date": firstDate, "last_date": lastDate,
                "last_seen_date": lastSeenDate, "digest": digest.value,
            ], in: "author", as: id)
    }
}
