extension Int {
    /// "12,345", in every locale.
    package var grouped: String {
        if magnitude < 1000 { return String(self) }
        return (self / 1000).grouped + "," + String(1000 + magnitude % 1000).dropFirst()
    }

    /// "1 commit", "2 commits".
    package func counted(_ singular: String, _ plural: String? = nil) -> String {
        "\(grouped) \(self == 1 ? singular : plural ?? singular + "s")"
    }
}

extension Int {
    /// `+1,234` or `−5`
    package var signed: String { (self < 0 ? "−" : "+") + abs(self).grouped }

    /// The same, but zero has no sign.
    package var asChange: String { self == 0 ? "0" : signed }
}
