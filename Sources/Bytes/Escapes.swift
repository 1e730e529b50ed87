/// Which bytes a format cannot hold as they are, and what it writes for each. Its tables are never freed, so that threads
/// can read them without contending for a reference count.
package struct Escapes: Sendable {
    private nonisolated(unsafe) let isSpecial = UnsafeMutablePointer<Bool>.allocate(capacity: 256)
    private nonisolated(unsafe) let replacements = UnsafeMutablePointer<String>.allocate(capacity: 256)

    package init(_ replacement: (UInt8) -> String?) {
        for byte in 0...UInt8.max {
            let text = replacement(byte)
            (isSpecial + Int(byte)).initialize(to: text != nil)
            (replacements + Int(byte)).initialize(to: text ?? "")
        }
    }

    package func apply(to text: String) -> String {
        guard affects(text) else { return text }
        let buffer = TextBuffer()
        buffer.append(text, escaping: self)
        return buffer.text
    }

    package func affects(_ text: String) -> Bool {
        var text = text
        return text.withUTF8(firstSpecial) != nil
    }

    func replacement(for byte: UInt8) -> String { replacements[Int(byte)] }

    @inline(__always) func firstSpecial(in bytes: UnsafeBufferPointer<UInt8>) -> Int? {
        func test(_ index: Int) -> UInt8 { isSpecial[Int(bytes[index])] ? 1 : 0 }
        var index = 0
        // Most text has none, so four bytes share a branch.
        while index &+ 4 <= bytes.count, test(index) | test(index &+ 1) | test(index &+ 2) | test(index &+ 3) == 0 {
            index &+= 4
        }
        while index < bytes.count, test(index) == 0 { index &+= 1 }
        return index < bytes.count ? index : nil
    }
}
