import Text

/// The comment that ends each of our files. Copying a site often drops its dot files, the manifest among them, so each
/// file says for itself that it is ours, and by a checksum of its path and content, that nobody has edited it.
enum Signature {
    enum Verdict {
        case intact
        /// Signed by version 0.1, which wrote no checksum.
        case withoutChecksum
        /// Someone else's, or ours and edited.
        case foreign
    }

    static func sign(_ content: TextBuffer, at path: String) {
        content.append(content.withBytes { comment(for: path, checksum: checksum(of: $0, at: path)) })
    }

    static func verdict(on content: [UInt8], at path: String) -> Verdict {
        // A crash of the machine can leave a new file empty, and there is nothing in it to lose.
        guard !content.isEmpty else { return .intact }
        let plain = comment(for: path, checksum: nil).utf8
        if content.suffix(plain.count).elementsEqual(plain) { return .withoutChecksum }
        let body = content.dropLast(comment(for: path, checksum: Digest()).utf8.count)
        let expected = body.withUnsafeBytes { comment(for: path, checksum: checksum(of: $0, at: path)) }
        return content[body.endIndex...].elementsEqual(expected.utf8) ? .intact : .foreign
    }

    private static func checksum(of body: UnsafeRawBufferPointer, at path: String) -> Digest {
        var checksum = Checksum()
        checksum.add(body)
        var digest = checksum.digest
        digest.add(path)
        return digest
    }

    private static func comment(for path: String, checksum: Digest?) -> String {
        let words = "Written by commitreport." + (checksum.map { " " + $0.tag } ?? "")
        return path.hasSuffix(".js") || path.hasSuffix(".css") ? "/* \(words) */\n" : "<!-- \(words) -->\n"
    }
}
