import Foundation

/// Lines added and deleted.
package struct LineCounts: Equatable, Sendable {
    package var added: Int
    package var deleted: Int

    package init(added: Int, deleted: Int) {
        self.added = added
        self.deleted = deleted
    }

    /// Git's test: a NUL among the first 8,000 bytes.
    package static func isBinary(_ content: [UInt8]) -> Bool { memchr(content, 0, min(content.count, 8000)) != nil }

    /// A last line counts even without a line feed.
    package static func lines(in content: [UInt8]) -> Int { content.withUnsafeBytes { Text($0).lineCount } }
}
