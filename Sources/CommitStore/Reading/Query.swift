import Fetching
import Text

/// A plan, with the perspective from which its entity was made.
package struct Query: Sendable {
    package let plan: FetchPlan
    package let perspective: Perspective

    /// `span` gives the seconds that a typed date names.
    package init(
        _ request: FetchRequest, from perspective: Perspective = Perspective(),
        span: @escaping (String) throws -> Range<Int> = { _ in 0..<0 }
    ) throws {
        self.perspective = perspective
        plan = try FetchPlan(request, of: CommitEntity(perspective).entity, span: span)
    }

    /// Equal for queries that give the same rows and values, in any store.
    package var digest: Digest {
        var digest = plan.digest
        digest.add(perspective.digest.value)
        return digest
    }
}
