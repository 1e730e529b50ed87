import Foundation

/// A value that threads use one at a time. Unlike `Mutex`, it can hold a connection that a caller re-enters, and the
/// thread sanitizer can see its lock.
package final class Serialized<Value>: Sendable {
    private let lock = NSRecursiveLock()
    private nonisolated(unsafe) var value: Value

    package init(_ value: Value) { self.value = value }

    /// `body` may call `use` again.
    package func use<Result>(_ body: (Value) throws -> Result) rethrows -> Result {
        lock.lock()
        defer { lock.unlock() }
        let value = value
        return try body(value)
    }

    package func update<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
        lock.lock()
        defer { lock.unlock() }
        return try body(&value)
    }
}
