import Diagnostics
import Foundation
import Text

extension Files {
    /// Decodes a JSON5 file. A failure gives the line of a syntax error, which Foundation leaves out on Linux.
    package static func decode<Value: Decodable>(
        _ type: Value.Type, at path: String, ifEmpty: String = "", remedy: String
    ) throws -> Value {
        let text = try text(at: path).bytes
        func decode(_ bytes: ArraySlice<UInt8>) throws -> Value {
            let decoder = JSONDecoder()
            decoder.allowsJSON5 = true
            return try decoder.decode(type, from: Data(bytes))
        }
        do {
            return try decode(text.trimmed.isEmpty ? ifEmpty.bytes : text)
        } catch let error as DecodingError where error.isSyntaxError {
            // The faulty line is the first after which the text can no longer be completed.
            let lines = text.trimmedAtEnd.lines
            var (good, bad) = (0, lines.count)
            while bad - good > 1 {
                let middle = (good + bad) / 2
                let start = text[..<lines[middle - 1].endIndex]
                let canBeCompleted = ["", "0", ":0", "*/", "{}"].contains { filler in
                    do {
                        _ = try decode(start + "\n\(filler)".utf8 + closingBrackets(for: start))
                        return true
                    } catch {
                        return (error as? DecodingError)?.isSyntaxError == false
                    }
                }
                if canBeCompleted { good = middle } else { bad = middle }
            }
            throw Failure.usage(
                "\(path):\(bad): this is not valid JSON", excerpt: [String(lines[bad - 1].trimmed.text.prefix(100))],
                remedy: "Look for a missing comma, quote or bracket on this line or the one before.")
        } catch let error as DecodingError {
            throw Failure.usage("\(path): \(error.summary)", remedy: remedy)
        }
    }

    private static func closingBrackets(for text: ArraySlice<UInt8>) -> [UInt8] {
        var (open, index): ([UInt8], Int) = ([], text.startIndex)
        while index < text.endIndex {
            let byte = text[index]
            if byte.isOne(of: "[{") { open.append(byte + 2) }
            if byte.isOne(of: "]}") { _ = open.popLast() }
            if text.has("//", at: index) { index = text.skipping(from: index) { $0 != .newline } }
            if text.has("/*", at: index) {
                index = (index + 2..<text.endIndex).first { text.has("*/", at: $0) } ?? text.endIndex
            }
            index += 1
            guard byte.isOne(of: "\"'") else { continue }
            while index < text.endIndex, text[index] != byte { index += text[index] == .ascii("\\") ? 2 : 1 }
            index += 1
        }
        return open.reversed()
    }
}

extension DecodingError {
    package var isSyntaxError: Bool {
        if case .dataCorrupted(let context) = self { context.codingPath.isEmpty } else { false }
    }

    package var summary: String {
        func place(_ path: [any CodingKey]) -> String {
            path.map { $0.intValue.map { "[\($0)]" } ?? ".\($0.stringValue)" }.joined()
        }
        switch self {
        case .keyNotFound(let key, let context): return "\(place(context.codingPath + [key])) is missing"
        case .typeMismatch(_, let context), .valueNotFound(_, let context):
            return context.codingPath.isEmpty
                ? "it has the wrong shape" : "\(place(context.codingPath)) has the wrong type"
        case .dataCorrupted(let context) where !isSyntaxError:
            return "\(place(context.codingPath)): \(context.debugDescription)"
        default: return "it is not valid JSON"
        }
    }
}
