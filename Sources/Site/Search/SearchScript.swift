import Rendering
import Text

/// The script that reads the index. A user's copy that was made for another format would find nothing, without saying so.
enum SearchScript {
    static let fileName = "search.js"
    /// Raise it, here and in the script, with any change to the files of the index.
    static let formatLine = "// Reads index format 2."
}

/// A file of the index is one call of `searchPart`, with JSON for its argument.
extension TextBuffer {
    func appendSearchPart(_ argument: () throws -> Void) rethrows {
        append("searchPart(")
        try argument()
        append(");\n")
    }

    func append(quoted text: String) {
        append(byte: .ascii("\""))
        append(text, escaping: .json)
        append(byte: .ascii("\""))
    }

    func append(quoted texts: [String]) { append(list: texts) { append(quoted: $0) } }

    func append<Elements: Sequence>(list elements: Elements, _ write: (Elements.Element) -> Void) {
        append(byte: .ascii("["))
        for (position, element) in elements.enumerated() {
            if position > 0 { append(byte: .ascii(",")) }
            write(element)
        }
        append(byte: .ascii("]"))
    }
}
