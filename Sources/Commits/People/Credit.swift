import Text

/// A line such as `Reviewed-by: Ada Quill <ada@example.org>`.
package struct Credit: Equatable, Sendable {
    package static let coauthorRole = "co-authored"

    /// The key without `-by`, in lower case.
    package let role: String
    /// Its name or its address may be empty.
    package let identity: Identity
}

extension Identity {
    /// Reads `Name <address>`, a name alone or an address alone. What follows the `>` is dropped.
    init(written text: String) {
        let value = text.bytes
        let name = value.prefix { $0 != .ascii("<") }
        let address = value[name.endIndex...].dropFirst().prefix { $0 != .ascii(">") }
        let isBareAddress = address.isEmpty && name.dropFirst().contains(.ascii("@")) && !name.trimmed.contains(.space)
        self.init(name: isBareAddress ? "" : name.trimmed.text, email: (isBareAddress ? name : address).trimmed.text)
    }
}
