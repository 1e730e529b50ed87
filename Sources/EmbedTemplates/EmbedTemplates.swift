import Foundation
import PackagePlugin

/// Builds every file under `Templates/Site` and `Templates/Init` into the binary, so that adding one needs no list.
@main struct EmbedTemplates: BuildToolPlugin {
    /// Writes a dictionary from `Folder/name` to a raw string literal. Its arguments are the output, then the files.
    private static let script = #######"""
        output=$1; shift
        {
            echo 'let embeddedFiles: [String: String] = ['
            for file in "$@"; do
                folder=${file%/*}
                printf '"%s/%s": #####"""\n' "${folder##*/}" "${file##*/}"
                cat "$file"
                printf '\n"""#####,\n'
            done
            echo ']'
        } > "$output"
        """#######

    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let files = try ["Init", "Site"].flatMap { name in
            let folder = target.directoryURL.appending(path: name)
            let names = try FileManager.default.contentsOfDirectory(atPath: folder.path)
            return names.filter { !$0.hasPrefix(".") }.sorted().map { folder.appending(path: $0) }
        }
        let output = context.pluginWorkDirectoryURL.appending(path: "EmbeddedFiles.swift")
        return [
            .buildCommand(
                displayName: "Embedding the templates", executable: URL(filePath: "/bin/sh"),
                arguments: ["-ec", Self.script, "embed", output.path] + files.map(\.path), inputFiles: files,
                outputFiles: [output])
        ]
    }
}
