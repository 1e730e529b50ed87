import Platform
import Testing
import Text

let ada = "Ada Quill <ada@example.org>"
let ben = "Ben Thistle <ben@example.org>"
let cleo = "Cleo Marsh <cleo@example.org>"
/// 2024-01-01 12:00 UTC.
let firstTime = 1_704_110_400

/// A real repository, written with plumbing so that git cannot tidy odd input.
final class Repo {
    let sandbox: Sandbox
    let path: String
    private var commitCount = 0

    init(_ name: String = ".", in sandbox: Sandbox? = nil, options: [String] = []) throws {
        self.sandbox = try sandbox ?? Sandbox()
        path = self.sandbox.path(name)
        try Files.createFolder(path)
        try git(["init", "--quiet", "--template=", "--initial-branch=main"] + options)
    }

    /// Test text is UTF-8, except that U+F780 to U+F7FF stand for the single bytes 0x80 to 0xFF.
    static func bytes(_ text: String) -> [UInt8] {
        text.unicodeScalars.flatMap {
            (0xF780...0xF7FF).contains($0.value) ? [UInt8($0.value & 0xFF)] : Array(String($0).utf8)
        }
    }

    @discardableResult func git(_ arguments: [String], input: String = "") throws -> String {
        let process = try Subprocess(
            ["git", "-C", path] + arguments, environment: Sandbox.environment, input: Self.bytes(input))
        let output = try process.output.readToEnd()[...].trimmedAtEnd.text
        let ending = process.wait()
        try #require(ending.succeeded, "git \(arguments): \(ending.errorLines)")
        return output
    }

    @discardableResult func git(_ arguments: String...) throws -> String { try git(arguments) }

    /// Applies `files` to the first parent's tree: nil deletes, and "submodule HASH" is a submodule.
    /// By default the parent is the branch's tip, and each commit is a day later than the one before.
    @discardableResult func commit(
        _ message: String, _ files: [String: String?] = [:], by author: String = ada, at date: String? = nil,
        committed: String? = nil, parents: [String]? = nil, on branch: String = "main", header: String = "",
        ending: String = "\n"
    ) throws -> String {
        let parents =
            try parents
            ?? git("for-each-ref", "--format=%(objectname)", "refs/heads/" + branch).split(separator: "\n").map(
                String.init)
        try git("read-tree", parents.first ?? "--empty")
        if !files.isEmpty {
            let entries = try files.map { name, content in
                let object =
                    try content?.hasPrefix("submodule ") == true
                    ? "160000 \(content?.dropFirst(10) ?? "")"
                    : (content == nil ? "0 " : "100644 ") + write("blob", content ?? "")
                return "\(object)\t\(name)\0"
            }
            try git(["update-index", "-z", "--index-info"], input: entries.joined())
        }
        let date = date ?? "\(firstTime + 86400 * commitCount) +0000"
        let people = "author \(author) \(date)\ncommitter \(author) \(committed ?? date)\n"
        let hash = try write(
            "commit",
            "tree \(try git("write-tree"))\n" + parents.map { "parent \($0)\n" }.joined() + people + header + "\n"
                + message + ending)
        try git("update-ref", "refs/heads/" + branch, hash)
        commitCount += 1
        return hash
    }

    /// Many commits at once, an hour apart unless `step` says otherwise.
    func importCommits(_ commits: [(message: String, author: String, files: [String: String])], step: Int = 3600) throws
    {
        func data(_ text: String) -> String { "data \(text.utf8.count)\n\(text)\n" }
        let stream = commits.enumerated().map { number, commit in
            "commit refs/heads/main\ncommitter \(commit.author) \(firstTime + step * number) +0000\n"
                + data(commit.message)
                + commit.files.map { "M 100644 inline \($0)\n" + data($1) }.joined()
        }
        try git(["fast-import", "--quiet"], input: stream.joined())
    }

    /// Three commits by three people, each adding to one file.
    @discardableResult func addThree() throws -> [String] {
        try [("One", ada, 10), ("Two", ben, 11), ("Three", cleo, 12)].map {
            try commit($0, ["a.txt": numberedLines($2)], by: $1)
        }
    }

    private func write(_ kind: String, _ content: String) throws -> String {
        try git(["hash-object", "-w", "--literally", "-t", kind, "--stdin"], input: content)
    }
}
