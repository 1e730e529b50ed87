import Rendering
import Text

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
