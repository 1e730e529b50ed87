/// Which bytes a format cannot hold as they are, and what it writes for each. Like a `ByteSet`, it is never freed.
package struct Escapes: Sendable {
    let special: ByteSet
    private nonisolated(unsafe) let replacements = UnsafeMutableBufferPointer<String>.allocate(capacity: 256)

    package init(_ replacement: (UInt8) -> String?) {
        let all = (0...255).map(replacement)
        special = ByteSet { all[Int($0)] != nil }
        _ = replacements.initialize(fromContentsOf: all.map { $0 ?? "" })
    }

    package func apply(to text: String) -> String {
        guard special.occurs(in: text) else { return text }
        let buffer = TextBuffer()
        buffer.append(text, escaping: self)
        return buffer.text
    }

    func replacement(for byte: UInt8) -> String { replacements[Int(byte)] }
}

extension Escapes {
    /// For a path in a URL.
    package static let urlPath = Escapes { $0.isAlphanumeric || $0.isOne(of: "-._~/") ? nil : "%" + hex($0) }

    /// Two hexadecimal digits in upper case.
    package static func hex(_ byte: UInt8) -> String {
        (byte < 16 ? "0" : "") + String(byte, radix: 16, uppercase: true)
    }
}
