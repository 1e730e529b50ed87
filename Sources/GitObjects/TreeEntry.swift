import Commits

/// What a tree holds under one name.
package struct TreeEntry: Equatable, Sendable {
    package enum Mode: Sendable {
        case file, executable, link, submodule, folder

        /// Like git, it overlooks the permissions that early versions recorded, and takes the unknown for a submodule.
        package init(bits: Int) {
            switch bits & 0o170000 {
            case 0o100000: self = bits & 0o100 == 0 ? .file : .executable
            case 0o120000: self = .link
            case 0o040000: self = .folder
            default: self = .submodule
            }
        }

        package var isRegular: Bool { self == .file || self == .executable }

        /// Whether the entry names a blob.
        package var isBlob: Bool { isRegular || self == .link }
    }

    package let mode: Mode
    package let object: ObjectID

    package init(mode: Mode, object: ObjectID) {
        self.mode = mode
        self.object = object
    }
}

/// A path that differs between two trees.
package struct TreeChange: Equatable, Sendable {
    package let path: [UInt8]
    /// Nil where the path was added.
    package let old: TreeEntry?
    /// Nil where the path was deleted.
    package let new: TreeEntry?
}
