/// Which forge a remote is on. A link is right or absent, so a host is recognized only by a name that says what it runs.
extension Remote {
    private static let knownHosts: [String: Forge.Kind] = [
        "github.com": .github, "gitlab.com": .gitlab, "bitbucket.org": .bitbucket, "git.sr.ht": .sourcehut,
        "codeberg.org": .gitea, "gitea.com": .gitea, "dev.azure.com": .azure, "ssh.dev.azure.com": .azure,
        "salsa.debian.org": .gitlab, "invent.kde.org": .gitlab, "framagit.org": .gitlab, "code.videolan.org": .gitlab,
    ]
    private static let productLabels: [Substring: Forge.Kind] = [
        "github": .github, "gitlab": .gitlab, "gitea": .gitea, "forgejo": .gitea, "bitbucket": .bitbucketServer,
    ]
    /// Names under these cannot be reached from elsewhere, and should not be published.
    private static let privateDomains: Set<Substring> = [
        "local", "localhost", "internal", "lan", "home", "corp", "arpa",
    ]

    package var forge: Forge? {
        guard let kind = forgeKind else { return nil }
        let forge = forge(of: kind)
        let fitsPath =
            switch kind {
            case .github, .gitea, .bitbucket, .sourcehut: parts.count == 2
            case .gitlab: parts.count >= 2
            case .bitbucketServer: forge.url.contains("/repos/")
            case .azure: forge.url.contains("/_git/")
            }
        return fitsPath ? forge : nil
    }

    /// The repository's page, given that the host runs this kind of forge.
    package func forge(of kind: Forge.Kind) -> Forge {
        switch kind {
        case .bitbucketServer: Forge(kind: kind, url: bitbucketServerPage)
        case .azure: Forge(kind: kind, url: azurePage)
        default: Forge(kind: kind, url: "\(webOrigin)/\(path)")
        }
    }

    private var parts: [String] { path.split(separator: "/").map(String.init) }

    private var forgeKind: Forge.Kind? {
        if let known = Self.knownHosts[host] { return known }
        if host.hasSuffix(".ghe.com") { return .github }
        if host.hasSuffix(".visualstudio.com") { return .azure }
        // An SSH alias such as "github-work" or "work.github.com" is no web host, nor is "gitlab.com.work".
        let labels = host.split(separator: ".")
        let isAlias = Self.knownHosts.keys.contains { host.hasSuffix("." + $0) || host.hasPrefix($0 + ".") }
        guard labels.count > 2, !isAlias, let top = labels.last, top.allSatisfy(\.isLetter),
            !Self.privateDomains.contains(top)
        else { return nil }
        return Self.productLabels[labels[0]]
    }

    /// From `KEY/name` over SSH, or `[CONTEXT/]scm/KEY/name` over HTTPS. `~user` is a personal project.
    private var bitbucketServerPage: String {
        let context = parts.dropLast(2)
        guard parts.count >= 2, context.isEmpty || context.last == "scm" else { return "\(webOrigin)/\(path)" }
        let project = parts[parts.count - 2]
        let owner = project.hasPrefix("~") ? "users/\(project.dropFirst())" : "projects/\(project.uppercased())"
        return ([webOrigin] + context.dropLast() + [owner, "repos", parts[parts.count - 1]]).joined(separator: "/")
    }

    /// From `v3/ORGANIZATION/PROJECT/name` over SSH. Over HTTPS, the remote is the page.
    private var azurePage: String {
        guard parts.count == 4, parts[0] == "v3" else { return "\(webOrigin)/\(path)" }
        return "https://dev.azure.com/\(parts[1])/\(parts[2])/_git/\(parts[3])"
    }
}
