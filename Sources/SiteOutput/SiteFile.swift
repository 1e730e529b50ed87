import Text

/// A file of the site, not yet rendered.
package struct SiteFile: Sendable {
    /// From the top of the site, in letters, digits, dashes, dots and slashes.
    package let path: String
    /// Of everything that the content depends on. A file whose fingerprint is unchanged is not rendered again.
    let fingerprint: Int
    let render: @Sendable (TextBuffer) throws -> Void

    package init(path: String, fingerprint: Digest, render: @escaping @Sendable (TextBuffer) throws -> Void) {
        self.path = path
        self.fingerprint = fingerprint.value
        self.render = render
    }

    /// Whether a site could have a file there. No such path leads out of its folder, or to a dot file.
    static func isPossible(_ path: ArraySlice<UInt8>) -> Bool {
        var previous = UInt8.ascii("/")
        for byte in path {
            guard byte.isAlphanumeric || (previous != .ascii("/") && byte.isOne(of: "-./")) else { return false }
            previous = byte
        }
        return previous != .ascii("/")
    }
}
