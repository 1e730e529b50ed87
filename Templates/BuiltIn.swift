/// The files of this folder, which the `EmbedTemplates` plugin builds into the binary.
package enum BuiltIn {
    /// By file name.
    package static let site = files(in: "Site/")
    package static let config = embeddedFiles["Init/config.json5", default: ""]
    package static let gitHubWorkflow = embeddedFiles["Init/github.yml", default: ""]
    package static let gitLabJobs = embeddedFiles["Init/gitlab.yml", default: ""]

    private static func files(in folder: String) -> [String: String] {
        let inside = embeddedFiles.filter { $0.key.hasPrefix(folder) }
        return Dictionary(uniqueKeysWithValues: inside.map { (String($0.key.dropFirst(folder.count)), $0.value) })
    }
}
