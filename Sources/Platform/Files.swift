import Diagnostics
import Foundation
import Text

/// Files by path.
package enum Files {
    package static func exists(_ path: String) -> Bool { FileManager.default.fileExists(atPath: path) }

    package static func isFolder(_ path: String) -> Bool { kind(of: path) == S_IFDIR }

    package static func isRegular(_ path: String) -> Bool { kind(of: path) == S_IFREG }

    package static func isWritable(_ path: String) -> Bool { FileManager.default.isWritableFile(atPath: path) }

    package static func isLink(_ path: String) -> Bool {
        (try? FileManager.default.destinationOfSymbolicLink(atPath: path)) != nil
    }

    package static func names(in folder: String) -> [String] {
        ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).sorted()
    }

    package static func name(of path: String) -> String { path.split(separator: "/").last.map(String.init) ?? path }

    package static func parent(of path: String) -> String {
        let parent = path.split(separator: "/").dropLast().joined(separator: "/")
        return path.hasPrefix("/") ? "/" + parent : parent.isEmpty ? "." : parent
    }

    /// `path` as seen from `folder`.
    package static func join(_ folder: String, _ path: String) -> String {
        path.hasPrefix("/") || folder == "." ? path : folder + (folder.hasSuffix("/") ? "" : "/") + path
    }

    /// The absolute path without symbolic links, whether or not its last parts exist.
    package static func resolve(_ path: String) -> String {
        if let resolved = realpath(path, nil) {
            defer { free(resolved) }
            return String(cString: resolved)
        }
        guard path != ".", path != "/" else { return path }
        let folder = resolve(parent(of: path))
        switch name(of: path) {
        case ".": return folder
        case "..": return parent(of: folder)
        case let name: return join(folder, name)
        }
    }

    package static func path(_ path: String, isInside folder: String) -> Bool {
        resolve(path).split(separator: "/").starts(with: resolve(folder).split(separator: "/"))
    }

    /// The top of the git work tree that the current folder is in.
    package static var enclosingWorkTree: String? {
        let here = resolve(".")
        let folders = sequence(first: here) { $0 == "/" ? nil : parent(of: $0) }
        return folders.first { exists(join($0, ".git")) }.map { $0 == here ? "." : $0 }
    }

    package static func createFolder(_ path: String) throws {
        guard !isFolder(path) else { return }
        do {
            try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
        } catch {
            let cause = (error as NSError).userInfo[NSUnderlyingErrorKey] as? POSIXError
            if !isFolder(path) { throw Failure.system("create the folder", path, code: cause?.code.rawValue ?? EEXIST) }
        }
    }

    /// Creates a folder that git ignores. One that already holds files is left as it is.
    package static func createIgnoredFolder(_ path: String) throws {
        guard names(in: path).allSatisfy({ $0.hasPrefix(".commitreport-") }) else { return }
        try write("*\n", to: join(path, ".gitignore"))
    }

    package static func bytes(at path: String) throws -> [UInt8] {
        try OpenFile(path: path, flags: O_RDONLY).readToEnd()
    }

    /// The first few thousand bytes.
    package static func start(of path: String) throws -> ArraySlice<UInt8> {
        var block = [UInt8](repeating: 0, count: 4096)
        let count = try block.withUnsafeMutableBytes(OpenFile(path: path, flags: O_RDONLY).read)
        return block[..<count]
    }

    /// A file that someone typed, without its byte-order mark and with plain line feeds.
    package static func text(at path: String) throws -> String { try text(of: bytes(at: path), named: path) }

    /// The same, for a file that came from elsewhere.
    package static func text(of bytes: [UInt8], named name: String) throws -> String {
        guard let text = String(validating: bytes, as: UTF8.self), !text.contains(byte: 0) else {
            throw notText(name)
        }
        return text.withPlainLines
    }

    package static func notText(_ name: String) -> Failure {
        .usage("\(name) is not UTF-8 text", remedy: "Save it with the encoding UTF-8.")
    }

    package static func write(_ text: String, to path: String) throws {
        let folder = try Folder(creating: parent(of: path))
        try folder.lock {}
        try folder.replace(name(of: path)) { try $0.write(text) }
    }

    /// Changes whenever the file does.
    package static func stamp(of path: String) -> String {
        let attributes = try? FileManager.default.attributesOfItem(atPath: path)
        let time = (attributes?[.modificationDate] as? Date)?.timeIntervalSince1970
        return "\(time ?? 0) \(attributes?[.size] ?? "")"
    }

    private static func kind(of path: String) -> mode_t? {
        var status = stat()
        return stat(path, &status) == 0 ? status.st_mode & S_IFMT : nil
    }
}
