import Foundation

/// Lines added and deleted.
package struct LineCounts: Equatable, Sendable {
    package var added: Int
    package var deleted: Int

    package init(added: Int, deleted: Int) {
        self.added = added
        self.deleted = deleted
    }

    package static func isBinary(_ content: UnsafeRawBufferPointer) -> Bool {
        content.baseAddress.flatMap { memchr($0, 0, min(content.count, 8000)) } != nil
    }

    package static func newlines(in content: UnsafeRawBufferPointer) -> Int { Text(content).newlineCount }
}
