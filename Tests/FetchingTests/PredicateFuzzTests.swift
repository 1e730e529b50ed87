import CommitStore
import Commits
import Fetching
import Testing
import Text

@testable import Support

@Suite struct PredicateFuzzTests {
    @Test func predicates() throws {
        var source = MemorySource()
        try source.add("fix: one", files: [FileChange(path: "a")])
        let store = try Store(path: Store.inMemory)
        try store.sync(source)
        try fuzz([
            "message CONTAINS[c] 'f\\u00e9\\x41\\101' AND NOT (date > '12h' || isMerge)",
            "ANY files.path LIKE 'S/*?' and author.commitCount < 3.5e1",
            "fileCount BETWEEN {1, 0x5} OR type IN[cd] {\"a\", NIL}", "subject MATCHES '(a|b)+' OR 3 >= files.@count",
        ]) { _ = try store.texts("sha", matching: FetchPredicate($0.text), in: Scope([source.identity])) }
    }
}
