import Text

/// The address of a repository on another machine, without credentials.
package struct Remote: Equatable, Sendable {
    package let host: String
    /// `owner/name`, without `.git`.
    package let path: String
    private let webOrigin: String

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

    package var forge: Forge? {
        let labels = host.split { $0 == "." || $0 == "-" }
        let kind: Forge.Kind? =
            if labels.contains("gitlab") || Self.gitLabHosts.contains(host) {
                .gitlab
            } else if host == "bitbucket.org" {
                .bitbucket
            } else if host == "git.sr.ht" {
                .sourcehut
            } else if host.contains(".") && path.split(separator: "/").count == 2 && !labels.contains("googlesource") {
                // GitHub Enterprise, Gitea and Forgejo can have any host name, and share one form of link.
                .github
            } else {
                nil
            }
        return kind.map { Forge(kind: $0, url: "\(webOrigin)/\(path)") }
    }

    /// A URL without its user, password, query and fragment, any of which may hold a token.
    package static func withoutCredentials(_ address: String) -> String {
        guard let separator = address.firstRange(of: "://") else { return address }
        var rest = address[separator.upperBound...]
        // A password may hold an unescaped slash, so after a colon the credentials may reach past the first one.
        let authority = rest.prefix { $0 != "/" }
        let reach = authority.contains(":") ? rest : authority
        if let at = reach.indices.last(where: { rest[$0] == "@" && !rest[..<$0].hasSuffix("/") }) {
            rest = rest[rest.index(after: at)...]
        }
        return String(address[..<separator.upperBound] + rest.prefix { $0 != "?" && $0 != "#" })
    }

    private static let webHosts = [
        "ssh.github.com": "github.com", "altssh.gitlab.com": "gitlab.com", "altssh.bitbucket.org": "bitbucket.org",
    ]
    private static let gitLabHosts: Set = ["salsa.debian.org", "invent.kde.org", "framagit.org", "code.videolan.org"]
}

/// A repository's pages on the web.
package struct Forge: Equatable, Sendable {
    package enum Kind: String, Sendable {
        case github, gitlab, bitbucket, sourcehut
    }

    package let kind: Kind
    package let url: String

    package init(kind: Kind, url: String) {
        self.kind = kind
        self.url = url
    }

    /// Followed by a hash, the address of a commit.
    package var commitPrefix: String {
        switch kind {
        case .github, .sourcehut: url + "/commit/"
        case .gitlab: url + "/-/commit/"
        case .bitbucket: url + "/commits/"
        }
    }

    /// Followed by a number, what `#123` means.
    package var issuePrefix: String {
        switch kind {
        case .github: url + "/issues/"
        case .gitlab: url + "/-/issues/"
        case .bitbucket: url + "/pull-requests/"
        case .sourcehut: url.replacing("//git.", with: "//todo.") + "/"
        }
    }

    /// Followed by a percent-encoded name, the address of a tag.
    package var tagPrefix: String {
        switch kind {
        case .github: url + "/releases/tag/"
        case .gitlab: url + "/-/tags/"
        case .bitbucket: url + "/src/"
        case .sourcehut: url + "/refs/"
        }
    }
}
