import Foundation
import Text

/// Cuts text into the terms by which it can be found. `termsOf` in search.js must cut a query the same way.
///
/// Letter case and accents are dropped. Words joined by one of `-_./` give a term from each word to the end, so
/// `lib/HTTP2.c` gives `lib/http2.c`, `http2.c` and `c`, and a search for the beginning of a term finds any stretch of
/// it. Scripts without spaces give each character with the next: `修复错误` gives `修复`, `复错`, `错误` and `误`.
struct TermScanner {
    private enum Piece {
        case word([UInt8])
        case unspaced([UInt8])
    }

    /// In bytes. The rest of a longer term is ignored.
    private static let longestTerm = 120
    private static let ignoredMarks: [ClosedRange<UInt32>] = [0x300...0x36F, 0xFE00...0xFE0F]
    /// Thai and Lao, Myanmar, Khmer, and the scripts of China and Japan.
    private static let unspacedScripts: [ClosedRange<UInt32>] = [
        0xE00...0xEFF, 0x1000...0x109F, 0x1780...0x17FF, 0x3000...0x9FFF, 0xFF66...0xFF9F, 0x20000...0x3FFFF,
    ]

    private var knownPieces: [Unicode.Scalar: [Piece]] = [:]

    /// Calls `body` with the folded text and the place of a term in it.
    mutating func forEachTerm(in text: String, _ body: ([UInt8], Range<Int>) -> Void) {
        let bytes = Array((text.isASCII ? text.lowercasedASCII : folded(text)).utf8) + [.space, .space]
        func isInWord(_ index: Int) -> Bool { bytes[index].isAlphanumeric || bytes[index] >= 0x80 }
        var starts: [Int] = []
        var index = 0
        while index < bytes.count {
            guard isInWord(index) else {
                index += 1
                continue
            }
            starts.append(index)
            while isInWord(index) { index += 1 }
            if Self.isJoiner(bytes[index]), isInWord(index + 1) { continue }
            for start in starts {
                var end = min(index, start + Self.longestTerm)
                while UTF8.isContinuation(bytes[end]) { end -= 1 }
                body(bytes, start..<end)
            }
            starts.removeAll(keepingCapacity: true)
        }
    }

    private static func isJoiner(_ byte: UInt8) -> Bool {
        byte == .ascii("-") || byte == .ascii("_") || byte == .ascii(".") || byte == .ascii("/")
    }

    /// Text in which every character beyond ASCII belongs to a word.
    private mutating func folded(_ text: String) -> String {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(text.utf8.count)
        var isUnspaced = false
        for scalar in text.unicodeScalars {
            if scalar.isASCII {
                if isUnspaced { bytes.append(.space) }
                isUnspaced = false
                bytes.append(UInt8.ascii(scalar).lowercased)
                continue
            }
            let pieces = knownPieces[scalar] ?? Self.pieces(of: scalar)
            knownPieces[scalar] = pieces
            for piece in pieces {
                switch piece {
                case .word(let letter):
                    if isUnspaced { bytes.append(.space) }
                    isUnspaced = false
                    bytes += letter
                case .unspaced(let letter):
                    if isUnspaced { bytes += letter }
                    isUnspaced = true
                    bytes.append(.space)
                    bytes += letter
                }
            }
        }
        return bytes[...].text
    }

    private static func pieces(of scalar: Unicode.Scalar) -> [Piece] {
        // Foundation's normalizer drops a leading U+FEFF, so something else goes first.
        let decomposed = (" " + String(scalar)).decomposedStringWithCanonicalMapping.unicodeScalars.dropFirst()
        let lowered = decomposed.flatMap { $0.properties.lowercaseMapping.unicodeScalars }
        return lowered.filter { part in !ignoredMarks.contains { $0.contains(part.value) } }.map { part in
            let bytes = Array(String(part == "ς" ? "σ" : part).utf8)
            switch part.properties.generalCategory {
            case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter, .nonspacingMark,
                .spacingMark, .enclosingMark, .decimalNumber, .letterNumber, .otherNumber:
                return unspacedScripts.contains { $0.contains(part.value) } ? .unspaced(bytes) : .word(bytes)
            case .otherSymbol: return .word([.space] + bytes + [.space])
            default: return .word([.space])
            }
        }
    }
}
