import Rendering
import Text

/// A treemap of some places: an area's size is its lines, and its shade is how many of them are recent.
///
/// It is laid out in the pixels of a wide screen, but positions are percentages, so text keeps its size at any width.
struct CodeMap: TemplateContext {
    fileprivate struct Area: TemplateContext {
        let name: String
        let fullName: String
        let address: String?
        let ownership: Ownership
        let frame: Rectangle
        let canvas: Rectangle
        /// Whether the areas after it lie inside it, below its name.
        var isOpen = false

        private var level: Int {
            CodeMap.levelStarts.count { ownership.recentLines * 100 >= ownership.lineCount * $0 }
        }

        /// A name that is too long is cut off, but only where enough of it shows.
        private func hasRoomForName(atScale scale: Double) -> Bool {
            let letters = Double(min(name.count, CodeMap.fewestLetters) + 1)
            return frame.height >= CodeMap.headingHeight && frame.width * scale >= letters * CodeMap.letterWidth
        }

        private static func position(_ length: Double, along whole: Double) -> String {
            percent(length.isFinite ? Int(length * 100) : 0, of: Int(whole * 100))
        }

        static let variables: Variables<Self> = [
            "name": .text { $0.fullName },
            "label": .text { $0.hasRoomForName(atScale: 1) ? $0.name : nil },
            "isTight": .flag { !$0.hasRoomForName(atScale: CodeMap.phoneScale) },
            "path": .text { $0.address },
            "lineCount": .number { $0.ownership.lineCount },
            "recentShare": .text { share($0.ownership.recentLines, of: $0.ownership.lineCount) },
            "level": .number { $0.level },
            "isOpen": .flag { $0.isOpen },
            "x": .text { position($0.frame.x, along: $0.canvas.width) },
            "y": .text { position($0.frame.y, along: $0.canvas.height) },
            "width": .text { position($0.frame.width, along: $0.canvas.width) },
            "height": .text { position($0.frame.height, along: $0.canvas.height) },
        ]
    }

    /// The share of recent lines, in per cent, at which each darker shade begins.
    private static let levelStarts = [2, 10, 25, 50]
    private static let width = 720.0
    private static let phoneScale = 0.45
    private static let letterWidth = 6.4
    private static let fewestLetters = 7
    private static let headingHeight = 18.0
    private static let margin = 2.0
    /// Smaller places share one area, which also bounds the size of the page.
    private static let smallestArea = 320.0
    /// A folder with more of the map, such as `packages/`, does not count as a level, or the map would say little else.
    private static let dominantShare = 0.4
    /// A smaller folder does not show what is in it.
    private static let smallestOpenFolder = Rectangle(width: 90, height: 70)

    private let canvas: Rectangle
    private var areas: [Area] = []

    /// Nil unless there are two areas to compare. `address` is of the page that lists the places.
    init?(of places: [Place], listedAt address: String?, height: Int, levels: Int) {
        canvas = Rectangle(width: Self.width, height: Double(height))
        add(places, listedAt: address, in: canvas, levels: levels)
        if areas.count < 2 { return nil }
    }

    private mutating func add(_ places: [Place], listedAt address: String?, in frame: Rectangle, levels: Int) {
        let total = Double(places.reduce(0) { $0 + $1.lineCount })
        func isLarge(_ place: Place) -> Bool { Double(place.lineCount) / total * frame.area >= Self.smallestArea }
        let filled = places.filter { $0.lineCount > 0 }
        let smallCount = filled.count { !isLarge($0) }
        let small = smallCount > 1 ? filled.filter { !isLarge($0) } : []
        let large = (smallCount > 1 ? filled.filter(isLarge) : filled).sorted {
            $0.lineCount == $1.lineCount ? Place.precedes($0, $1) : $0.lineCount > $1.lineCount
        }
        let rest = Ownership(
            lineCount: small.reduce(0) { $0 + $1.lineCount },
            recentLines: small.reduce(0) { $0 + ($1.ownership?.recentLines ?? 0) })
        let frames = frame.divided(by: large.map(\.lineCount) + (small.isEmpty ? [] : [rest.lineCount]))
        for (place, frame) in zip(large, frames) { add(place, listedAt: address, in: frame, levels: levels) }
        guard !small.isEmpty, let last = frames.last else { return }
        let name = "\(small.count.grouped) smaller"
        areas.append(
            Area(
                name: name, fullName: name + " files and folders", address: address, ownership: rest, frame: last,
                canvas: canvas))
    }

    private mutating func add(_ place: Place, listedAt address: String?, in frame: Rectangle, levels: Int) {
        let chain = place.isTop ? [place] : place.chain
        let inner = chain.last ?? place
        let inside = Rectangle(
            x: frame.x + Self.margin, y: frame.y + Self.headingHeight, width: frame.width - 2 * Self.margin,
            height: frame.height - Self.headingHeight - Self.margin)
        var area = Area(
            name: chain.map(\.name).joined(), fullName: inner.fullName,
            address: chain.compactMap(\.address).last ?? address, ownership: place.ownership ?? Ownership(),
            frame: frame, canvas: canvas)
        // A heading above a crowd of specks says less than the folder's own shade.
        let largest = Double(inner.children.map(\.lineCount).max() ?? 0) / Double(place.lineCount) * inside.area
        area.isOpen =
            levels > 1 && frame.width >= Self.smallestOpenFolder.width && frame.height >= Self.smallestOpenFolder.height
            && largest >= Self.smallestArea
        areas.append(area)
        let fillsMap = frame.area > canvas.area * Self.dominantShare
        if area.isOpen {
            add(inner.children, listedAt: area.address, in: inside, levels: fillsMap ? levels : levels - 1)
        }
    }

    static let variables: Variables<Self> = [
        "height": .text { String(Int($0.canvas.height)) },
        "areas": .list { $0.areas },
    ]
}
