import Text

/// What an address says about whose it is.
extension Identity {
    /// An address under more names than this is a service's, not a person's.
    static let mostNamesOfOnePerson = 4
    private static let placeholderUsers: Set = [
        "root", "noreply", "no-reply", "none", "you", "nobody", "unknown", "devnull", "user", "email",
    ]
    private static let gitHubDomain = "users.noreply.github.com"

    /// The form in which names and addresses are compared with those that a user typed.
    package static func key(_ text: String) -> String { text.withSingleSpaces.folded(.letterCase) }

    /// In lower case; nil without one.
    package var domain: String? {
        email.utf8.lastIndex(of: .ascii("@")).map { String(email[$0...].dropFirst()).lowercased() }
    }

    /// The account, in lower case, that one of GitHub's no-reply addresses names.
    package var gitHubLogin: String? {
        guard email.lowercasedASCII.hasSuffix("@" + Self.gitHubDomain) else { return nil }
        return email.prefix { $0 != "@" }.split(separator: "+").last?.lowercased()
    }

    /// Equal for addresses of one account. Only the number in a GitHub address survives a change of login.
    package static func account(ofAddress address: String) -> String {
        let address = address.folded(.letterCase)
        guard address.hasSuffix("@" + gitHubDomain), let plus = address.firstIndex(of: "+") else { return address }
        return address[..<plus] + "@" + gitHubDomain
    }

    /// Whether many unrelated people use such an address, as they do `root@localhost`.
    package static func isPlaceholder(address: String) -> Bool {
        let parts = address.lowercasedASCII.bytes.split(separator: .ascii("@"))
        return parts.count != 2 || placeholderUsers.contains(parts[0].text)
    }

    /// The addresses, in lower case, under which too many names appear for them to be one person's.
    package static func sharedAddresses(among identities: [Identity]) -> Set<String> {
        let users = Dictionary(grouping: identities) { $0.email.folded(.letterCase) }
        let shared = users.filter { _, users in
            users.count > mostNamesOfOnePerson && Set(users.map { $0.name.folded(.all) }).count > mostNamesOfOnePerson
        }
        return Set(shared.keys)
    }
}
