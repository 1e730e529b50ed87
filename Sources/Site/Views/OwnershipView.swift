import Rendering

/// Who last changed some lines, and whether they are still around.
struct OwnershipView: TemplateContext {
    private static let shownOwners = 8

    private let ownership: Ownership
    private let directory: Directory

    init(_ ownership: Ownership, in directory: Directory) {
        self.ownership = ownership
        self.directory = directory
    }

    private func views(of shares: some Sequence<Ownership.Share>) -> [OwnerView] {
        shares.prefix(Self.shownOwners).map { OwnerView(part: $0, total: ownership.lineCount, directory: directory) }
    }

    /// Nil where there is nothing to take a share of, or nobody to whom it is known to belong.
    private func shareOfLines(_ count: Int) -> String? {
        ownership.shares.isEmpty ? nil : share(count, of: ownership.lineCount)
    }

    static let variables: Variables<Self> = [
        "lineCount": .number { $0.ownership.lineCount },
        "unownedLines": .number { ($0.ownership.lineCount - $0.ownership.ownedLines).unlessZero },
        "recentShare": .text { $0.shareOfLines($0.ownership.recentLines) },
        "quietShare": .text { $0.shareOfLines($0.ownership.quietLines) },
        "mainOwner": .object { $0.views(of: $0.ownership.shares.prefix(1)).first },
        "owners": .list { $0.views(of: $0.ownership.shares) },
        "moreOwners": .number { max(0, $0.ownership.shares.count - shownOwners).unlessZero },
        "mainActiveOwner": .object { view in
            let active = view.ownership.shares.lazy.filter {
                $0.owner.quietSince == nil && !$0.owner.person.record.isBot
            }
            return view.views(of: active.prefix(1)).first
        },
    ]
}

private struct OwnerView: TemplateContext {
    let part: Ownership.Share
    let total: Int
    let directory: Directory

    static let variables: Variables<Self> = [
        "author": .object { $0.directory.view(of: $0.part.owner.person) },
        "lineCount": .number { $0.part.lineCount },
        "share": .text { share($0.part.lineCount, of: $0.total) },
        "bar": .text { percent($0.part.lineCount, of: $0.total) },
        "quietSince": .object { $0.directory.moment($0.part.owner.quietSince) },
    ]
}
