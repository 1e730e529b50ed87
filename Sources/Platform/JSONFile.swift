import Diagnostics
import Foundation
import Text

extension Files {
    /// Decodes a JSON5 file that someone typed, and refuses one in which an object has a key twice.
    package static func decode<Value: Decodable>(
        _ type: Value.Type, at path: String, ifEmpty: String = "", remedy: String
    ) throws -> Value {
        let typed = try text(at: path).bytes
        let text = typed.trimmed.isEmpty ? ifEmpty.bytes : typed
        let value = try decode(type, from: text, named: path, remedy: remedy)
        guard let key = JSONOutline(text).repeatedKey else { return value }
        let line = text[..<key.startIndex].count { $0 == .newline } + 1
        throw Failure.usage(
            "\(path):\(line): the key '\(key.text)' is given twice",
            remedy: "Keep one. For several values, write a list: [\"a\", \"b\"].")
    }

    /// Decodes a file of one JSON5 list, or of several values written one after another, which then are its elements.
    package static func decodeList<Element: Decodable>(of type: Element.Type, at path: String, remedy: String) throws
        -> [Element]
    {
        try decode([Element].self, from: JSONOutline(text(at: path).bytes).asOneValue, named: path, remedy: remedy)
    }

    /// A failure gives the line of a syntax error, which Foundation leaves out on Linux.
    private static func decode<Value: Decodable>(
        _ type: Value.Type, from text: ArraySlice<UInt8>, named path: String, remedy: String
    ) throws -> Value {
        func decode(_ bytes: ArraySlice<UInt8>) throws -> Value {
            let decoder = JSONDecoder()
            decoder.allowsJSON5 = true
            return try decoder.decode(type, from: Data(bytes))
        }
        do {
            return try decode(text)
        } catch let error as DecodingError where error.isSyntaxError {
            // The faulty line is the first after which the text can no longer be completed.
            let lines = text.trimmedAtEnd.lines
            var good = 0
            var bad = lines.count
            while bad - good > 1 {
                let middle = (good + bad) / 2
                let start = text[..<lines[middle - 1].endIndex]
                let canBeCompleted = ["", "0", ":0", "*/", "{}"].contains { filler in
                    do {
                        _ = try decode(start + "\n\(filler)".utf8 + JSONOutline(start).closingBrackets)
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
