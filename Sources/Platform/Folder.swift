import Diagnostics
import Foundation
import Text

/// An open folder. Its methods take plain file names and never follow a symbolic link out of it.
package final class Folder: Sendable {
    package enum Entry: Equatable, Sendable {
        case missing
        case file(size: Int)
        case folder
        /// A symbolic link, pipe or device.
        case other
    }

    private static let permissionBits: mode_t = 0o777
    private static let draftPrefix = ".commitreport-draft-"
    private let file: OpenFile
    /// No reader knows of a draft folder, so its files need no drafts of their own.
    private let isDraft: Bool

    package var path: String { file.name }

    /// Opens the folder at `path`, creating it and its parents if need be.
    package convenience init(creating path: String) throws {
        try Files.createFolder(path)
        self.init(try OpenFile(path: path, flags: O_RDONLY | O_DIRECTORY))
    }

    private init(_ file: OpenFile, isDraft: Bool = false) {
        self.file = file
        self.isDraft = isDraft
    }

    package func lock(waiting: () -> Void) throws { try file.lock(waiting: waiting) }

    package func entry(_ name: String) -> Entry {
        var status = stat()
        guard fstatat(file.descriptor, name, &status, AT_SYMLINK_NOFOLLOW) == 0 else { return .missing }
        switch status.st_mode & S_IFMT {
        case S_IFREG: return .file(size: Int(status.st_size))
        case S_IFDIR: return .folder
        default: return .other
        }
    }

    package func subfolder(_ name: String) throws -> Folder { Folder(try open(name, flags: O_RDONLY | O_DIRECTORY)) }

    /// In no order.
    package func names() -> [String] { (try? FileManager.default.contentsOfDirectory(atPath: path)) ?? [] }

    package func createSubfolder(_ name: String) throws -> Folder {
        guard mkdirat(file.descriptor, name, 0o777) == 0 else { throw failure("create", name) }
        return Folder(try open(name, flags: O_RDONLY | O_DIRECTORY), isDraft: isDraft)
    }

    /// Creates a folder that gets its name, with all its files, on `publishDraft`.
    package func draftSubfolder(_ name: String) throws -> Folder {
        guard mkdirat(file.descriptor, Self.draft(of: name), 0o777) == 0 else { throw failure("create", name) }
        return Folder(try open(Self.draft(of: name), flags: O_RDONLY | O_DIRECTORY, shownAs: name), isDraft: true)
    }

    package func publishDraft(of name: String) throws {
        guard renameat(file.descriptor, Self.draft(of: name), file.descriptor, name) == 0 else {
            throw failure("write", name)
        }
    }

    package func contents(of name: String) throws -> [UInt8] { try open(name, flags: O_RDONLY).readToEnd() }

    /// Gives `name` the contents that `write` produces. Readers see the old file or the new one, never half of one,
    /// and a file that already has those contents is left untouched.
    package func replace(_ name: String, write: (OpenFile) throws -> Void) throws {
        if isDraft { return try write(try open(name, flags: O_WRONLY | O_CREAT | O_TRUNC)) }
        let draft = Self.draft(of: name)
        do {
            let new = try open(draft, flags: O_WRONLY | O_CREAT | O_TRUNC, shownAs: name)
            // An export may have been made private, since it holds addresses.
            var old = stat()
            if fstatat(file.descriptor, name, &old, 0) == 0 {
                fchmod(new.descriptor, old.st_mode & Self.permissionBits)
            }
            try write(new)
            if case .file(let size) = entry(name), entry(draft) == .file(size: size),
                FileManager.default.contentsEqual(atPath: Files.join(path, draft), andPath: Files.join(path, name))
            {
                return try remove(draft)
            }
            try publishDraft(of: name)
        } catch {
            try? remove(draft)
            throw error
        }
    }

    package func replace(_ name: String, with buffer: TextBuffer) throws {
        try replace(name) { try buffer.withBytes($0.write) }
    }

    package func remove(_ name: String) throws {
        if unlinkat(file.descriptor, name, 0) != 0, errno != ENOENT { throw failure("delete", name) }
    }

    package func removeSubfolderIfEmpty(_ name: String) { unlinkat(file.descriptor, name, AT_REMOVEDIR) }

    /// Deletes what a killed run left half written. Call it while holding the lock.
    package func removeDrafts() throws {
        for name in names() where name.hasPrefix(Self.draftPrefix) {
            try FileManager.default.removeItem(atPath: Files.join(path, name))
        }
    }

    private static func draft(of name: String) -> String { draftPrefix + Digest(of: [name]).tag }

    private func open(_ name: String, flags: Int32, shownAs shown: String? = nil) throws -> OpenFile {
        let descriptor = openat(file.descriptor, name, flags | O_NOFOLLOW | O_CLOEXEC, 0o666)
        guard descriptor >= 0 else { throw failure(flags & O_CREAT == 0 ? "open" : "write", shown ?? name) }
        return OpenFile(descriptor: descriptor, name: path + "/" + (shown ?? name))
    }

    private func failure(_ action: String, _ name: String, code: Int32 = errno) -> Failure {
        .system(action, path + "/" + name, code: code)
    }
}
