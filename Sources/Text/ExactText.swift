/// A dictionary key that tells apart Unicode spellings which `String` calls equal, as git does for paths.
package struct ExactText: Hashable, Sendable {
    package let text: String

    package init(_ text: String) { self.text = text }

    package static func == (left: ExactText, right: ExactText) -> Bool {
        left.text == right.text && (left.text.isASCII || left.text.utf8.elementsEqual(right.text.utf8))
    }

    package func hash(into hasher: inout Hasher) {
        var text = text
        text.withUTF8 { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
    }
}
