import Diagnostics
import Text

/// A repository's pages on the web.
package struct Forge: Equatable, Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case github, gitlab, gitea, bitbucket
        case bitbucketServer = "bitbucket-server"
        case azure, sourcehut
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
        case .github, .gitea, .azure, .sourcehut: url + "/commit/"
        case .gitlab: url + "/-/commit/"
        case .bitbucket, .bitbucketServer: url + "/commits/"
        }
    }

    /// Followed by a number, what `#123` means. Nil where the forge gives it no one meaning.
    package var issuePrefix: String? {
        switch kind {
        case .github, .gitea: url + "/issues/"
        case .gitlab: url + "/-/issues/"
        case .azure: url.firstRange(of: "/_git/").map { url[..<$0.lowerBound] + "/_workitems/edit/" }
        case .bitbucket, .bitbucketServer, .sourcehut: nil
        }
    }

    /// Followed by a number, the address of a pull request.
    package var pullRequestPrefix: String? {
        switch kind {
        case .github: url + "/pull/"
        case .gitea: url + "/pulls/"
        case .gitlab: url + "/-/merge_requests/"
        case .bitbucket, .bitbucketServer: url + "/pull-requests/"
        case .azure: url + "/pullrequest/"
        case .sourcehut: nil
        }
    }

    /// What stands before a pull request's number in this forge's texts.
    package var pullRequestSign: String { kind == .gitlab || kind == .azure ? "!" : "#" }

    package func address(ofTag name: String) -> String {
        let tag = Escapes.urlPath.apply(to: name)
        return switch kind {
        case .github, .gitea: url + "/releases/tag/" + tag
        case .gitlab: url + "/-/tags/" + tag
        case .bitbucket: url + "/src/" + tag
        case .bitbucketServer: url + "/browse?at=refs/tags/" + tag
        case .azure: url + "?version=GT" + tag
        case .sourcehut: url + "/refs/" + tag
        }
    }

    /// The page that compares two tags, where its form is known.
    package func address(comparing older: String, with newer: String) -> String? {
        let range = Escapes.urlPath.apply(to: older) + "..." + Escapes.urlPath.apply(to: newer)
        return switch kind {
        case .github, .gitea: url + "/compare/" + range
        case .gitlab: url + "/-/compare/" + range
        case .bitbucket, .bitbucketServer, .azure, .sourcehut: nil
        }
    }
}

/// What the user says of a repository's links: `--web-url` and `--forge`.
package struct LinkChoice: Sendable {
    package static let noForge = "none"

    private var webURL: String?
    private var forge: String?

    package init() {}

    /// `forge` is the name of a kind, or `none`.
    package init(webURL: String?, forge: String?) throws {
        self.webURL = try webURL.map { try Self.plainAddress($0, for: "--web-url") }
        self.forge = forge
    }

    /// Refuses anything but a web address that can be published.
    package static func plainAddress(_ typed: String, for option: String) throws -> String {
        let url = typed.trimmed
        let shown = Remote.withoutCredentials(url)
        guard url.hasPrefix("https://") || url.hasPrefix("http://"), shown == url else {
            throw Failure.usage(
                "\(option) cannot be '\(shown)'", remedy: "Give a plain address that begins with https://.")
        }
        return url
    }

    package func applied(to identity: RepositoryIdentity) throws -> RepositoryIdentity {
        RepositoryIdentity(key: identity.key, fullName: identity.fullName, forge: try forge(for: identity))
    }

    private func forge(for identity: RepositoryIdentity) throws -> Forge? {
        guard forge != Self.noForge else { return nil }
        guard webURL != nil || forge != nil else { return identity.forge }
        guard let address = webURL ?? identity.forge?.url ?? identity.webGuess, let remote = Remote(address) else {
            throw Failure.usage(
                "the web address of \(identity.name) is not known",
                remedy: "Give --web-url the address of the repository's page.")
        }
        guard let kind = forge.flatMap(Forge.Kind.init) ?? remote.forge?.kind else {
            throw Failure.usage(
                "the kind of forge at \(remote.host) is not known",
                remedy: "Add --forge with one of: \(Forge.Kind.allCases.map(\.rawValue).joined(separator: ", ")).")
        }
        return remote.forge(of: kind)
    }
}

extension RepositoryIdentity {
    /// For a repository that is known by its remote.
    fileprivate var webGuess: String? { key.hasPrefix("/") ? nil : "https://" + fullName }
}
