import Foundation
import Testing

@testable import GitSource
@testable import Support

/// The hidden list and `.mailmap` are read or refused, and never taken for empty.
@Suite struct TopFileTests {
    private static let list = "commitreport.hidden"

    private let origin = try! Repo("origin")
    private var sandbox: Sandbox { origin.sandbox }

    private func expectRefusal(of source: String, saying words: String) throws {
        let outcome = try sandbox.attempt(["build", source])
        #expect(outcome.status != 0 && outcome.errors.contains(words), "\(outcome.errors)")
        #expect(!sandbox.exists("Output/site/index.html"))
    }

    /// The lines of the lists that apply when `branch` is reported.
    private func hiddenLines(in folder: String, branch: String = "HEAD") throws -> [String] {
        let clone = try Clone(at: sandbox.path(folder), git: Git(environment: Sandbox.environment))
        let reported = try GitSource(clone, jobs: 1).tips(for: branch == "*" ? .all : .named(branch))
        return try TopFiles(clone: clone, objects: clone.makeObjectReader()).hiddenList(reported: reported).split(
            separator: "\n"
        ).map(String.init)
            .sorted()
    }

    @Test(arguments: [list, ".mailmap"], ["blob:none", "tree:0"])
    func aPartialCloneThatLacksOneIsRefused(name: String, filter: String) throws {
        try origin.git("config", "uploadpack.allowFilter", "true")
        try origin.commit("Add", [name: "# Nothing yet\n", "other": "text\n"])
        try sandbox.shell("git clone -q --no-checkout --filter=\(filter) file://$PWD/origin clone")
        try expectRefusal(of: "clone", saying: "because this is a partial clone")
        try sandbox.shell("git -C clone show HEAD:\(name)")
        #expect(try sandbox.rows("subject", "clone") == ["Add"])
    }

    @Test func aPartialCloneWhoseTreeShowsNeitherWorks() throws {
        try origin.git("config", "uploadpack.allowFilter", "true")
        try origin.addThree()
        try sandbox.shell("git clone -q --bare --filter=blob:none file://$PWD/origin clone")
        #expect(try sandbox.rows("subject", "clone") == ["One", "Two", "Three"])
    }

    @Test(arguments: [list, ".mailmap"]) func aLinkIsRefused(name: String) throws {
        try sandbox.shell("cd origin; echo '# Fine' > real; ln -s real \(name); git add .; git commit -qm Link")
        try expectRefusal(of: "origin", saying: "is a link")
        try expectRefusal(of: "file://" + origin.path, saying: "is a link")
    }

    @Test func anUnreadableFileIsRefused() throws {
        try origin.commit("Add")
        // Root ignores permissions unless it gives up those capabilities.
        let unprivileged = getuid() == 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search " : ""
        let outcome = try sandbox.shell(
            "touch origin/.mailmap; chmod 0 origin/.mailmap; \(unprivileged)commitreport build origin")
        #expect(outcome.status == 1 && outcome.errors.contains("Change its permissions"), "\(outcome.errors)")
    }

    @Test(arguments: ["author Zo\u{F7EB}\n", "a\0u\0t\0h\0o\0r\0"]) func aListInAnotherEncodingIsRefused(text: String)
        throws
    {
        try origin.commit("Add", [Self.list: text])
        try expectRefusal(of: "file://" + origin.path, saying: "is not UTF-8 text")
    }

    @Test func aListReadsTheSameCommittedAndCheckedOut() throws {
        try origin.commit("Add", [Self.list: "\u{FEFF}author A\r\nauthor B\rauthor C"])
        #expect(try hiddenLines(in: "origin") == ["author A", "author B", "author C"])
        try origin.git("reset", "--hard")
        #expect(try hiddenLines(in: "origin") == ["author A", "author B", "author C"])
    }

    @Test(arguments: ["main", "master", "trunk"]) func theDefaultBranchAppliesToEveryOther(name: String) throws {
        try origin.commit("Default", [Self.list: "default"], on: name)
        try origin.commit("Side", [Self.list: "side"], on: "side")
        try origin.commit("Old", on: "old")
        try origin.git("symbolic-ref", "HEAD", "refs/heads/" + name)
        try sandbox.shell("git clone -q --bare origin bare; git clone -q -b old origin clone")
        for folder in ["bare", "clone"] {
            #expect(try hiddenLines(in: folder, branch: "old") == ["default"])
            #expect(try hiddenLines(in: folder, branch: "side") == ["default", "side"])
            #expect(try hiddenLines(in: folder, branch: "*") == ["default", "side"])
        }
        try sandbox.write("edited", to: "clone/" + Self.list)
        #expect(try hiddenLines(in: "clone") == ["default", "edited"])
        try sandbox.shell("git -C clone remote set-head origin --delete")
        #expect(try hiddenLines(in: "clone") == (name == "trunk" ? ["edited"] : ["default", "edited"]))
    }

    @Test func theWorkTreeStandsInForItsBranchUnlessOriginHasNews() throws {
        try origin.commit("Hide", [Self.list: "first"])
        try sandbox.shell("git clone -q origin clone; echo edited > clone/\(Self.list)")
        #expect(try hiddenLines(in: "clone") == ["edited"])
        try sandbox.shell("git -C clone commit -qam Unhide")
        #expect(try hiddenLines(in: "clone") == ["edited"])
        try origin.commit("Hide more", [Self.list: "second"])
        try sandbox.shell("git -C clone fetch -q")
        #expect(try hiddenLines(in: "clone") == ["edited", "second"])
    }
}
