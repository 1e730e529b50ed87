import Rendering

/// The folders where knowledge of the code is thinnest.
struct Risks: TemplateContext {
    private static let shown = 10
    /// The share of a folder's lines, in per cent, that makes it a risk.
    private static let threshold = 75
    private static let fewestLines = 100

    private let concentrated: [PlaceView]
    private let unattended: [PlaceView]

    init(of code: Code) {
        concentrated = Self.folders(in: code) { ownership in
            ownership.shares.first.map { $0.owner.person.record.isBot ? 0 : $0.lineCount } ?? 0
        }
        unattended = Self.folders(in: code, counting: \.quietLines)
    }

    /// The folders in which the counted lines reach the threshold, those with the most such lines first.
    private static func folders(in code: Code, counting lines: (Ownership) -> Int) -> [PlaceView] {
        func count(_ place: Place) -> Int { place.ownership.map(lines) ?? 0 }
        let found = code.tops.flatMap { top in
            top.outermost {
                $0.isFolder && !$0.isTop && $0.lineCount >= fewestLines && count($0) * 100 >= $0.lineCount * threshold
            }
        }
        return found.highest(shown, by: count, tieBreak: Place.precedes).map { PlaceView($0) }
    }

    static let variables: Variables<Self> = [
        "concentrated": .list { $0.concentrated },
        "hasConcentrated": .flag { !$0.concentrated.isEmpty },
        "unattended": .list { $0.unattended },
        "hasUnattended": .flag { !$0.unattended.isEmpty },
    ]
}
