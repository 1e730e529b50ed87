import Platform
import Text

/// The packs of a repository at one moment, and those of the repositories that it borrows from. Threads share it.
///
/// A pack that is missing, cut short or of an unknown format is left out, so its objects are simply not found. A
/// multi-pack index is not needed, since each pack keeps an index of its own.
package struct PackSet: Sendable {
    /// As far as git follows `alternates`.
    private static let borrowingDepth = 5

    let packs: [Pack]

    /// `folder` is a repository's `objects`.
    package init(folder: String, isSHA256: Bool) {
        var folders = [Files.resolve(folder)]
        var lastFound = folders
        for _ in 0..<Self.borrowingDepth {
            lastFound = Set(lastFound.flatMap(Self.lenders)).subtracting(folders).sorted()
            folders += lastFound
        }
        let stems = folders.flatMap { folder in
            Files.names(in: folder + "/pack").filter { $0.hasSuffix(".idx") }.map {
                "\(folder)/pack/\($0.dropLast(".idx".count))"
            }
        }
        // The largest is the likeliest to hold an object.
        packs = stems.compactMap { Pack(stem: $0, hashSize: isSHA256 ? 32 : 20) }.sorted {
            $0.index.objectCount > $1.index.objectCount
        }
    }

    private static func lenders(to folder: String) -> [String] {
        guard case let path = folder + "/info/alternates", Files.isRegular(path), let list = try? Files.bytes(at: path)
        else { return [] }
        return list[...].lines.filter { !$0.isEmpty }.map { Files.resolve(Files.join(folder, $0.text)) }
    }
}
