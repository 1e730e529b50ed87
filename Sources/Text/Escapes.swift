/// Which bytes a format cannot hold as they are, and what it writes for each. Like a `ByteSet`, it is never freed.
package struct Escapes: Sendable {
    /// The characters of `Unicode.Scalar.isUnsafeToShow` all have this many bytes, and begin with one of these.
    private static let unsafeLength = 3
    private static let unsafeStarts: [UInt8] = [0xE2, 0xEF]

    let special: ByteSet
    private let replacesUnsafeCharacters: Bool
    private nonisolated(unsafe) let replacements = UnsafeMutableBufferPointer<String>.allocate(capacity: 256)

    /// With `replacingUnsafeCharacters`, U+FFFD also stands in for each character that `isUnsafeToShow`.
    package init(replacingUnsafeCharacters: Bool = false, _ replacement: (UInt8) -> String?) {
        let all = (0...255).map(replacement)
        replacesUnsafeCharacters = replacingUnsafeCharacters
        special = ByteSet { all[Int($0)] != nil || (replacingUnsafeCharacters && Self.unsafeStarts.contains($0)) }
        _ = replacements.initialize(fromContentsOf: all.map { $0 ?? "" })
    }

    package func apply(to text: String) -> String {
        guard special.occurs(in: text) else { return text }
        let buffer = TextBuffer()
        buffer.append(text, escaping: self)
        return buffer.text
    }

    /// Writes what stands for the start of `bytes`, whose first is special. Returns how many bytes that stands for.
    func write(startOf bytes: UnsafeBufferPointer<UInt8>, to output: TextBuffer) -> Int {
        guard replacesUnsafeCharacters, bytes[0] >= 0x80 else {
            output.append(replacements[Int(bytes[0])])
            return 1
        }
        let character = String(decoding: bytes.extracting(..<min(bytes.count, Self.unsafeLength)), as: UTF8.self)
        guard character.unicodeScalars.first?.isUnsafeToShow == true else {
            output.append(byte: bytes[0])
            return 1
        }
        output.append("\u{FFFD}")
        return Self.unsafeLength
    }
}

extension Unicode.Scalar {
    /// Whether it reorders the text that follows, so that `a\u{202E}gpj.exe` reads as `aexe.jpg`, or is forbidden in XML.
    package var isUnsafeToShow: Bool {
        switch value {
        case 0x202A...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF: true
        default: false
        }
    }
}

extension Escapes {
    /// For a path in a URL.
    package static let urlPath = Escapes { $0.isAlphanumeric || $0.isOne(of: "-._~/") ? nil : "%" + hex($0) }

    /// Two hexadecimal digits in upper case.
    package static func hex(_ byte: UInt8) -> String {
        (byte < 16 ? "0" : "") + String(byte, radix: 16, uppercase: true)
    }
}
