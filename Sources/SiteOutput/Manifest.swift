import Text

/// The list, kept in the site's folder, of the files that we wrote there.
struct Manifest {
    struct Entry: Equatable {
        let fingerprint: Int
        let size: Int

        /// For a file that is ours but whose content is in doubt.
        static let unknown = Entry(fingerprint: 0, size: -1)
    }

    static let fileName = ".commitreport-manifest"
    private static let header = "commitreport manifest 1"

    private static let ending = "end "

    var entries: [String: Entry] = [:]
    /// The entries' paths in order, and perhaps some that have since been removed.
    private(set) var paths: [String] = []
    /// What the whole site was made from; nil while it is being changed.
    var state: Int?

    init() {}

    /// Nil for a manifest that is cut short or not ours. Lines that name a path outside the site are dropped.
    init?(_ bytes: ArraySlice<UInt8>) {
        let lines = bytes.lines.map(\.trimmedAtEnd).filter { !$0.isEmpty }
        guard lines.first?.text == Self.header, lines.last?.starts(with: Self.ending.utf8) == true else { return nil }
        state = Self.state(in: bytes)
        entries.reserveCapacity(lines.count)
        for line in lines.dropFirst().dropLast() {
            guard let first = line.position(of: .space, from: line.startIndex),
                let second = line.position(of: .space, from: first + 1),
                SiteFile.isPossible(line[(second + 1)...]), let fingerprint = Int(line[..<first].text),
                let size = Int(line[(first + 1)..<second].text)
            else { continue }
            let path = line[(second + 1)...].text
            if entries.updateValue(Entry(fingerprint: fingerprint, size: size), forKey: path) == nil {
                paths.append(path)
            }
        }
    }

    /// Reads only the last line.
    static func state(in bytes: ArraySlice<UInt8>) -> Int? {
        let text = bytes.trimmedAtEnd
        let last = text[(text.lastIndex(of: .newline).map { $0 + 1 } ?? text.startIndex)...]
        return last.starts(with: ending.utf8) ? Int(last.dropFirst(ending.count).text) : nil
    }

    /// Lists these files as ours, with contents unknown.
    mutating func claim(_ claimed: [String]) {
        let new = claimed.filter { entries.updateValue(.unknown, forKey: $0) == nil }
        if !new.isEmpty { paths = (paths + new).sorted() }
    }

    var text: TextBuffer {
        let output = TextBuffer()
        output.append(Self.header + "\n")
        for path in paths {
            guard let entry = entries[path] else { continue }
            for number in [entry.fingerprint, entry.size] {
                output.append(number: number)
                output.append(byte: .space)
            }
            output.append(path)
            output.append(byte: .newline)
        }
        output.append(Self.ending + (state.map(String.init) ?? "unfinished") + "\n")
        return output
    }
}
