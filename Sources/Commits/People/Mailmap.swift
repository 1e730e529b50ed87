import Text

/// Rules that map the identities in commits to people, read as git reads `.mailmap`.
package struct Mailmap: Sendable {
    private struct Replacement {
        var name: String?
        var email: String?
    }

    private struct Key: Hashable {
        let email: String
        let name: String?

        /// Git ignores the case of ASCII letters only.
        init(email: String, name: String?) {
            self.email = email.lowercasedASCII
            self.name = name?.lowercasedASCII
        }
    }

    private var rules: [Key: Replacement] = [:]

    /// Later lines win, within a text and across texts. Like git, this passes over lines that hold no address.
    package init(_ texts: String...) {
        for line in texts.flatMap({ $0.withPlainLines.bytes.lines }) where line.trimmed.first != .ascii("#") {
            var rest = line
            guard let proper = Self.takeIdentity(from: &rest), !proper.email.isEmpty else { continue }
            let old = Self.takeIdentity(from: &rest)
            let key = Key(email: (old ?? proper).email, name: old?.name)
            let earlier = key.name == nil ? rules[key] : nil
            rules[key] = Replacement(
                name: proper.name ?? earlier?.name, email: old == nil ? earlier?.email : proper.email)
        }
    }

    package func map(_ identity: Identity) -> Identity {
        guard !rules.isEmpty,
            let rule = rules[Key(email: identity.email, name: identity.name)]
                ?? rules[Key(email: identity.email, name: nil)]
        else { return identity }
        return Identity(name: rule.name ?? identity.name, email: rule.email ?? identity.email)
    }

    private static func takeIdentity(from line: inout ArraySlice<UInt8>) -> (name: String?, email: String)? {
        guard let open = line.firstIndex(of: .ascii("<")), let close = line[open...].firstIndex(of: .ascii(">")) else {
            return nil
        }
        let name = line[..<open].trimmed
        let email = line[(open + 1)..<close]
        line = line[(close + 1)...]
        return (name.isEmpty ? nil : name.text, email.text)
    }
}

/// An identity as a commit has it, and after `.mailmap`.
package typealias MappedIdentity = (raw: Identity, mapped: Identity)
