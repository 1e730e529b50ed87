struct Rectangle {
    var x = 0.0
    var y = 0.0
    var width: Double
    var height: Double

    var area: Double { width * height }

    /// Cuts it into parts whose areas are in proportion to the weights, and as nearly square as rows of them allow
    /// (Bruls, Huizing and van Wijk, "Squarified Treemaps"). The weights must be positive, and are best in falling order.
    func divided(by weights: [Int]) -> [Rectangle] {
        let scale = area / Double(weights.reduce(0, +))
        var areas = weights.map { Double($0) * scale }[...]
        var rest = self
        var parts: [Rectangle] = []
        while !areas.isEmpty {
            var count = 1
            while count < areas.count, rest.elongation(areas.prefix(count + 1)) <= rest.elongation(areas.prefix(count))
            {
                count += 1
            }
            parts += rest.cutRow(areas.prefix(count))
            areas = areas.dropFirst(count)
        }
        return parts
    }

    /// How far from square the worst part of a row along the shorter side would be.
    private func elongation(_ row: ArraySlice<Double>) -> Double {
        let thickness = row.reduce(0, +) / min(width, height)
        let square = thickness * thickness
        return row.reduce(1) { max($0, $1 / square, square / $1) }
    }

    private mutating func cutRow(_ row: ArraySlice<Double>) -> [Rectangle] {
        let isColumn = width >= height
        let thickness = row.reduce(0, +) / min(width, height)
        var offset = 0.0
        let parts = row.map { area in
            let length = area / thickness
            defer { offset += length }
            return isColumn
                ? Rectangle(x: x, y: y + offset, width: thickness, height: length)
                : Rectangle(x: x + offset, y: y, width: length, height: thickness)
        }
        if isColumn {
            x += thickness
            width -= thickness
        } else {
            y += thickness
            height -= thickness
        }
        return parts
    }
}
