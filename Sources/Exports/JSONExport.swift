import CommitStore
import Commits
import Fetching
import Rendering
import Text

/// JSON in sections, or JSON Lines. Rows stream, which `JSONEncoder` cannot do.
struct JSONExport: Export {
    /// A member of a row's object: a value, or an object or list that nests key paths with one beginning.
    private struct Member {
        /// Ranges of `keys` and of `fields`.
        let key: Range<Int>
        let fields: Range<Int>
        let isNested: Bool
    }

    private static let usualColumns = [
        "repository.name", "sha", "date", "authorDate", "author.name", "author.email", "author.commitCount",
        "committer.name", "committer.email", "coauthors.name", "coauthors.email", "subject", "message", "url",
        "isMerge",
        "type", "pullRequest", "release.name", "ordinal", "fileCount", "additions", "deletions", "files.path",
        "files.previousPath", "files.additions", "files.deletions",
    ]

    private let table: Table
    private let asLines: Bool
    private var members: [Member] = []
    private var fields: [(key: Range<Int>, column: Table.Column)] = []
    /// Each key with the punctuation around it.
    private var keys: [UInt8] = []

    init(_ shape: ExportShape, asLines: Bool) throws {
        table = try Table(shape, keyPaths: shape.keyPaths(forCommits: Self.usualColumns))
        self.asLines = asLines
        var seen: Set<String> = []
        // A count cannot be a member of the list that it counts, so its key stays whole.
        let paths = zip(table.keyPaths, table.columns).filter { seen.insert($0.0).inserted }.map { keyPath, column in
            (
                names: keyPath.hasSuffix("@count") ? [keyPath] : keyPath.split(separator: ".").map(String.init),
                column: column
            )
        }
        seen = []
        for (number, name) in paths.map(\.names[0]).filter({ seen.insert($0).inserted }).enumerated() {
            let own = paths.filter { $0.names[0] == name }
            let start = fields.count
            for (position, path) in own.enumerated() {
                fields.append((addKey(path.names.last ?? name, at: position), path.column))
            }
            members.append(
                Member(key: addKey(name, at: number), fields: start..<fields.count, isNested: own[0].names.count > 1))
        }
    }

    private mutating func addKey(_ name: String, at position: Int) -> Range<Int> {
        let start = keys.count
        keys += "\(position == 0 ? "{" : ",")\"\(name)\":".utf8
        return start..<keys.count
    }

    func write(_ content: ExportContent, to stream: OutputStream) throws {
        let snapshot = content.snapshot
        let output = stream.buffer
        let isSectioned = !asLines && !table.rows.isSection
        if !asLines { output.append("{\"formatVersion\":1,\"\(isSectioned ? "sections" : table.rows.rawValue)\":[") }
        var isFirst = true
        try table.forEachRow(of: content.results.sections, in: snapshot) { row in
            if isSectioned, row.startsSection {
                output.append(isFirst ? "\n{\"name\":" : "\n]},\n{\"name\":")
                write(row.section.name, to: stream)
                output.append(",\"count\":\(row.section.count),\"\(table.rows.rawValue)\":[\n")
            } else if !asLines {
                output.append(isFirst ? "\n" : ",\n")
            }
            isFirst = false
            write(row, in: snapshot.zone, to: stream)
            if asLines { output.append(byte: .newline) }
            try stream.flushIfFull()
        }
        if !asLines { output.append(isFirst ? "]}\n" : isSectioned ? "\n]}\n]}\n" : "\n]}\n") }
    }

    private func write(_ row: Table.Row, in zone: Zone, to stream: OutputStream) {
        let output = stream.buffer
        func writeValue(of column: Table.Column, member: Int) {
            switch row.value(of: column, member: member) {
            case .text(let text): write(text, to: stream)
            case .integer(let flag) where column.kind == .flag: output.append(flag == 0 ? "false" : "true")
            case .integer(let time) where column.kind == .date:
                output.append(byte: .ascii("\""))
                zone.write(time, style: .iso, to: output)
                output.append(byte: .ascii("\""))
            case .integer(let number): output.append(number: number)
            case .null, .real: output.append("null")
            }
        }
        func writeObject(_ nested: Member, member: Int) {
            for index in nested.fields {
                output.append(fields[index].key, of: keys)
                writeValue(of: fields[index].column, member: member)
            }
            output.append(byte: .ascii("}"))
        }
        for member in members {
            output.append(member.key, of: keys)
            let first = fields[member.fields.lowerBound].column
            switch row.multiplicity(of: first) {
            case .one: member.isNested ? writeObject(member, member: 0) : writeValue(of: first, member: 0)
            case .unknown: output.append("null")
            case .many(let count):
                output.append(byte: .ascii("["))
                for position in 0..<count {
                    if position > 0 { output.append(byte: .ascii(",")) }
                    writeObject(member, member: position)
                }
                output.append(byte: .ascii("]"))
            }
        }
        output.append(byte: .ascii("}"))
    }

    private func write(_ text: String, to stream: OutputStream) {
        stream.buffer.append(byte: .ascii("\""))
        if stream.isTerminal {
            stream.buffer.append(Escapes.json.apply(to: text).forTerminal())
        } else {
            stream.buffer.append(text, escaping: .json)
        }
        stream.buffer.append(byte: .ascii("\""))
    }
}
