import Commits
import SQLite
import Text

/// What is stored of a message besides its text.
struct ParsedMessage {
    /// For each `ParsedColumn`.
    let columns: [SQLValue]
    let credits: [Credit]
    let mentions: [String]

    init(_ text: String) {
        let message = Message(text)
        columns = ParsedColumn.all.map { $0.value(message) }
        credits = message.credits
        mentions = message.mentions
    }
}

/// A commit with what its message holds, worked out before the one writer's turn begins.
struct ParsedCommit {
    let raw: Commit
    let message: ParsedMessage
    /// Of everything in the commit but its identities, which derivation adds once they are mapped.
    let digest: Int

    init(_ commit: Commit) {
        raw = commit
        message = ParsedMessage(commit.message)
        var digest = Digest(of: [commit.hash.description, commit.message])
        digest.add(commit.author.time)
        digest.add(commit.changes?.files.count)
        for file in commit.changes?.files ?? [] {
            digest.add(file.path)
            digest.add(file.previousPath)
            digest.add(file.additions)
            digest.add(file.deletions)
        }
        self.digest = digest.value
    }
}
