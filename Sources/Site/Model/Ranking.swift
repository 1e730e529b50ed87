extension Array {
    /// The `limit` elements with the highest counts. Only those that can be among them are put in order, since
    /// breaking a tie compares text.
    func highest(_ limit: Int, by count: (Element) -> Int, tieBreak precedes: (Element, Element) -> Bool) -> [Element] {
        let threshold = map(count).sorted(by: >).prefix(limit).last ?? 0
        let ordered = filter { count($0) >= threshold }.sorted {
            count($0) == count($1) ? precedes($0, $1) : count($0) > count($1)
        }
        return Array(ordered.prefix(limit))
    }
}
