import Diagnostics
import Platform
import Text

/// The folder that a site is published from.
///
/// Its manifest lists each file with the fingerprint that it was rendered from, so an update renders only those whose
/// fingerprint differs, and deletes those that the site no longer has. The manifest only saves work: before any file is
/// replaced or deleted, its own `Signature` must show that we wrote it and that nobody has edited it.
package final class SiteFolder: Sendable {
    /// Called with the files written so far, and how many there are to write.
    package typealias Progress = @Sendable (_ done: Int, _ total: Int) -> Void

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

    private struct Survey {
        /// As it was found.
        var listed = Manifest()
        /// With each file in doubt marked unknown, and our files that it lacked.
        var corrected = Manifest()
        var isIntact = false
    }

    private let tree: FolderTree

    /// Creates the folder if need be, and keeps other runs out of it until this object ends.
    package init(at path: String, waiting: () -> Void) throws {
        tree = FolderTree(try Folder(creating: path))
        try tree.root.lock(waiting: waiting)
    }

    /// Calls `plan` unless the folder already holds the whole site for `state`. `folders` are those at the top in which
    /// a site can have files.
    package func update(
        to state: Digest, folders: Set<String>, jobs: Int, progress: @escaping Progress, plan: () throws -> [SiteFile]
    ) throws -> Outcome {
        let stored = try tree.contents(at: Manifest.fileName)?[...]
        let surveying = Background { [self] in try self.survey(manifest: stored, folders: folders, jobs: jobs) }
        if stored.flatMap(Manifest.state) == state.value, try surveying.value().isIntact {
            return Outcome(written: 0, deleted: 0, sizes: try surveying.value().listed.entries.values.map(\.size))
        }
        let files = try plan()
        let survey = try surveying.value()
        var manifest = survey.corrected
        let changed = Self.interleaved(files.filter { manifest.entries[$0.path]?.fingerprint != $0.fingerprint })
        let planned = Set(files.map(\.path))
        let stale = manifest.paths.filter { !planned.contains($0) }
        let newFolders = try missingFolders(for: changed)
        try refuseToTouchOthersFiles(changed: changed.map(\.path), stale: stale, listed: survey.listed, jobs: jobs)
        if manifest.state == nil || !newFolders.isEmpty {
            for path in [""] + FolderTree.folders(leadingTo: manifest.paths) {
                try tree.folder(at: path)?.removeDrafts()
            }
        }

        // The manifest claims each file before it is touched, so a run that is killed leaves none unaccounted for.
        manifest.claim(changed.map(\.path) + stale)
        manifest.state = nil
        try tree.root.replace(Manifest.fileName, with: manifest.text)
        for (file, size) in zip(changed, try write(changed, creating: newFolders, jobs: jobs, progress: progress)) {
            manifest.entries[file.path] = Manifest.Entry(fingerprint: file.fingerprint, size: size)
        }
        try delete(stale)
        for path in stale { manifest.entries[path] = nil }
        manifest.state = state.value
        try tree.root.replace(Manifest.fileName, with: manifest.text)
        return Outcome(written: changed.count, deleted: stale.count, sizes: manifest.entries.values.map(\.size))
    }

    private func survey(manifest: ArraySlice<UInt8>?, folders: Set<String>, jobs: Int) throws -> Survey {
        let parsing = Background { manifest.flatMap(Manifest.init) }
        let sizes = try tree.sizes(jobs: jobs) { $0.contains(byte: .ascii("/")) || folders.contains($0) }
        let stored = try parsing.value()
        let listed = stored ?? Manifest()
        let differing = listed.entries.filter { sizes[$0.key] != $0.value.size }
        let unlisted = try sizes.keys.filter {
            try listed.entries[$0] == nil && SiteFile.isPossible($0.bytes) && sizes[$0] != 0 && isSigned($0)
        }
        // An intact file that the manifest does not describe shows that the two are from different builds.
        let isOutdated = try !unlisted.isEmpty || differing.contains { try $1 != .unknown && isSigned($0) }
        var corrected = listed
        corrected.claim(isOutdated ? listed.paths + unlisted : Array(differing.keys))
        return Survey(listed: listed, corrected: corrected, isIntact: stored != nil && differing.isEmpty && !isOutdated)
    }

    private func isSigned(_ path: String) throws -> Bool {
        try tree.contents(at: path).map { Signature.verdict(on: $0, at: path) != .foreign } ?? false
    }

    private func refuseToTouchOthersFiles(changed: [String], stale: [String], listed: Manifest, jobs: Int) throws {
        let isStale = Set(stale)
        let obstacles = try Workers.map(changed + stale, jobs: jobs) { [tree] path -> [String] in
            guard let content = try tree.contents(at: path) else {
                return try tree.entry(at: path) == .missing || isStale.contains(path) ? [] : [path]
            }
            switch Signature.verdict(on: content, at: path) {
            case .intact: return []
            case .foreign: return [path]
            case .withoutChecksum:
                let entry = listed.entries[path] ?? .unknown
                return entry == .unknown || entry.size == content.count ? [] : [path]
            }
        }
        let paths = obstacles.flatMap { $0 }.sorted()
        guard paths.isEmpty else { throw obstacle(at: paths) }
    }

    private func obstacle(at paths: [String]) -> Failure {
        Failure(
            "\(Files.join(tree.root.path, paths[0])) is in the way: commitreport did not write it, or it was edited since",
            excerpt: paths.count > 1 ? ["So are \((paths.count - 1).counted("other file")), such as \(paths[1])"] : [],
            remedy: "Move it away or delete it, or give --output another folder. To change a page for good, use "
                + "--templates. Nothing was changed.")
    }

    /// Takes from both ends in turn, because threads that create files in one folder wait for each other.
    private static func interleaved(_ files: [SiteFile]) -> [SiteFile] {
        files.indices.map { files[$0 % 2 == 0 ? $0 / 2 : files.count - 1 - $0 / 2] }
    }

    private func missingFolders(for files: [SiteFile]) throws -> [String] {
        try FolderTree.folders(leadingTo: files.map(\.path)).filter { path in
            switch try tree.entry(at: path) {
            case .missing: true
            case .folder: false
            case .file, .other: throw obstacle(at: [path])
            }
        }
    }

    /// Returns their sizes.
    private func write(_ files: [SiteFile], creating newFolders: [String], jobs: Int, progress: @escaping Progress)
        throws -> [Int]
    {
        defer { if !newFolders.isEmpty { try? tree.root.removeDrafts() } }
        try newFolders.forEach(tree.create)
        let done = Serialized(0)
        let sizes = try Workers.map(files, jobs: jobs) { [tree] file in
            let content = TextBuffer(capacity: 1 << 16)
            try file.render(content)
            Signature.sign(content, at: file.path)
            let (parent, name) = FolderTree.split(file.path)
            try tree.folder(at: parent)?.replace(name, with: content)
            done.update { done in
                done += 1
                progress(done, files.count)
            }
            return content.count
        }
        for name in newFolders where !name.contains("/") { try tree.publishDraft(of: name) }
        return sizes
    }

    private func delete(_ paths: [String]) throws {
        for path in paths {
            guard case .file = try tree.entry(at: path), case (let parent, let name) = FolderTree.split(path) else {
                continue
            }
            try tree.folder(at: parent)?.remove(name)
        }
        for (parent, name) in FolderTree.folders(leadingTo: paths).reversed().map(FolderTree.split) {
            try tree.folder(at: parent)?.removeSubfolderIfEmpty(name)
        }
    }
}
