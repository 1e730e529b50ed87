import Diagnostics
import Text

/// Which authors are programs. They are known by addresses and whole names, never by a first name.
package struct Bots: Sendable {
    private static let endings = ["[bot]", " bot", "-bot", "_bot", " robot", "-robot"]
    private static let names: Set = [
        "bors", "copilot", "cursor agent", "dependabot", "github action", "github actions", "github copilot",
        "github-actions", "greenkeeper", "renovate", "swift-ci", "weblate",
    ]
    private static let logins: Set = ["copilot", "cursoragent"]
    private static let addresses: Set = [
        "action@github.com", "actions@github.com", "ai@cursor.sh", "bot@renovateapp.com", "claude@anthropic.com",
        "codex@openai.com", "cursoragent@cursor.com", "grok@x.ai",
        "noreply@aider.chat", "noreply@anthropic.com", "noreply@openai.com", "openhands@all-hands.dev",
        "support@dependabot.com",
    ]

    /// Names and addresses that the user adds, or with `!` in front, excepts.
    package let corrections: Set<String>

    package init(correctedBy typed: [String] = []) { corrections = Set(typed.map(Identity.key)) }

    /// `identities` are all of one name. One commit from an agent's address does not make a person a bot.
    package func contains(_ identities: [Identity]) -> Bool {
        guard let name = identities.first?.name.lowercased() else { return false }
        if !corrections.isEmpty {
            let known = identities.flatMap { [$0.name, $0.email] }.map(Identity.key)
            if known.contains(where: { corrections.contains("!" + $0) }) { return false }
            if known.contains(where: corrections.contains) { return true }
        }
        if Self.names.contains(name) || Self.endings.contains(where: name.hasSuffix) { return true }
        let addressed = identities.filter { !$0.email.isEmpty }
        return !addressed.isEmpty && addressed.allSatisfy(Self.hasAddressOfBot)
    }

    /// One for each correction that is the name or address of none of `identities`.
    package func warnings(among identities: [Identity], suggesting names: [String]) -> [String] {
        guard !corrections.isEmpty else { return [] }
        let known = Set(identities.flatMap { [$0.name, $0.email] }.map(Identity.key))
        let named = corrections.map { $0.hasPrefix("!") ? String($0.dropFirst()) : $0 }
        return named.filter { !known.contains($0) }.sorted().map { stranger in
            let question = Suggestion.likelyQuestion(for: stranger, among: names) ?? ""
            return "bots names '\(stranger)', which matches nobody. \(question)".trimmed
        }
    }

    private static func hasAddressOfBot(_ identity: Identity) -> Bool {
        addresses.contains(identity.email.lowercasedASCII)
            || identity.gitHubLogin.map { logins.contains($0) || $0.hasSuffix("[bot]") } == true
    }
}
