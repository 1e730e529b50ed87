import Commits
import GitSource
import Platform

/// `commitreport.hidden`, which belongs in version control so that a lost store brings nothing back.
enum HiddenFile {
    /// Where `hide` writes: beside the config, or else at the top of the work tree that we are in.
    static func path(settings: Settings) -> String {
        Files.join(
            settings.config.path != nil ? settings.config.folder : Config.enclosingWorkTree ?? ".", HiddenList.fileName)
    }

    /// Every list that applies: the one above, the current folder's, and each local source's own.
    static func paths(settings: Settings, clones: [Clone]) -> [String] {
        let folders = [".", Config.enclosingWorkTree].compactMap { $0 } + clones.compactMap(\.workTree)
        var seen: Set<String> = []
        return ([path(settings: settings)] + folders.map { Files.join($0, HiddenList.fileName) }).filter {
            seen.insert(Files.resolve($0)).inserted
        }
    }

    static func list(settings: Settings, clones: [Clone]) throws -> HiddenList {
        var list = HiddenList()
        for path in paths(settings: settings, clones: clones) where Files.exists(path) {
            try list.read(Files.text(at: path), named: path)
        }
        return list
    }

}
