import Text

extension Escapes {
    /// For text and quoted attributes in HTML and XML.
    package static let html = Escapes(replacingUnsafeCharacters: true) { byte in
        switch byte {
        case .ascii("&"): "&amp;"
        case .ascii("<"): "&lt;"
        case .ascii(">"): "&gt;"
        case .ascii("\""): "&quot;"
        case .ascii("'"): "&#39;"
        case .tab, .newline, .carriageReturn: nil
        default: picture(ofControl: byte)
        }
    }

    /// For the inside of a JSON string.
    package static let json = Escapes { byte in
        switch byte {
        case .ascii("\""): "\\\""
        case .ascii("\\"): "\\\\"
        case .newline: "\\n"
        case .tab: "\\t"
        case .carriageReturn: "\\r"
        case 0..<32, 127: "\\u00" + hex(byte).lowercased()
        default: nil
        }
    }

    /// For one line of Markdown, in a paragraph, heading or table cell.
    package static let markdown = Escapes { byte in
        if byte.isOne(of: "\\`*_[]<>&|~$") { return "\\" + [byte][...].text }
        return byte.isOne(of: "\t\n\r") ? " " : picture(ofControl: byte)
    }

    /// For a whole URL in a Markdown link.
    package static let markdownURL = Escapes { $0 <= .space || $0.isOne(of: "()<>\\|") ? "%" + hex($0) : nil }

    /// A visible stand-in, such as ␛, for a control character.
    static func picture(ofControl byte: UInt8) -> String? {
        byte < 32 || byte == 127 ? Unicode.Scalar(byte == 127 ? 0x2421 : 0x2400 + UInt32(byte)).map(String.init) : nil
    }
}

extension String {
    /// The text with stand-ins for everything that a terminal would act on, except for the characters in `keeping`.
    package func forTerminal(keeping: StaticString = "") -> String {
        guard utf8.contains(where: { $0 < 32 || $0 == 127 || $0 == 0xC2 || $0 >= 0xE2 }) else { return self }
        var safe = ""
        for scalar in unicodeScalars {
            switch scalar.value {
            case 0..<128:
                let byte = UInt8(scalar.value)
                let standIn = byte == .tab ? " " : Escapes.picture(ofControl: byte)
                safe += (byte.isOne(of: keeping) ? nil : standIn) ?? String(scalar)
            case 0x80..<0xA0: safe += "\u{FFFD}"
            default: safe.unicodeScalars.append(scalar.isUnsafeToShow ? "\u{FFFD}" : scalar)
            }
        }
        return safe
    }
}
