import Foundation
import Platform
import Synchronization
import Text

/// Serves a git repository's history as the REST API would, as `team/app`, ten items to a page.
final class FakeGitHub: Sendable {
    typealias Request = LoopbackServer.Request
    typealias Response = LoopbackServer.Response
    /// Gets each request and its right answer, and returns what is sent.
    typealias Fault = @Sendable (Request, Response) -> Response

    private final class State: Sendable {
        let fault = Serialized<Fault?>(nil)
    }

    let server: LoopbackServer
    private let state = State()

    var arguments: [String] { ["github:team/app", "--api-url", server.origin] }

    init(serving repo: Repo) throws {
        let (history, state) = (History(path: repo.path), state)
        server = try LoopbackServer { request in
            var response = try history.answer(request)
            response.headers["etag"] = "\"\(Digest(of: [String(decoding: response.body, as: UTF8.self)]).tag)\""
            if response.status == 200, request.headers["if-none-match"] == response.headers["etag"] {
                response = Response(304)
            }
            return state.fault.update { $0?(request, response) ?? response }
        }
    }

    func inject(_ fault: Fault?) { state.fault.update { $0 = fault } }

    /// Changes the answers to those requests from now on, counted from zero.
    func inject(at numbers: Range<Int>, _ change: @escaping @Sendable (inout Response) -> Void) {
        let count = Atomic(0)
        inject { _, right in
            var response = right
            if numbers.contains(count.add(1, ordering: .relaxed).oldValue) { change(&response) }
            return response
        }
    }
}

private struct History {
    let path: String

    func answer(_ request: FakeGitHub.Request) throws -> FakeGitHub.Response {
        let missing = FakeGitHub.Response(404, json: ["message": "Not Found"])
        let parts = request.path.split(separator: "/").map(String.init)
        if parts.starts(with: ["repos", "team", "old-name"]) {
            return .init(
                301,
                headers: [
                    "location": request.origin
                        + request.target.replacing("/repos/team/old-name", with: "/repositories/7")
                ])
        }
        guard parts.starts(with: ["repos", "team", "app"]) || parts.starts(with: ["repositories", "7"]) else {
            return missing
        }
        let route = Array(parts.dropFirst(parts[0] == "repos" ? 3 : 2))
        switch (route.first, route.count) {
        case ("commits", 1):
            guard try !git("for-each-ref").isEmpty else {
                return .init(409, json: ["message": "Git Repository is empty."])
            }
            let all = try commits(request.query("sha") ?? "HEAD")
            return all.isEmpty
                ? missing : page(of: all.filter { $0.date >= request.query("since") ?? "" }.map(\.json), for: request)
        case ("commits", 2):
            guard var commit = try commits("--max-count=1", route[1]).first?.json else { return missing }
            let counts = try git("show", "--numstat", "--format=", "--no-renames", route[1]).split(separator: "\n").map
            { $0.split(separator: "\t") }
            commit["stats"] = [
                "additions": counts.compactMap { Int($0[0]) }.reduce(0, +),
                "deletions": counts.compactMap { Int($0[1]) }.reduce(0, +),
            ]
            let files = counts.map {
                ["filename": String($0[2]), "additions": Int($0[0]) ?? 0, "deletions": Int($0[1]) ?? 0] as [String: Any]
            }
            return page(of: files, for: request) { commit.merging(["files": $0]) { $1 } }
        case ("tags", 1), ("branches", 1):
            let references = try git(
                "for-each-ref", "--format=%(refname:short) %(*objectname) %(objectname)",
                route[0] == "tags" ? "refs/tags" : "refs/heads")
            let fields = references.split(separator: "\n").map { $0.split(separator: " ").map(String.init) }
            return page(of: fields.map { ["name": $0[0], "commit": ["sha": $0[1]]] }, for: request)
        case ("contents", 2):
            let content = try git("show", "\(request.query("ref") ?? "HEAD"):\(route[1])")
            return content.isEmpty
                ? missing
                : .init(json: ["content": Data(content.utf8).base64EncodedString(options: .lineLength64Characters)])
        default: return missing
        }
    }

    private func page(
        of items: [[String: Any]], for request: FakeGitHub.Request, wrap: ([[String: Any]]) -> Any = { $0 }
    ) -> FakeGitHub.Response {
        let number = request.query("page").flatMap { Int($0) } ?? 1
        let base = request.target.replacing("/repos/team/app", with: "/repositories/7").replacing(
            "&page=\(number)", with: "")
        let next = "<\(request.origin)\(base)\(base.contains("?") ? "" : "?x=1")&page=\(number + 1)>; rel=\"next\""
        let link = "<\(request.origin)\(base)>; rel=\"first\"" + (items.count > number * 10 ? ", " + next : "")
        return .init(json: wrap(Array(items.dropFirst(number * 10 - 10).prefix(10))), headers: ["link": link])
    }

    private func commits(_ arguments: String...) throws -> [(date: String, json: [String: Any])] {
        let log = try git(
            [
                "log", "-z", "--date=format-local:%Y-%m-%dT%H:%M:%SZ",
                "--format=%H%n%P%n%an%n%ae%n%ad%n%cn%n%ce%n%cd%n%B",
            ] + arguments)
        return log.split(separator: "\0").enumerated().map { number, record in
            let fields = record.split(separator: "\n", maxSplits: 8, omittingEmptySubsequences: false).map(String.init)
            func person(_ start: Int) -> [String: String] {
                ["name": fields[start], "email": fields[start + 1], "date": fields[start + 2]]
            }
            let account: Any = number % 2 == 0 ? NSNull() : [String: String]()
            return (
                fields[7],
                [
                    "sha": fields[0], "html_url": "https://github.com/team/app/commit/" + fields[0], "author": account,
                    "committer": account,
                    "parents": fields[1].split(separator: " ").map { ["sha": String($0)] },
                    "commit": ["author": person(2), "committer": person(5), "message": fields[8].trimmed]
                        as [String: Any],
                ]
            )
        }
    }

    private func git(_ arguments: String...) throws -> String { try git(arguments) }

    private func git(_ arguments: [String]) throws -> String {
        let process = try Subprocess(
            ["git", "-C", path] + arguments, environment: Sandbox.environment.merging(["TZ": "UTC"]) { $1 })
        defer { _ = process.wait() }
        return try process.output.readToEnd()[...].text
    }
}
