import Text

/// What a commit shares with its rebased and cherry-picked copies: its author's address, its author date and its subject.
///
/// Users keep these in their hidden lists, so the form is frozen. The digest is short on purpose: with the exact second
/// it tells commits apart, yet countless subjects have it, so it gives none away.
package struct CopyKey: Hashable, Sendable, CustomStringConvertible {
    private static let digestMask = 0xFF_FFFF

    package let authorTime: Int
    private let digest: Int

    package init?(address: String, authorTime: Int?, subject: String) {
        guard let authorTime else { return nil }
        self.authorTime = authorTime
        digest = Digest(of: [address.lowercasedASCII, subject]).value & Self.digestMask
    }

    package init?(of commit: Commit) {
        self.init(
            address: commit.author.identity.email, authorTime: commit.author.time,
            subject: Message(commit.message).subject)
    }

    /// Reads `1709294400-9f31c2`.
    package init?(_ text: String) {
        let parts = text.split(separator: "-")
        guard parts.count == 2, let authorTime = Int(parts[0]), let digest = Int(parts[1], radix: 16) else {
            return nil
        }
        self.authorTime = authorTime
        self.digest = digest
    }

    package var description: String { "\(authorTime)-\(String(digest, radix: 16))" }
}
