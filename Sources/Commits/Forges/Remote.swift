import Text

/// The address of a repository on another machine, without credentials.
package struct Remote: Equatable, Sendable {
    package let host: String
    /// `owner/name`, without `.git`.
    package let path: String
    let webOrigin: String

    /// Reads `https://…`, `ssh://…` and `git@host:path`. Nil for a local path or a `file://` URL.
    package init?(_ address: String) {
        var rest = Substring(address.trimmed)
        var scheme = "ssh"
        let authority: Substring
        if let separator = rest.firstRange(of: "://") {
            scheme = rest[..<separator.lowerBound].lowercased()
            rest = Substring(Self.withoutCredentials(String(rest))).dropFirst(scheme.count + 3)
            authority = rest.prefix { $0 != "/" }
        } else {
            rest = rest[(rest.lastIndex(of: "@").map(rest.index(after:)) ?? rest.startIndex)...]
            authority = rest.prefix { $0 != ":" }
            guard authority.count < rest.count, !address.prefix(while: { $0 != ":" }).contains("/") else { return nil }
        }
        var parts = rest.dropFirst(authority.count + 1).split(separator: "/").map(String.init)
        guard scheme != "file", !authority.isEmpty, let last = parts.popLast() else { return nil }
        path = (parts + [last.hasSuffix(".git") ? String(last.dropLast(4)) : last]).joined(separator: "/")
        let name = authority.prefix { $0 != ":" }.lowercased()
        // "github.com-work" is how people name a second SSH key.
        host = Self.webHosts[name] ?? ["github.com", "gitlab.com"].first { name.hasPrefix($0 + "-") } ?? name
        // An SSH port says nothing about the web server's.
        webOrigin = ["http", "https"].contains(scheme) ? "\(scheme)://\(authority.lowercased())" : "https://\(host)"
    }

    /// The same for every way of addressing one repository.
    package var key: String { "\(host)/\(path)".lowercased() }

    /// A URL without its user, password, query and fragment, any of which may hold a token.
    package static func withoutCredentials(_ address: String) -> String {
        guard let separator = address.firstRange(of: "://") else { return address }
        var rest = address[separator.upperBound...]
        // A user or a password may hold an unescaped slash, so they may reach past the first one. Only after what is plainly
        // a host, or a local path, is a later @ part of the path.
        let authority = rest.prefix { $0 != "/" }
        let hasPassword = rest.prefix { $0 != "@" && $0 != "?" }.contains(":")
        let isHost = authority.isEmpty || authority.contains(".") || authority.contains("@")
        let reach = authority.contains(":") || (hasPassword && !authority.isEmpty) || !isHost ? rest : authority
        if let at = reach.indices.last(where: { rest[$0] == "@" && !rest[..<$0].hasSuffix("/") }) {
            rest = rest[rest.index(after: at)...]
        }
        return String(address[..<separator.upperBound] + rest.prefix { $0 != "?" && $0 != "#" })
    }

    private static let webHosts = [
        "ssh.github.com": "github.com", "altssh.gitlab.com": "gitlab.com", "altssh.bitbucket.org": "bitbucket.org",
    ]
}
