import Commits
import Diagnostics
import GitObjects
import Platform
import Text

/// Reads the files at the top of a repository that shape its reports: `.mailmap` and the hidden list.
///
/// Either may be all that keeps a name out of a report, so one that exists but cannot be read is an error and is never
/// taken for empty. The same bytes give the same text from the work tree and from a commit.
struct TopFiles {
    private struct File {
        /// What messages call it.
        let name: String
        let bytes: [UInt8]
    }

    private static let mailmapName = ".mailmap"

    let clone: Clone
    let objects: ObjectReader

    /// The work tree's, or else the one at `tip`. Like git, it accepts names in other encodings than UTF-8.
    func mailmap(at tip: ObjectID?) throws -> String {
        guard let file = try inWorkTree(Self.mailmapName) ?? tip.flatMap({ try committed(Self.mailmapName, at: $0) })
        else { return "" }
        guard !file.bytes.contains(0) else { throw Files.notText(file.name) }
        return file.bytes[...].text
    }

    /// The lists of the work tree, the default branch and the `reported` branches, one after another. The work tree's
    /// stands in for that of the branch which is checked out, so that an edit applies before it is committed.
    func hiddenList(reported: [String: ObjectID]) throws -> String {
        let edited = try inWorkTree(HiddenList.fileName)
        var files = edited.map { [$0] } ?? []
        let defaults = clone.references.defaultBranches(isBare: clone.workTree == nil)
        for (branch, tip) in reported.merging(defaults, uniquingKeysWith: { own, _ in own }).sorted(by: <) {
            if edited != nil, branch == clone.references.headName { continue }
            guard let file = try committed(HiddenList.fileName, at: tip) else { continue }
            if edited != nil, try checkedOutBranch(supersedes: file, of: branch, at: tip) { continue }
            files.append(file)
        }
        var seen: Set<[UInt8]> = []
        return try files.filter { seen.insert($0.bytes).inserted }.map(Self.text).joined(separator: "\n")
    }

    /// Whether `branch` is origin's copy of the branch that is checked out, and its list holds nothing newer.
    private func checkedOutBranch(supersedes file: File, of branch: String, at tip: ObjectID) throws -> Bool {
        guard let head = clone.references.head else { return false }
        let copy = "refs/remotes/origin/" + clone.references.headName.trimmingPrefix("refs/heads/")
        let name =
            branch == References.originHead
            ? try clone.git.attempt(["symbolic-ref", "--quiet", branch]).output.trimmed.text : branch
        guard name == copy || name == clone.references.headName else { return false }
        return try committed(HiddenList.fileName, at: head)?.bytes == file.bytes || clone.isAncestor(tip, of: head)
    }

    private func inWorkTree(_ name: String) throws -> File? {
        guard let workTree = clone.workTree else { return nil }
        let path = Files.join(workTree, name)
        // A link could point at any file of the machine.
        guard !Files.isLink(path) else { throw Self.notRegular(path) }
        guard Files.exists(path) else { return nil }
        guard Files.isRegular(path) else { throw Self.notRegular(path) }
        return File(name: path, bytes: try Files.bytes(at: path))
    }

    private func committed(_ name: String, at tip: ObjectID) throws -> File? {
        let shown = "\(name) in commit \(tip)"
        do {
            guard let entry = try objects.entry(at: name.utf8, in: objects.commit(tip).tree) else { return nil }
            if entry.mode.isRegular { return File(name: shown, bytes: try objects.content(of: entry.object, .blob)) }
        } catch let failure as Failure {
            guard clone.lacksContents else { throw failure.located(in: shown) }
            throw Failure(
                "cannot read \(shown), because this is a partial clone",
                remedy: "Clone without --filter, or have git fetch it: git show \(tip):\(name)")
        }
        throw Self.notRegular(shown)
    }

    private static func text(of file: File) throws -> String { try Files.text(of: file.bytes, named: file.name) }

    private static func notRegular(_ name: String) -> Failure {
        Failure("\(name) is a link or a folder, which is not read", remedy: "Put a plain file in its place.")
    }
}
