import Commits
import GitSource
import Platform

/// `commitreport.hidden`, which belongs in version control so that a lost store brings nothing back.
package enum HiddenFile {
    /// Where `hide` writes.
    static func path(for request: ProjectRequest) -> String {
        Files.join(request.hiddenListFolder, HiddenList.fileName)
    }

    /// Every list that applies: the one above, the current folder's and its work tree's, and each local source's own.
    package static func paths(for request: ProjectRequest, clones: [Clone]) -> [String] {
        let folders =
            [request.hiddenListFolder, ".", Files.enclosingWorkTree].compactMap { $0 } + clones.compactMap(\.workTree)
        var seen: Set<String> = []
        return folders.map { Files.join($0, HiddenList.fileName) }.filter { seen.insert(Files.resolve($0)).inserted }
    }

    static func list(for request: ProjectRequest, clones: [Clone]) throws -> HiddenList {
        var list = HiddenList()
        // A link that leads nowhere is a list that cannot be read, not an empty one.
        for path in paths(for: request, clones: clones) where Files.exists(path) || Files.isLink(path) {
            try list.read(Files.text(at: path), named: path)
        }
        return list
    }
}
