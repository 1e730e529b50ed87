import Commits

/// `part` of `whole` in per cent, with at most two decimals, for CSS and SVG.
func percent(_ part: Int, of whole: Int) -> String {
    let hundredths = whole == 0 ? 0 : max(0, Int((Double(part) / Double(whole) * 10000).rounded()))
    return hundredths % 100 == 0 ? String(hundredths / 100) : "\(hundredths / 100).\(Day.twoDigits(hundredths % 100))"
}

/// `part` of `whole` in per cent, with one decimal, for people to read.
func share(_ part: Int, of whole: Int) -> String {
    let tenths = (part * 1000 + whole / 2) / max(1, whole)
    return tenths == 0 && part > 0 ? "<0.1" : "\(tenths / 10).\(tenths % 10)"
}
