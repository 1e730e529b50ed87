import Ancestry
import Commits
import Testing

@Suite struct LandingTests {
    /// A commit is a hexadecimal digit followed by those of its parents. In the answers, which have a digit for each
    /// commit in the same order, `-` stands for none.
    @Test(arguments: [
        ("1 21 32", "3", "123", "---"),
        ("1 21 31 423", "4", "1244", "--4-"),
        // A merge within the side branch, and one of the main line into it.
        ("1 21 31 43 534 65 726", "7", "1277777", "--7577-"),
        ("1 21 31 432 524", "5", "12555", "--55-"),
        // After a fast-forward to such a merge, the old main line is the side.
        ("1 21 31 432", "4", "1434", "-4--"),
        // A branch that is merged twice, three parents, and a second root.
        ("1 21 312 42 534", "5", "13355", "-3-5-"),
        ("1 21 3 4123", "4", "1444", "-44-"),
        // Two tips, a commit that none contains, and a parent that is unknown.
        ("1 21 31 423", "43", "1244", "--4-"),
        ("1 21 31", "2", "12-", "---"),
        ("2f 32", "3", "23", "--"),
    ])
    func commitsLandWithTheMergeThatBringsThemIn(history: String, tips: String, landedBy: String, mergedBy: String)
        throws
    {
        func hash(_ digit: Character) throws -> ObjectID { try #require(ObjectID(String(repeating: digit, count: 40))) }
        var builder = CommitGraph.Builder()
        for commit in history.split(separator: " ") {
            let hashes = try commit.map(hash)
            builder.parentHashes += hashes.dropFirst()
            builder.add(hashes[0], time: nil)
        }
        let graph = CommitGraph(builder)
        let landing = Landing(on: try tips.map(hash), in: graph)
        func digit(_ node: CommitGraph.Node?) -> Substring {
            node.map { graph.hashes[$0].description.prefix(1) } ?? "-"
        }
        #expect(graph.nodes.map(landing.landedBy).map(digit).joined() == landedBy)
        #expect(graph.nodes.map(landing.mergedBy).map(digit).joined() == mergedBy)
    }
}
