import Commits
import Diagnostics
import Foundation
import Platform
import Text

/// GitHub's REST API, with retries, redirects and rate limits dealt with.
package final class GitHubAPI: Sendable {
    package struct Patience: Sendable {
        /// Seconds that one run may spend waiting for rate limits.
        package var maximumWait = 120.0
        package var timeout = 30.0
        /// Doubles with each retry.
        package var firstRetryDelay = 0.5

        package init() {}
    }

    struct Reply<Body> {
        /// Nil for a 304, and for a status that the caller expects.
        let body: Body?
        let status: Int
        let etag: String?
        let next: URL?
    }

    /// The server answered with a status of 500 or more, however often it was asked.
    struct ServerError: Error {
        let failure: Failure
    }

    package static let defaultAddress = "https://api.github.com"
    private static let retries = 4
    private static let mostRedirects = 5
    private static let mostWaitsForLimit = 5
    private static let longestQuotation = 300

    /// The host whose pages the API serves.
    let webHost: String
    private let base: URL
    private let token: String?
    private let patience: Patience
    private let client: HTTPClient
    private let announce: @Sendable (String) -> Void
    private let waited = Serialized(0.0)

    package init(address: String, token: String?, patience: Patience, announce: @escaping @Sendable (String) -> Void)
        throws
    {
        guard let base = URL(string: address.trimmed), let host = base.host()?.lowercased(), base.user() == nil,
            base.query() == nil
        else {
            throw Failure.usage(
                "'\(Remote.withoutCredentials(address))' is not a plain API address",
                remedy: "Give one such as https://HOST/api/v3, and put any token in GITHUB_TOKEN.")
        }
        let numbers = host.split(separator: ".").map { UInt8($0) }
        let isLoopback =
            ["localhost", "::1", "[::1]"].contains(host)
            || (numbers.count == 4 && numbers[0] == 127 && !numbers.contains(nil))
        guard base.scheme == "https" || (base.scheme == "http" && isLoopback) else {
            throw Failure.usage("\(address) is not HTTPS", remedy: "Use https://. Plain HTTP is for this machine only.")
        }
        self.token = token?.trimmed
        guard self.token?.utf8.allSatisfy({ $0 > .space && $0 < 127 }) != false else {
            throw Failure.usage(
                "the GitHub token holds spaces or special characters", remedy: "Set GITHUB_TOKEN to the token alone.")
        }
        self.base = base
        self.patience = patience
        self.announce = announce
        webHost = isLoopback ? "github.com" : String(host.trimmingPrefix("api."))
        client = HTTPClient(timeout: patience.timeout)
    }

    func url(_ path: String, _ query: KeyValuePairs<String, String?> = [:]) -> URL {
        let allowed = CharacterSet.alphanumerics.union(CharacterSet(charactersIn: "-._/:"))
        let pairs = query.compactMap { name, value in
            value?.addingPercentEncoding(withAllowedCharacters: allowed).map { "\(name)=\($0)" }
        }
        let url = base.appending(path: path)
        return pairs.isEmpty ? url : URL(string: url.absoluteString + "?" + pairs.joined(separator: "&")) ?? url
    }

    func get<Body: Decodable>(_ type: Body.Type, at url: URL, etag: String? = nil, expecting: Set<Int> = []) throws
        -> Reply<Body>
    {
        do {
            return try attempt(type, at: url, etag: etag, expecting: expecting)
        } catch let error as ServerError {
            throw error.failure
        }
    }

    /// Like `get`, but tells a `ServerError` from other failures.
    func attempt<Body: Decodable>(_ type: Body.Type, at start: URL, etag: String? = nil, expecting: Set<Int> = [])
        throws
        -> Reply<Body>
    {
        var url = start
        var redirects = 0
        var failures = 0
        var limits = 0
        while true {
            let problem: String
            var kind = Failure.Kind.temporary
            var isServerError = false
            do {
                let response = try client.get(try trusted(url.absoluteString, from: url), headers: headers(etag: etag))
                switch response.status {
                case 200:
                    let next = try response.nextLink.map { try trusted($0, from: url) }
                    let body = try JSONDecoder().decode(Body.self, from: response.body)
                    return Reply(body: body, status: 200, etag: response.headers["etag"], next: next)
                case let status where expecting.contains(status) || (status == 304 && etag != nil):
                    return Reply(body: nil, status: status, etag: etag, next: nil)
                case 301, 302, 307, 308:
                    guard redirects < Self.mostRedirects, let location = response.headers["location"] else {
                        throw refusal(response)
                    }
                    url = try trusted(location, from: url)
                    redirects += 1
                    continue
                case 500...:
                    problem = "status \(response.status)"
                    isServerError = true
                default:
                    try waitForLimit(response, earlierLimits: limits)
                    limits += 1
                    continue
                }
            } catch let failure as Failure {
                throw failure
            } catch let error as DecodingError {
                problem = "its answer is unreadable: \(error.summary)"
                kind = error.isSyntaxError ? .temporary : .failed
            } catch {
                problem = error.localizedDescription
            }
            guard failures < Self.retries else {
                let failure = Failure(
                    "the API at \(base.absoluteString) failed \(failures + 1) times (\(scrubbed(problem)))",
                    remedy: kind == .temporary
                        ? "Run again later; what arrived so far is kept." : "Use a clone URL instead.", kind: kind)
                throw isServerError ? ServerError(failure: failure) : failure
            }
            Thread.sleep(forTimeInterval: patience.firstRetryDelay * Double(1 << failures))
            failures += 1
        }
    }

    private func headers(etag: String?) -> [String: String] {
        [
            "User-Agent": "commitreport", "Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28",
            "Authorization": token.map { "Bearer \($0)" }, "If-None-Match": etag,
        ].compactMapValues { $0 }
    }

    /// Only the API's own scheme, host and port are ever contacted.
    private func trusted(_ address: String, from current: URL) throws -> URL {
        func origin(_ url: URL) -> String {
            "\(url.scheme ?? "")://\(url.host()?.lowercased() ?? ""):\(url.port ?? (url.scheme == "https" ? 443 : 80))"
        }
        let url = URL(string: address, relativeTo: current)?.absoluteURL
        if let url, origin(url) == origin(base), url.user() == nil { return url }
        throw Failure(
            "the API points to another address, \(scrubbed(url.map(origin) ?? "which is unreadable")), and was not followed",
            remedy: "If the server has moved there, say so with --api-url.")
    }

    private func waitForLimit(_ response: HTTPResponse, earlierLimits: Int) throws {
        func seconds(_ header: String) -> Double? { response.headers[header].flatMap(UInt32.init).map(Double.init) }
        let isExhausted = response.headers["x-ratelimit-remaining"] == "0"
        let isLimit =
            isExhausted || seconds("retry-after") != nil || message(in: response).lowercased().contains("rate limit")
        guard response.status == 429 || (response.status == 403 && isLimit) else { throw refusal(response) }

        let now = Date().timeIntervalSince1970
        let untilReset = isExhausted ? seconds("x-ratelimit-reset").map { max(0, $0 - now) + 1 } : nil
        let wait = seconds("retry-after") ?? untilReset ?? 60 * Double(1 << earlierLimits)
        guard earlierLimits < Self.mostWaitsForLimit, waited.update({ $0 + wait <= patience.maximumWait }) else {
            let help = token == nil ? "Set GITHUB_TOKEN for a higher limit, " : "Narrow the period with --since, "
            throw Failure(
                "GitHub's rate limit is used up; what arrived so far is kept",
                remedy: "Run again after \(Zone.utc.text(for: Int(now + wait), style: .spreadsheet)) UTC. "
                    + help + "raise --max-wait, or use a clone URL, which has no such limit.", kind: .temporary)
        }
        waited.update { $0 += wait }
        announce("Waiting \(Int(wait.rounded(.up)).counted("second")) for GitHub's rate limit")
        Thread.sleep(forTimeInterval: wait)
    }

    private func refusal(_ response: HTTPResponse) -> Failure {
        let remedy =
            switch response.status {
            case 401: "Put a valid token in GITHUB_TOKEN, or unset it for a public repository."
            case 403: "Give the token read access to the repository's contents."
            case 404, 422:
                "Check the owner, name and branch. A private repository needs a GITHUB_TOKEN that can read it."
            default: "Check --api-url."
            }
        return Failure("GitHub answered \(response.status): \(scrubbed(message(in: response)))", remedy: remedy)
    }

    private func message(in response: HTTPResponse) -> String {
        struct Problem: Decodable { let message: String }
        return (try? JSONDecoder().decode(Problem.self, from: response.body))?.message ?? "no explanation"
    }

    /// A server's words may echo the request.
    private func scrubbed(_ text: String) -> String {
        String((token.map { text.replacing($0, with: "***") } ?? text).prefix(Self.longestQuotation))
    }
}
