import Platform
import Text

/// A folder and those inside it, by relative path. It never follows a symbolic link.
final class FolderTree: Sendable {
    let root: Folder
    private let opened = Serialized<[String: Folder]>([:])

    init(_ root: Folder) { self.root = root }

    /// Creates nothing.
    func entry(at path: String) throws -> Folder.Entry {
        let (parent, name) = Self.split(path)
        return try folder(at: parent)?.entry(name) ?? .missing
    }

    /// Nil unless it is a regular file.
    func contents(at path: String) throws -> [UInt8]? {
        let (parent, name) = Self.split(path)
        guard let folder = try folder(at: parent), case .file = folder.entry(name) else { return nil }
        return try folder.contents(of: name)
    }

    /// The size of each file at the top, and in the folders that `enters` allows.
    func sizes(jobs: Int, enters: (String) -> Bool) throws -> [String: Int] {
        var sizes: [String: Int] = [:]
        var level = [""]
        while !level.isEmpty {
            let listings = try Workers.map(level, jobs: jobs, entries)
            sizes.reserveCapacity(sizes.count + listings.joined().count)
            level = []
            for (path, entry) in listings.joined() {
                switch entry {
                case .file(let size): sizes[path] = size
                case .folder where enters(path): level.append(path)
                default: break
                }
            }
        }
        return sizes
    }

    /// A folder at the top gets its name, with all its files, only on `publishDraft`.
    func create(_ path: String) throws {
        let (parent, name) = Self.split(path)
        let created = try parent.isEmpty ? root.draftSubfolder(name) : folder(at: parent)?.createSubfolder(name)
        opened.update { $0[path] = created }
    }

    func publishDraft(of name: String) throws {
        opened.update { $0 = $0.filter { $0.key != name && !$0.key.hasPrefix(name + "/") } }
        try root.publishDraft(of: name)
    }

    /// Nil if there is no such folder.
    func folder(at path: String) throws -> Folder? {
        guard !path.isEmpty else { return root }
        return try opened.update { $0[path] } ?? open(path)
    }

    /// `a/b/c.html` gives `a/b` and `c.html`, and `c.html` an empty parent.
    static func split(_ path: String) -> (parent: String, name: String) {
        guard let slash = path.utf8.lastIndex(of: .ascii("/")) else { return ("", path) }
        return (String(path[..<slash]), String(path[path.utf8.index(after: slash)...]))
    }

    /// The folders that lead to these files, each before those inside it.
    static func folders(leadingTo paths: [String]) -> [String] {
        let parents = Set(paths.map { split($0).parent })
        let all = parents.flatMap { sequence(first: $0) { $0.isEmpty ? nil : split($0).parent } }
        return Set(all).subtracting([""]).sorted()
    }

    @Sendable private func entries(in parent: String) throws -> [(path: String, entry: Folder.Entry)] {
        guard let folder = try folder(at: parent) else { return [] }
        return folder.names().map { name in
            (parent.isEmpty ? name : String(joining: parent, "/", name), folder.entry(name))
        }
    }

    private func open(_ path: String) throws -> Folder? {
        let (parent, name) = Self.split(path)
        guard let above = try folder(at: parent), above.entry(name) == .folder else { return nil }
        let folder = try above.subfolder(name)
        opened.update { $0[path] = folder }
        return folder
    }
}
