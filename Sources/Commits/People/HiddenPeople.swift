import Diagnostics
import Text

/// Which identities a hidden list means.
///
/// `author Ada Quill` hides every identity of that name, before or after `.mailmap`, and then `adaq <ada@example.org>`
/// too, because it has her address.
package struct HiddenPeople: Sendable {
    /// In lower case.
    package private(set) var names: Set<String> = []
    package private(set) var addresses: Set<String> = []
    private let everyone: [MappedIdentity]

    package init(named typed: [String], among everyone: [MappedIdentity]) {
        self.everyone = everyone
        guard !typed.isEmpty else { return }
        names = Set(typed.filter { !$0.contains("@") }.map(Identity.key))
        addresses = Set(typed.filter { $0.contains("@") }.map(Identity.key))
        let shared = Identity.sharedAddresses(among: everyone.map(\.mapped))
        names.formUnion(
            everyone.filter(contains).filter { !shared.contains(Identity.key($0.mapped.email)) }.map {
                Identity.key($0.mapped.name)
            })
        let theirs = everyone.filter(contains).flatMap { [$0.raw.email, $0.mapped.email] }.map(Identity.key)
        addresses.formUnion(Set(theirs).subtracting(shared).filter { !Identity.isPlaceholder(address: $0) })
        // A single word such as "root" or "admin" may be someone else's name too.
        let spellings = everyone.filter(contains).flatMap { [$0.raw.name, $0.mapped.name] }.map(Identity.key)
        names.formUnion(spellings.filter { $0.contains(" ") })
        names.remove("")
    }

    package func contains(_ identity: MappedIdentity) -> Bool {
        guard !names.isEmpty || !addresses.isEmpty else { return false }
        return [identity.raw, identity.mapped].contains {
            let name = Identity.key($0.name)
            return names.contains(name) || addresses.contains(name) || addresses.contains(Identity.key($0.email))
                || $0.gitHubLogin.map(names.contains) == true
        }
    }

    /// All that they are called, single words included.
    package var spellings: Set<String> {
        let hidden = everyone.filter(contains).flatMap { [$0.raw, $0.mapped] }
        return names.union(hidden.map { Identity.key($0.name) } + hidden.compactMap(\.gitHubLogin)).subtracting([""])
    }

    /// Throws for a hand-typed name that is a slip away from someone who is still shown, since going on would publish
    /// them. Returns a warning for each other line that hides nobody.
    package func check(_ list: HiddenList) throws -> [String] {
        let unconfirmed = list.lines.filter { !$0.isConfirmed }
        guard !unconfirmed.isEmpty else { return [] }
        let identities = everyone.flatMap { [$0.raw, $0.mapped] }
        let known = Set(identities.flatMap { [$0.name, $0.email, $0.gitHubLogin ?? ""] }.map(Identity.key))
        let shown = everyone.filter { !contains($0) }.flatMap { [$0.mapped, $0.raw] }
        return try unconfirmed.compactMap { line in
            guard case .person(let typed) = line.item else { return nil }
            let unmatched = typed.filter { !known.contains(Identity.key($0)) }
            for name in unmatched {
                let hidesOthers = unmatched.count < typed.count
                let slip = Slip(name, allowsPart: !hidesOthers)
                guard let near = shown.filter(slip.couldMean).map(\.name).min() else { continue }
                throw Failure.usage(
                    "\(line.place): nobody is called '\(name)', but '\(near)' is close, and would be published",
                    remedy: "Correct the name. If it is someone else, end the line with: # \(HiddenList.confirmation)")
            }
            guard unmatched.count == typed.count else { return nil }
            return "\(line.place): nobody is called '\(typed[0])', so this line hides nobody"
        }
    }
}

/// A name that matches nobody, and the ways in which it may have been meant for someone.
private struct Slip {
    /// A name of so many letters can take two slips and still be known.
    private static let longName = 10

    private let words: [String]
    private let letters: String
    private let isAddress: Bool
    /// Whether some of a person's words, such as a first name alone, count.
    private let allowsPart: Bool

    init(_ typed: String, allowsPart: Bool) {
        words = Self.words(in: typed)
        letters = words.joined()
        isAddress = typed.contains("@")
        self.allowsPart = allowsPart
    }

    func couldMean(_ identity: Identity) -> Bool {
        let theirs = Self.words(in: isAddress ? identity.email : identity.name)
        guard !theirs.isEmpty, !words.isEmpty else { return false }
        let user = Self.words(in: String(identity.email.prefix { $0 != "@" })).joined()
        let allowance = letters.count >= Self.longName ? 2 : 1
        if Suggestion.areWithin(allowance, editsOf: letters, theirs.joined()) { return true }
        guard !isAddress else { return false }
        func isInitial(_ short: String, of long: String) -> Bool { short.count == 1 && long.hasPrefix(short) }
        let typedAreTheirs = words.allSatisfy { word in theirs.contains { $0 == word || isInitial(word, of: $0) } }
        return letters == user || (typedAreTheirs && (allowsPart || words.count > 1))
            || (theirs.count > 1 && theirs.allSatisfy(words.contains))
    }

    private static func words(in text: String) -> [String] {
        text.folded(.all).split { !$0.isLetter && !$0.isNumber }.map(String.init)
    }
}
