import Foundation

/// Which differences a comparison of text ignores. Two Unicode spellings of one text are always the same.
package struct Folding: OptionSet, Hashable, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }

    package static let letterCase = Folding(rawValue: 1)
    package static let diacritics = Folding(rawValue: 2)
    package static let all: Folding = [.letterCase, .diacritics]
}

extension String {
    /// A form in which texts that differ only by `folding` have the same bytes.
    package func folded(_ folding: Folding = []) -> String {
        if isASCII {
            return folding.contains(.letterCase) ? lowercasedASCII : self
        }
        var options: String.CompareOptions = []
        if folding.contains(.letterCase) { options.insert(.caseInsensitive) }
        if folding.contains(.diacritics) { options.insert(.diacriticInsensitive) }
        let folded = options.isEmpty ? self : self.folding(options: options, locale: nil)
        // Foundation's normalizer drops a leading U+FEFF, so something else goes first.
        return (" " + folded).precomposedStringWithCanonicalMapping.bytes.dropFirst().text
    }

    package var lowercasedASCII: String {
        var text = self
        return text.withUTF8 { bytes in
            String(unsafeUninitializedCapacity: bytes.count) { lowered in
                for index in bytes.indices { lowered[index] = bytes[index].lowercased }
                return bytes.count
            }
        }
    }
}
