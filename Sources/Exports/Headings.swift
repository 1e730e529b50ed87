extension Table {
    private static let ownHeadings = [
        "sha": "Commit", "url": "Link", "section.count": "Commits", "section.mergeCount": "Merges",
        "section.authorCount": "Authors", "section.fileCount": "Files", "fileCount": "Files", "author.team": "Team",
        "author.commitCount": "All their commits", "author.isBot": "Bot", "files.path": "File",
        "credits.name": "Credited",
        "credits.role": "Role", "files.@count": "Files",
    ]

    /// The columns' names for people to read: `author.firstDate` is "Author first date".
    var headings: [String] {
        keyPaths.map { keyPath in
            if let own = Self.ownHeadings[keyPath] { return own }
            let names = keyPath.split(separator: ".").filter { !["section", "files"].contains($0) }
            let kept = names.count > 1 ? names.filter { $0 != "name" } : names
            let words = kept.joined(separator: " ").map { $0.isUppercase ? " " + $0.lowercased() : String($0) }.joined()
            return words.prefix(1).uppercased() + words.dropFirst()
        }
    }
}
