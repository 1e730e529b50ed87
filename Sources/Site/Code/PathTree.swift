import CommitStore
import Text

/// Some files and the folders that lead to them. Each node comes after its parent.
struct PathTree: Sendable {
    struct Node {
        let repository: Repository
        let path: String
        let kind: Place.Kind
        let parent: Int?
        var children: [Int] = []
    }

    /// Deeper folders count as part of the one at this depth, so that no path can exhaust the stack.
    private static let greatestDepth = 64

    private(set) var nodes: [Node] = []
    private var positions: [PathName: Int] = [:]

    /// Returns the file's position. Files must come in the order of their paths.
    mutating func addFile(_ path: String, of repository: Repository, isGenerated: Bool) -> Int {
        let folder = Self.folder(of: path)
        var parent = position(of: folder, in: repository.record.id)
        if parent == nil {
            for step in Self.folders(leadingTo: path) {
                parent = position(of: step, in: repository.record.id) ?? add(step, .folder, of: repository, to: parent)
            }
        }
        return add(path, isGenerated ? .generatedFile : .file, of: repository, to: parent)
    }

    func position(of path: String, in repository: RepositoryID) -> Int? {
        positions[PathName(repository: repository, path: ExactText(path))]
    }

    /// The path's own node, or else that of the nearest folder around it that has one.
    func nearest(to name: PathName) -> Int? {
        positions[name]
            ?? Self.folders(leadingTo: name.path.text).reversed().lazy.compactMap {
                position(of: $0, in: name.repository)
            }.first
    }

    /// `lib/` for `lib/url.c`.
    static func folder(of file: String) -> String {
        let bytes = file.bytes
        return bytes.lastIndex(of: .ascii("/")).map { bytes[...$0].text } ?? ""
    }

    /// `url.c` for `lib/url.c`, and `vtls/` for `lib/vtls/`.
    static func name(of path: String) -> String {
        let bytes = path.bytes
        return bytes.dropLast().lastIndex(of: .ascii("/")).map { bytes[($0 + 1)...].text } ?? path
    }

    /// From the top, which is empty, to the folder that holds the path.
    static func folders(leadingTo path: String) -> [String] {
        let bytes = path.bytes.dropLast()
        return [""] + bytes.indices.filter { bytes[$0] == .ascii("/") }.prefix(greatestDepth).map { bytes[...$0].text }
    }

    private mutating func add(_ path: String, _ kind: Place.Kind, of repository: Repository, to parent: Int?) -> Int {
        let position = nodes.count
        nodes.append(Node(repository: repository, path: path, kind: kind, parent: parent))
        positions[PathName(repository: repository.record.id, path: ExactText(path))] = position
        if let parent { nodes[parent].children.append(position) }
        return position
    }
}
