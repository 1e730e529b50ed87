import Diagnostics
import Platform
import Text

/// The folder that a site is published from. Only files that we wrote are ever overwritten or deleted.
package final class SiteFolder: Sendable {
    package struct Outcome: Sendable {
        package let written: Int
        package let deleted: Int
        package let sizes: [Int]

        /// The limits of common hosts that the site is past.
        package var warnings: [String] {
            [
                (sizes.count > 20_000, "\(sizes.count.grouped) files; Cloudflare Pages takes 20,000 on its free plan"),
                (sizes.count > 200_000, "\(sizes.count.grouped) files; GitLab Pages takes 200,000"),
                (sizes.reduce(0, +) > 1_000_000_000, "over 1 GB, which is the limit of GitHub Pages and GitLab Pages"),
                (sizes.contains { $0 > 25 << 20 }, "a file over 25 MiB, which is the limit of Cloudflare Pages"),
            ].filter(\.0).map { "the site has \($0.1). --since makes it smaller." }
        }
    }

    struct Plan {
        let pages: [Page]
        /// Whether a file of ours that is not among them stays as it is.
        let keepsUnplanned: (_ path: String) -> Bool
    }

    private let root: Folder
    private let subfolders = Serialized<[String: Folder]>([:])

    /// Creates the folder if need be, and keeps other runs out of it until this object ends.
    package init(at path: String, waiting: () -> Void) throws {
        root = try Folder(creating: path)
        try root.lock(waiting: waiting)
    }

    /// Calls `plan` unless the folder already holds the whole site for `state`. It gets the state that the folder was
    /// left in, and can ask whether all of that site's files are still there.
    func update(
        to state: Digest, jobs: Int, progress: @escaping Site.Progress,
        plan: (_ formerState: Int?, _ isIntact: () throws -> Bool) throws -> Plan
    ) throws -> Outcome {
        var manifest = try storedManifest() ?? recognizedFiles()
        let survey = Background { [self, manifest] in
            try manifest.entries.filter { try entry(at: $0) != .file(size: $1.size) }.map(\.key)
        }
        if manifest.state == state.value, try survey.value().isEmpty {
            return Outcome(written: 0, deleted: 0, sizes: manifest.entries.values.map(\.size))
        }
        let plan = try plan(manifest.state) { try survey.value().isEmpty }
        for path in try survey.value() { manifest.entries[path] = .unknown }
        let changed = Self.interleaved(plan.pages.filter { manifest.entries[$0.path]?.fingerprint != $0.fingerprint })
        let newFolders = try newFolders(for: changed)
        for page in changed where Self.split(page.path).folder.map(newFolders.contains) != true {
            try refuseToOverwrite(page.path, isListed: manifest.entries[page.path] != nil)
        }
        let planned = Set(plan.pages.map(\.path))
        let stale = manifest.paths.filter { !plan.keepsUnplanned($0) && !planned.contains($0) }
        if manifest.state == nil || !newFolders.isEmpty {
            for folder in try [root] + existingSubfolders().map(subfolder) { try folder.removeDrafts() }
        }

        // The manifest claims each file before it is touched, so a run that is killed leaves none unaccounted for.
        manifest.claim(changed.map(\.path) + stale)
        manifest.state = nil
        try root.replace(Manifest.fileName, with: manifest.text)
        for (page, size) in zip(changed, try write(changed, creating: newFolders, jobs: jobs, progress: progress)) {
            manifest.entries[page.path] = Manifest.Entry(fingerprint: page.fingerprint, size: size)
        }
        for path in stale {
            manifest.entries[path] = nil
            guard case .file = try entry(at: path), case (let folder, let name) = try place(of: path) else { continue }
            try folder.remove(name)
        }
        for name in Address.folders { root.removeSubfolderIfEmpty(name) }
        manifest.state = state.value
        try root.replace(Manifest.fileName, with: manifest.text)
        return Outcome(written: changed.count, deleted: stale.count, sizes: manifest.entries.values.map(\.size))
    }

    /// Takes from both ends in turn, because threads that create files in one folder wait for each other.
    private static func interleaved(_ pages: [Page]) -> [Page] {
        pages.indices.map { pages[$0 % 2 == 0 ? $0 / 2 : pages.count - 1 - $0 / 2] }
    }

    /// Returns their sizes.
    private func write(_ pages: [Page], creating newFolders: Set<String>, jobs: Int, progress: @escaping Site.Progress)
        throws -> [Int]
    {
        defer { if !newFolders.isEmpty { try? root.removeDrafts() } }
        for name in newFolders { try subfolders.update { $0[name] = try root.draftSubfolder(name) } }
        let done = Serialized(0)
        let sizes = try Workers.map(pages, jobs: jobs) { [self] page in
            let content = TextBuffer(capacity: 1 << 16)
            try page.render(content)
            content.append(Self.signature(for: page.path))
            let (folder, name) = try place(of: page.path)
            try folder.replace(name, with: content)
            done.update { done in
                done += 1
                progress(done, pages.count)
            }
            return content.count
        }
        for name in newFolders {
            subfolders.update { $0[name] = nil }
            try root.publishDraft(of: name)
        }
        return sizes
    }

    private func newFolders(for pages: [Page]) throws -> Set<String> {
        try Set(pages.compactMap { Self.split($0.path).folder }).sorted().reduce(into: []) { missing, name in
            switch root.entry(name) {
            case .missing: missing.insert(name)
            case .folder: break
            case .file, .other: throw obstacle(at: name)
            }
        }
    }

    private func refuseToOverwrite(_ path: String, isListed: Bool) throws {
        switch try entry(at: path) {
        case .missing: break
        case .file: if try !isListed && !isSigned(path) { throw obstacle(at: path) }
        case .folder, .other: throw obstacle(at: path)
        }
    }

    private func obstacle(at path: String) -> Failure {
        Failure(
            "\(Files.join(root.path, path)) is in the way, and commitreport did not write it",
            remedy: "Move it away, or give --output another folder.")
    }

    private func storedManifest() throws -> Manifest? {
        guard case .file = root.entry(Manifest.fileName) else { return nil }
        return Manifest(try root.contents(of: Manifest.fileName)[...])
    }

    /// Copying a site often drops its dot files, so each file also says that it is ours.
    private func recognizedFiles() throws -> Manifest {
        var manifest = Manifest()
        let inner = existingSubfolders().flatMap { name in
            Files.names(in: Files.join(root.path, name)).map { "\(name)/\($0)" }
        }
        manifest.claim(try (Address.topFiles + inner).filter { try Address.isOurs($0.bytes) && isSigned($0) })
        return manifest
    }

    private func isSigned(_ path: String) throws -> Bool {
        guard case .file = try entry(at: path), case (let folder, let name) = try place(of: path) else { return false }
        return try folder.contents(of: name).reversed().starts(with: Self.signature(for: path).utf8.reversed())
    }

    private static func signature(for path: String) -> String {
        path.hasSuffix(".js") || path.hasSuffix(".css")
            ? "/* Written by commitreport. */\n" : "<!-- Written by commitreport. -->\n"
    }

    private func existingSubfolders() -> [String] { Address.folders.filter { root.entry($0) == .folder } }

    /// Creates nothing.
    private func entry(at path: String) throws -> Folder.Entry {
        let (folder, name) = Self.split(path)
        guard let folder else { return root.entry(name) }
        guard subfolders.update({ $0[folder] != nil }) || root.entry(folder) == .folder else { return .missing }
        return try subfolder(folder).entry(name)
    }

    private func place(of path: String) throws -> (folder: Folder, name: String) {
        let (folder, name) = Self.split(path)
        return (try folder.map(subfolder) ?? root, name)
    }

    private func subfolder(_ name: String) throws -> Folder {
        try subfolders.update { open in
            let folder = try open[name] ?? root.subfolder(name)
            open[name] = folder
            return folder
        }
    }

    private static func split(_ path: String) -> (folder: String?, name: String) {
        guard let slash = path.utf8.firstIndex(of: .ascii("/")) else { return (nil, path) }
        return (String(path[..<slash]), String(path[path.utf8.index(after: slash)...]))
    }
}
